package io.termdex.segment.fields;

import io.termdex.value.Form;
import io.termdex.value.Reading;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** The entries of a block that is being written: each one's text, and what that was read as. */
final class Entries {
  /** What an entry takes in the arrays and the table, without its text. */
  static final int BYTES_PER_ENTRY = 25;

  /** Longer values seldom repeat, so they are not looked up. */
  private static final int LONGEST_SHARED = 512;

  /** Once a block has this many entries, lookups stop if nine in ten have found nothing. */
  private static final int ENTRIES_TO_JUDGE_BY = 2048;

  /** After a block whose values hardly repeated, this many blocks are written with no lookups. */
  private static final int UNSHARED_BLOCKS = 7;

  /** A block with fewer entries than this never turns lookups off for the following blocks. */
  private static final int ENTRIES_TO_FORETELL_BY = 128;

  private byte[] texts = BytesRef.EMPTY_BYTES;
  private int[] ends = {};
  private byte[] forms = {};
  private long[] majors = {};
  private int[] minors = {};
  private int count;
  private final Set<String> units = new LinkedHashSet<>();

  /** A hash table of entries plus one, with 0 for a free slot. */
  private int[] slots = {};

  private int usedSlots;
  private int lookups;
  private int unsharedBlocksLeft;

  /** The slot in which the last lookup would have found its text, or -1. */
  private int openSlot = -1;

  /** Entries before this one are not found again. */
  private int firstShared;

  int count() {
    return count;
  }

  Form form(int entry) {
    return Form.ALL.get(forms[entry]);
  }

  long major(int entry) {
    return majors[entry];
  }

  int minor(int entry) {
    return minors[entry];
  }

  int length(int entry) {
    return ends[entry] - start(entry);
  }

  BytesRef text(int entry) {
    return new BytesRef(texts, start(entry), length(entry));
  }

  int textBytes() {
    return start(count);
  }

  Set<String> units() {
    return units;
  }

  /** Returns an entry with this text, or -1. It may miss one, which only costs a second entry. */
  int find(BytesRef text) {
    openSlot = -1;
    boolean rarelyRepeats =
        unsharedBlocksLeft > 0 || (count >= ENTRIES_TO_JUDGE_BY && count > lookups - lookups / 10);
    if (rarelyRepeats || text.length > LONGEST_SHARED) {
      return -1;
    }
    lookups++;
    if (count > firstShared && has(count - 1, text)) {
      return count - 1;
    }
    if (2 * usedSlots >= slots.length) {
      growTable();
    }
    int slot = firstSlot(text);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      if (has(slots[slot] - 1, text)) {
        return slots[slot] - 1;
      }
    }
    openSlot = slot;
    return -1;
  }

  /** Adds an entry. Later lookups find it only if {@link #find} has just missed this same text. */
  int add(BytesRef text, Reading reading) {
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count + 2);
      forms = Arrays.copyOf(forms, ends.length);
      majors = Arrays.copyOf(majors, ends.length);
      minors = Arrays.copyOf(minors, ends.length);
    }
    int start = start(count);
    if (start + text.length > texts.length) {
      texts = Arrays.copyOf(texts, Math.max(start + text.length, start + start / 2));
    }
    System.arraycopy(text.bytes, text.offset, texts, start, text.length);
    ends[count] = start + text.length;
    forms[count] = (byte) reading.form().code();
    majors[count] = reading.major();
    minors[count] = reading.minor();
    if (!reading.unit().isEmpty()) {
      units.add(reading.unit());
    }
    if (openSlot >= 0) {
      slots[openSlot] = count + 1;
      usedSlots++;
      openSlot = -1;
    }
    return count++;
  }

  boolean wasReadAs(int entry, Reading reading) {
    return form(entry) == reading.form()
        && majors[entry] == reading.major()
        && minors[entry] == reading.minor();
  }

  /**
   * Makes lookups miss all existing entries. Another file may read the same text differently, as
   * with the date 01/02/2026.
   */
  void stopSharingEarlier() {
    firstShared = count;
    slots = new int[0];
    usedSlots = 0;
    openSlot = -1;
  }

  /** Removes the entries from this one on. */
  void truncate(int entry) {
    count = entry;
    stopSharingEarlier();
  }

  /**
   * Starts the next block. Arrays that this one did not half fill are freed, or each of many fields
   * would keep the largest size that it ever had.
   */
  void clear() {
    if (2 * textBytes() < texts.length) {
      texts = BytesRef.EMPTY_BYTES;
    }
    if (2 * count < ends.length) {
      ends = new int[0];
      forms = BytesRef.EMPTY_BYTES;
      majors = new long[0];
      minors = ends;
    }
    boolean hardlyRepeated = count >= ENTRIES_TO_FORETELL_BY && count > lookups - lookups / 4;
    unsharedBlocksLeft =
        unsharedBlocksLeft > 0 ? unsharedBlocksLeft - 1 : hardlyRepeated ? UNSHARED_BLOCKS : 0;
    units.clear();
    lookups = 0;
    truncate(0);
  }

  private int start(int entry) {
    return entry == 0 ? 0 : ends[entry - 1];
  }

  private boolean has(int entry, BytesRef text) {
    return Arrays.equals(
        texts, start(entry), ends[entry], text.bytes, text.offset, text.offset + text.length);
  }

  private int firstSlot(BytesRef text) {
    return StringHelper.murmurhash3_x86_32(text, 0) & (slots.length - 1);
  }

  private void growTable() {
    int[] old = slots;
    slots = new int[Math.max(8, 4 * old.length)];
    for (int entry : old) {
      if (entry != 0) {
        int slot = firstSlot(text(entry - 1));
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }
}
