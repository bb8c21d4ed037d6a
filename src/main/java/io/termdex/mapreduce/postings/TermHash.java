package io.termdex.mapreduce.postings;

import io.termdex.analysis.TokenBatch;
import io.termdex.analysis.TokenScanner;
import io.termdex.segment.postings.PostingsField;
import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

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

  /**
   * The heap that a term takes: its part of a table that has just doubled, the start of its
   * spelling, and its entries in the arrays that sort and count it.
   */
  private static final int BYTES_PER_TERM = 2 * LONGS_PER_TERM * Long.BYTES + 24;

  /**
   * Tokens are looked up once this many are waiting. A single line has too few for their cache
   * misses to overlap.
   */
  private static final int FEWEST_LOOKED_UP = 256;

  private static final int MOST_WAITING = FEWEST_LOOKED_UP + TokenBatch.CAPACITY;

  private static final int FEWEST_LONGS = 4 * LONGS_PER_TERM * TokenBatch.CAPACITY;

  private final long[] heads = new long[MOST_WAITING];
  private final long[] tails = new long[MOST_WAITING];

  /** The waiting tokens whose first slot did not settle them, and which need a full search. */
  private final int[] doubtful = new int[MOST_WAITING];

  /** The spellings of the waiting terms that are too long to be packed, and where each starts. */
  private final BytesRefBuilder longTerms = new BytesRefBuilder();

  private final int[] longTermStarts = new int[MOST_WAITING];
  private int waiting;

  private final BytesRef view = new BytesRef();
  private long[] slots = new long[FEWEST_LONGS];

  /** How much of the array is the table. A small table stays in the processor's caches. */
  private int tableLongs = FEWEST_LONGS;

  /** For each term, the number of its field and then its bytes. */
  private byte[] spellings = new byte[PackedTerm.LONGEST];

  private int[] spellingStarts = new int[FEWEST_LONGS / LONGS_PER_TERM + 1];
  private int size;

  int size() {
    return size;
  }

  /** About how much of the heap its terms take. */
  long bytes() {
    return (long) size * BYTES_PER_TERM + 2L * spellingStarts[size];
  }

  /** Queues the tokens. {@link #numberWaiting} looks them up later. */
  void add(TokenBatch tokens) {
    byte[] bytes = tokens.bytes;
    int first = waiting;
    for (int index = 0; index < tokens.size; index++) {
      int start = tokens.starts[index];
      pack(
          first + index,
          PackedTerm.fieldOf(tokens.joiners[index]),
          bytes,
          start,
          tokens.ends[index] - start);
    }
    waiting = first + tokens.size;
  }

  /** The term must be followed by {@link TokenScanner#PADDING} bytes that can be read. */
  void add(PostingsField field, BytesRef term) {
    pack(waiting++, field.number(), term.bytes, term.offset, term.length);
  }

  /** Whether {@link #numberWaiting} must be called before more terms are added. */
  boolean hasEnoughWaiting() {
    return waiting >= FEWEST_LOOKED_UP;
  }

  /**
   * Looks up the waiting terms, and puts their numbers in the places of {@code numbers} just before
   * {@code end}.
   */
  void numberWaiting(int[] numbers, int end) {
    // It grows as if every term were new, so that the loops need not check.
    if ((size + waiting) * LONGS_PER_TERM > tableLongs) {
      resize(2 * tableLongs);
    }
    int offset = end - waiting;
    int count = lookInFirstSlots(waiting, numbers, offset);
    for (int next = 0; next < count; next++) {
      numbers[offset + doubtful[next]] = search(doubtful[next]);
    }
    waiting = 0;
    longTerms.clear();
  }

  /** The number of a term's field. */
  int field(int number) {
    return spellings[spellingStarts[number]];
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

  /**
   * Forgets the terms, and shrinks the table to the size that they needed, as a guess for the next
   * ones.
   */
  void clear() {
    int needed = 2 * Integer.highestOneBit(size * LONGS_PER_TERM);
    size = 0;
    resize(Math.min(tableLongs, Math.max(FEWEST_LONGS, needed)));
  }

  private void pack(int index, int field, byte[] bytes, int start, int length) {
    if (length <= PackedTerm.LONGEST) {
      heads[index] = PackedTerm.head(bytes, start, length);
      tails[index] = PackedTerm.tail(field, bytes, start, length);
    } else {
      packLong(index, field, bytes, start, length);
    }
  }

  private void packLong(int index, int field, byte[] bytes, int start, int length) {
    heads[index] = PackedTerm.longHead(bytes, start, length);
    tails[index] = PackedTerm.longTail(field, length);
    longTermStarts[index] = longTerms.length();
    longTerms.append(bytes, start, length);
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

  private int search(int index) {
    long head = heads[index];
    long tail = tails[index];
    int slot = firstSlot(head, tail);
    for (; slots[slot + 1] != 0; slot = nextSlot(slot)) {
      int number = (int) slots[slot + 1] & NUMBER_MASK;
      if (slots[slot] == head
          && slots[slot + 1] >>> NUMBER_BITS == tail
          && (!PackedTerm.isLong(tail) || isSpelledAs(number, longTermStarts[index]))) {
        return number;
      }
    }
    slots[slot] = head;
    slots[slot + 1] = (tail << NUMBER_BITS) | size;
    keepSpelling(index);
    return size++;
  }

  /** The head of a long term is only a hash. Its tail has shown that the lengths are equal. */
  private boolean isSpelledAs(int number, int start) {
    int from = spellingStarts[number] + 1;
    int to = spellingStarts[number + 1];
    return Arrays.equals(longTerms.bytes(), start, start + to - from, spellings, from, to);
  }

  private void keepSpelling(int index) {
    long tail = tails[index];
    int at = spellingStarts[size];
    int end = at + 1 + PackedTerm.length(tail);
    if (end + TokenScanner.PADDING > spellings.length) {
      spellings = Arrays.copyOf(spellings, end + end / 2 + TokenBatch.CAPACITY);
    }
    spellings[at] = (byte) PackedTerm.field(tail);
    if (PackedTerm.isLong(tail)) {
      System.arraycopy(longTerms.bytes(), longTermStarts[index], spellings, at + 1, end - at - 1);
    } else {
      PackedTerm.spell(heads[index], tail, spellings, at + 1);
    }
    spellingStarts[size + 1] = end;
  }

  /** Fills a table of another size from the spellings. */
  private void resize(int longs) {
    tableLongs = longs;
    if (longs > slots.length) {

      slots = new long[longs];
      spellingStarts = Arrays.copyOf(spellingStarts, longs / LONGS_PER_TERM + 1);
    } else {
      Arrays.fill(slots, 0, longs, 0);
    }
    for (int number = 0; number < size; number++) {
      int start = spellingStarts[number] + 1;
      int length = spellingStarts[number + 1] - start;
      int field = spellings[start - 1];
      boolean isLong = length > PackedTerm.LONGEST;
      long head =
          isLong
              ? PackedTerm.longHead(spellings, start, length)
              : PackedTerm.head(spellings, start, length);
      long tail =
          isLong
              ? PackedTerm.longTail(field, length)
              : PackedTerm.tail(field, spellings, start, length);
      int slot = firstSlot(head, tail);
      while (slots[slot + 1] != 0) {
        slot = nextSlot(slot);
      }
      slots[slot] = head;
      slots[slot + 1] = (tail << NUMBER_BITS) | number;
    }
  }

  private int firstSlot(long head, long tail) {
    return (int) (PackedTerm.hash(head, tail) >>> (Long.numberOfLeadingZeros(tableLongs) + 1)) & ~1;
  }

  private int nextSlot(int slot) {
    return (slot + 2) & (tableLongs - 1);
  }
}
