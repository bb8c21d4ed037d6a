package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.lucene.util.BitUtil;

/**
 * Turns words into terms. Stemming is slow, so the stems of recent words are remembered.
 *
 * <p>Each word has one slot in a table, and takes it from the word that was there. A slot is as
 * large as a line of the processor's cache: the word in its first half, filled up with zeros, and
 * the term in its second, followed in the last byte by the term's length.
 */
final class Stems {
  private static final int SLOT_BYTES = 64;
  private static final int TERM_OFFSET = SLOT_BYTES / 2;
  private static final int LENGTH_OFFSET = SLOT_BYTES - 1;
  private static final int LONGEST_REMEMBERED = TERM_OFFSET - 1;

  /** The table starts small, since a query makes a scanner for a few lines of text. */
  private static final int FIRST_SLOT_BITS = 8;

  private static final int MOST_SLOT_BITS = 16;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Language language;
  private final TokenOutput output;
  private int slotBits = FIRST_SLOT_BITS;
  private byte[] table = new byte[SLOT_BYTES << FIRST_SLOT_BITS];
  private int misses;

  Stems(Language language, TokenOutput output) {
    this.language = language;
    this.output = output;
  }

  /** Emits the term of a word in UTF-8. Eight bytes must be readable after the word. */
  void emit(byte[] text, int from, int to) throws IOException {
    if (to - from <= LONGEST_REMEMBERED) {
      int slot = slotOf(text, from, to);
      if (holds(slot, text, from, to)) {
        emitTerm(table, slot + TERM_OFFSET, table[slot + LENGTH_OFFSET]);
        return;
      }
    }
    byte[] term = language.stem(new String(text, from, to - from, UTF_8)).getBytes(UTF_8);
    if (Math.max(to - from, term.length) <= LONGEST_REMEMBERED) {
      remember(text, from, to, term);
    }
    emitTerm(term, 0, term.length);
  }

  /** A stop word has no term, but takes up a position. */
  private void emitTerm(byte[] term, int offset, int length) throws IOException {
    if (length == 0) {
      output.position++;
    } else {
      output.addToken(term, offset, length, Joiners.NONE);
    }
  }

  private int slotOf(byte[] text, int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = (Long.rotateLeft(hash, Integer.SIZE) ^ eightOf(text, at, to)) * GOLDEN_RATIO;
    }
    return (int) (hash >>> (Long.SIZE - slotBits)) * SLOT_BYTES;
  }

  private boolean holds(int slot, byte[] text, int from, int to) {
    long difference = table[slot + to - from]; // No word has a zero, so a longer one differs here.
    for (int at = from; at < to; at += Long.BYTES) {
      difference |= Bytes.eightAt(table, slot + at - from) ^ eightOf(text, at, to);
    }
    return difference == 0;
  }

  private void remember(byte[] text, int from, int to, byte[] term) {
    if (slotBits < MOST_SLOT_BITS && ++misses > 1 << slotBits) {
      slotBits += 2;
      table = new byte[SLOT_BYTES << slotBits];
    }
    int slot = slotOf(text, from, to);
    for (int at = slot; at < slot + TERM_OFFSET; at += Long.BYTES) {
      BitUtil.VH_LE_LONG.set(table, at, 0L);
    }
    System.arraycopy(text, from, table, slot, to - from);
    System.arraycopy(term, 0, table, slot + TERM_OFFSET, term.length);
    table[slot + LENGTH_OFFSET] = (byte) term.length;
  }

  /** The next eight bytes of a word, with zeros past its end. */
  private static long eightOf(byte[] text, int at, int to) {
    return Bytes.eightAt(text, at) & Bytes.firstBytes(to - at);
  }
}
