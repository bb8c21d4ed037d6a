package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;

import java.util.Arrays;
import java.util.function.LongConsumer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * Numbers distinct texts from 0, in the order in which they come. Lucene's {@code BytesRefHash}
 * does the same, but takes no text over 32 KiB.
 */
final class TextIds {
  private static final int FIRST_SLOTS = 256;

  private final CountWorkspace workspace;
  private final LongConsumer checkingLength;
  private byte[] bytes = {};

  /** Where each text starts among the bytes, and where the last one ends. */
  private int[] starts = {0};

  /** A text's hash and its id plus one, or 0 in a free slot. */
  private long[] slots;

  private int size;
  private boolean isFrozen;

  /**
   * @param checkingLength is told how long all texts will be together, before one is added
   */
  TextIds(CountWorkspace workspace, LongConsumer checkingLength) {
    this.checkingLength = checkingLength;
    this.workspace = workspace;
    slots = workspace.longs(FIRST_SLOTS);
  }

  static int hash(BytesRef text) {
    return StringHelper.murmurhash3_x86_32(text, StringHelper.GOOD_FAST_HASH_SEED);
  }

  /** A new text gets the next id, or {@link LongIds#NONE} once the ids are frozen. */
  int idOf(BytesRef text, int hash) {
    for (int slot = hash; ; slot++) {
      slot &= slots.length - 1;
      int id = (int) slots[slot] - 1;
      if (id == NONE) {
        return isFrozen ? NONE : add(text, hash, slot);
      } else if ((int) (slots[slot] >> Integer.SIZE) == hash
          && Arrays.equals(
              bytes,
              starts[id],
              starts[id + 1],
              text.bytes,
              text.offset,
              text.offset + text.length)) {
        return id;
      }
    }
  }

  BytesRef text(int id) {
    return new BytesRef(bytes, starts[id], starts[id + 1] - starts[id]);
  }

  int size() {
    return size;
  }

  void freeze() {
    isFrozen = true;
  }

  private int add(BytesRef text, int hash, int slot) {
    checkingLength.accept((long) starts[size] + text.length);
    int end = Math.addExact(starts[size], text.length);
    bytes = workspace.grow(bytes, end);
    starts = workspace.grow(starts, size + 2);
    System.arraycopy(text.bytes, text.offset, bytes, starts[size], text.length);
    starts[++size] = end;
    slots[slot] = LongIds.pair(hash, size);
    if (size > slots.length / 2) {
      workspace.draw((long) Long.BYTES * slots.length);
      long[] old = slots;
      slots = new long[2 * old.length];
      for (long taken : old) {
        if (taken != 0) {
          int free = (int) (taken >> Integer.SIZE) & (slots.length - 1);
          while (slots[free] != 0) {
            free = (free + 1) & (slots.length - 1);
          }
          slots[free] = taken;
        }
      }
    }
    return size - 1;
  }
}
