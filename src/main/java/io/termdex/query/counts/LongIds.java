package io.termdex.query.counts;

/** Numbers distinct longs from 0, in the order in which they come. */
final class LongIds {
  /** Stands for "no id". */
  static final int NONE = -1;

  private static final int FIRST_SLOTS = 256;

  private final CountWorkspace workspace;
  private long[] keys = {};

  /**
   * An id plus one, or 0 in a free slot. Most are free, so that a search seldom takes two steps.
   */
  private int[] slots;

  private int shift;
  private int size;
  private boolean isFrozen;

  LongIds(CountWorkspace workspace) {
    this.workspace = workspace;
    slots = workspace.ints(FIRST_SLOTS);
    shift = Long.numberOfLeadingZeros(FIRST_SLOTS - 1);
  }

  static long pair(int first, int second) {
    return (long) first << Integer.SIZE | second;
  }

  /** A new key gets the next id, or {@link #NONE} once the ids are frozen. */
  int idOf(long key) {
    int[] table = slots;
    for (int slot = home(key); ; slot = (slot + 1) & (table.length - 1)) {
      int id = table[slot] - 1;
      if (id == NONE) {
        return isFrozen ? NONE : add(key, slot);
      } else if (keys[id] == key) {
        return id;
      }
    }
  }

  long key(int id) {
    return keys[id];
  }

  int size() {
    return size;
  }

  void freeze() {
    isFrozen = true;
  }

  private int home(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> shift);
  }

  private int add(long key, int slot) {
    keys = workspace.grow(keys, size + 1);
    keys[size] = key;
    slots[slot] = ++size;
    if (size > slots.length / 4) {
      workspace.draw((long) Integer.BYTES * slots.length);
      slots = new int[2 * slots.length];
      shift--;
      for (int id = 0; id < size; id++) {
        int free = home(keys[id]);
        while (slots[free] != 0) {
          free = (free + 1) & (slots.length - 1);
        }
        slots[free] = id + 1;
      }
    }
    return size - 1;
  }
}
