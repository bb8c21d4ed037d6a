package io.termdex.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.TokenScanner;
import io.termdex.segment.Field;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Maps one field's terms to their runs. Every token passes through here, so it is an
 * open-addressing table that makes no object to look a term up, and compares most terms as a single
 * long. Terms must be followed by {@link TokenScanner#PADDING} bytes that can be read.
 */
final class TermTable {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int INITIAL_SLOTS = 256;

  /** What an entry takes on the heap besides its term: itself, its first buffer and its slots. */
  private static final int ENTRY_BYTES = 128;

  /** An id or source, padded to be looked up. */
  static final class Name {
    final byte[] bytes;
    final int length;

    Name(String name) {
      byte[] utf8 = name.getBytes(UTF_8);
      length = utf8.length;
      bytes = Arrays.copyOf(utf8, length + TokenScanner.PADDING);
    }
  }

  /** A term and its run. */
  static final class Entry extends RunWriter {
    private final long head;
    private final int termLength;
    private final int hash;

    /** The whole term, if it is longer than its head. */
    private final byte @Nullable [] longTerm;

    private Entry(byte[] term, int offset, int length, long head, int hash) {
      this.head = head;
      this.termLength = length;
      this.hash = hash;
      this.longTerm =
          length > Long.BYTES ? Arrays.copyOfRange(term, offset, offset + length) : null;
    }

    BytesRef term() {
      if (longTerm != null) {
        return new BytesRef(longTerm);
      }
      byte[] bytes = new byte[Long.BYTES];
      BitUtil.VH_LE_LONG.set(bytes, 0, head);
      return new BytesRef(bytes, 0, termLength);
    }

    private boolean is(byte[] term, int offset, int length, long otherHead) {
      return head == otherHead
          && termLength == length
          && (longTerm == null
              || Arrays.equals(longTerm, 0, length, term, offset, offset + length));
    }
  }

  private final Field field;
  private @Nullable Entry[] slots = new Entry[INITIAL_SLOTS];
  private int size;
  private long bytes;

  TermTable(Field field) {
    this.field = field;
  }

  Field field() {
    return field;
  }

  /** About how much of the heap it holds. */
  long bytes() {
    return bytes;
  }

  /** Adds an occurrence to a term's run, and returns the run. */
  Entry add(byte[] term, int offset, int length, int document, int position) {
    Entry entry = findOrInsert(term, offset, length);
    bytes += entry.add(document, position);
    return entry;
  }

  /** Hands over each entry, in no order, and forgets them all. */
  void drain(IOConsumer<Entry> consumer) throws IOException {
    for (Entry entry : slots) {
      if (entry != null) {
        consumer.accept(entry);
      }
    }
    slots = new Entry[slots.length];
    size = 0;
    bytes = 0;
  }

  private Entry findOrInsert(byte[] term, int offset, int length) {
    long head = word(term, offset, length);
    long mixed = head * GOLDEN_RATIO;
    for (int at = Long.BYTES; at < length; at += Long.BYTES) {
      mixed = (Long.rotateLeft(mixed, 29) ^ word(term, offset + at, length - at)) * GOLDEN_RATIO;
    }
    int hash = (int) (mixed >>> Integer.SIZE);
    for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
      Entry entry = slots[slot];
      if (entry == null) {
        return insert(slot, new Entry(term, offset, length, head, hash));
      }
      if (entry.is(term, offset, length, head)) {
        return entry;
      }
    }
  }

  private Entry insert(int slot, Entry entry) {
    slots[slot] = entry;
    bytes += ENTRY_BYTES + entry.termLength;
    if (++size > slots.length / 4) {
      grow();
    }
    return entry;
  }

  private void grow() {
    @Nullable Entry[] old = slots;
    slots = new Entry[2 * old.length];
    for (Entry entry : old) {
      if (entry != null) {
        int slot = firstSlot(entry.hash);
        while (slots[slot] != null) {
          slot = nextSlot(slot);
        }
        slots[slot] = entry;
      }
    }
  }

  /** Takes the top bits, which are the ones that a multiplication mixes well. */
  private int firstSlot(int hash) {
    return hash >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  /** Up to eight bytes, with zeros for any past {@code length}. */
  private static long word(byte[] bytes, int offset, int length) {
    int excessBits = Byte.SIZE * Math.max(0, Long.BYTES - length);
    return (long) BitUtil.VH_LE_LONG.get(bytes, offset) & (-1L >>> excessBits);
  }
}
