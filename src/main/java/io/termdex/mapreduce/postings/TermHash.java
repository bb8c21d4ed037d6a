package io.termdex.mapreduce.postings;

import io.termdex.analysis.TokenBatch;
import io.termdex.segment.postings.PostingsField;
import java.util.Arrays;
import org.apache.lucene.util.BytesRef;

/**
 * Numbers terms from 0, in the order in which they are first seen.
 *
 * <p>Every token passes through here, so this is an open-addressing hash table in one plain array.
 * A slot is two longs: the head of a {@link PackedTerm}, then its tail and its number. Finding a
 * term mostly means waiting for its slot to arrive from main memory. In a short loop over a batch,
 * the processor fetches several slots at once.
 */
final class TermHash {
  private static final int NUMBER_BITS = Long.SIZE - PackedTerm.TAIL_BITS;
  private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
  private static final int LONGS_PER_TERM = 4;

  /** A term's slots at their emptiest, its start, and what sorting and counting it take. */
  private static final int BYTES_PER_TERM = 2 * LONGS_PER_TERM * Long.BYTES + 24;

  private final long[] heads = new long[TokenBatch.CAPACITY];
  private final long[] tails = new long[TokenBatch.CAPACITY];
  private final int[] doubtful = new int[TokenBatch.CAPACITY];
  private final BytesRef view = new BytesRef();
  private long[] slots = new long[2 * LONGS_PER_TERM * TokenBatch.CAPACITY];

  /** For each term, the number of its field and then its bytes. */
  private byte[] spellings = new byte[PackedTerm.LONGEST];

  private int[] spellingStarts = new int[slots.length / LONGS_PER_TERM + 1];
  private int size;

  int size() {
    return size;
  }

  /** About how much of the heap its terms take. */
  long bytes() {
    return (long) size * BYTES_PER_TERM + 2L * spellingStarts[size];
  }

  /** Puts the number of each token's term in an array, from an offset on. */
  void number(TokenBatch tokens, int[] numbers, int offset) {
    makeRoom();
    pack(tokens);
    int count = lookInFirstSlots(tokens.size, numbers, offset);
    for (int next = 0; next < count; next++) {
      int index = doubtful[next];
      numbers[offset + index] =
          search(heads[index], tails[index], tokens.bytes, tokens.starts[index]);
    }
  }

  /** The term must be followed by {@link TokenScanner#PADDING} bytes that can be read. */
  int number(PostingsField field, BytesRef term) {
    makeRoom();
    return search(
        PackedTerm.head(term.bytes, term.offset, term.length),
        PackedTerm.tail(field.number(), term.bytes, term.offset, term.length),
        term.bytes,
        term.offset);
  }

  PostingsField field(int number) {
    return PostingsField.ofNumber(spellings[spellingStarts[number]]);
  }

  /** A view of a term, which is valid until the next call. */
  BytesRef term(int number) {
    view.bytes = spellings;
    view.offset = spellingStarts[number] + 1;
    view.length = spellingStarts[number + 1] - view.offset;
    return view;
  }

  /** Each term's field and bytes, end to end. A long can be read at the end of any. */
  byte[] spellings() {
    return spellings;
  }

  int[] spellingStarts() {
    return spellingStarts;
  }

  void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  private void pack(TokenBatch tokens) {
    byte[] bytes = tokens.bytes;
    for (int index = 0; index < tokens.size; index++) {
      int start = tokens.starts[index];
      int length = tokens.ends[index] - start;
      heads[index] = PackedTerm.head(bytes, start, length);
      tails[index] =
          PackedTerm.tail(PackedTerm.fieldOf(tokens.joiners[index]), bytes, start, length);
    }
  }

  /**
   * Most terms are in the first slot that is tried. This notes the others, and returns their count.
   * It has no branch, since a mispredicted one would throw away the reads that are under way.
   */
  private int lookInFirstSlots(int tokenCount, int[] numbers, int offset) {
    int count = 0;
    for (int index = 0; index < tokenCount; index++) {
      long head = heads[index];
      long tail = tails[index];
      int slot = firstSlot(head, tail);
      long doubt =
          (slots[slot] ^ head)
              | ((slots[slot + 1] >>> NUMBER_BITS) ^ tail)
              | PackedTerm.longBit(tail);
      numbers[offset + index] = (int) slots[slot + 1] & NUMBER_MASK;
      doubtful[count] = index;
      count += (int) ((doubt | -doubt) >>> (Long.SIZE - 1));
    }
    return count;
  }

  private int search(long head, long tail, byte[] bytes, int start) {
    int slot = firstSlot(head, tail);
    for (; slots[slot + 1] != 0; slot = nextSlot(slot)) {
      int number = (int) slots[slot + 1] & NUMBER_MASK;
      if (slots[slot] == head
          && slots[slot + 1] >>> NUMBER_BITS == tail
          && (!PackedTerm.isLong(tail) || isSpelledAs(number, bytes, start))) {
        return number;
      }
    }
    slots[slot] = head;
    slots[slot + 1] = (tail << NUMBER_BITS) | size;
    keepSpelling(tail, bytes, start);
    return size++;
  }

  /** The head of a long term is only a hash. Its tail has shown that the lengths are equal. */
  private boolean isSpelledAs(int number, byte[] bytes, int start) {
    int from = spellingStarts[number] + 1;
    int to = spellingStarts[number + 1];
    return Arrays.equals(bytes, start, start + to - from, spellings, from, to);
  }

  private void keepSpelling(long tail, byte[] bytes, int start) {
    int at = spellingStarts[size];
    int end = at + 1 + PackedTerm.length(tail);
    if (end + Long.BYTES > spellings.length) {
      spellings = Arrays.copyOf(spellings, end + end / 2 + TokenBatch.CAPACITY);
    }
    spellings[at] = (byte) PackedTerm.field(tail);
    System.arraycopy(bytes, start, spellings, at + 1, end - at - 1);
    spellingStarts[size + 1] = end;
  }

  /** Grows as if every term of a batch were new, so that the loops over it need not check. */
  private void makeRoom() {
    if (size + TokenBatch.CAPACITY >= spellingStarts.length) {
      doubleSlots();
    }
  }

  private void doubleSlots() {
    long[] old = slots;
    slots = new long[2 * old.length];
    spellingStarts = Arrays.copyOf(spellingStarts, slots.length / LONGS_PER_TERM + 1);
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int slot = firstSlot(old[from], old[from + 1] >>> NUMBER_BITS);
        while (slots[slot + 1] != 0) {
          slot = nextSlot(slot);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  private int firstSlot(long head, long tail) {
    return (int) (PackedTerm.hash(head, tail) >>> (Long.numberOfLeadingZeros(slots.length) + 1))
        & ~1;
  }

  private int nextSlot(int slot) {
    return (slot + 2) & (slots.length - 1);
  }
}
