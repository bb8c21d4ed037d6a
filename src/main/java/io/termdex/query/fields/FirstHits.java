package io.termdex.query.fields;

import io.termdex.memory.Allowance;
import io.termdex.segment.fields.FieldValue;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IntroSelector;
import org.apache.lucene.util.IntroSorter;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first hits of an order. A download sorts millions, so they lie in arrays and not in a
 * heap of objects. Hits are appended, and now and then a selection drops those that can no longer
 * be among the first.
 */
final class FirstHits {
  private static final int BYTES_PER_SLOT = 2 * Long.BYTES + 3 * Integer.BYTES;
  private static final int BYTES_PER_TEXT = 48;
  private static final int LEAST_SPARE_SLOTS = 64;
  private static final BytesRef NO_TEXT = new BytesRef();

  private final SortOrder order;
  private final int wanted;
  private final int mostSlots;
  private final Allowance memory;

  /** The parts of each hit's {@link FieldValue}. The form is null if it has none. */
  private @Nullable Form[] forms = {};

  private long[] majors = {};
  private int[] minors = {};
  private BytesRef[] texts = {};
  private long[] addresses = {};
  private int size;

  /**
   * Whether the last selection left as many hits as are wanted, with the worst of them in the last
   * slot.
   */
  private boolean isFull;

  FirstHits(SortOrder order, int wanted, Allowance memory) {
    this.order = order;
    this.wanted = wanted;
    this.mostSlots = wanted + Math.max(LEAST_SPARE_SLOTS, wanted / 2);
    this.memory = memory;
  }

  /** The value that a hit must reach to be kept. Null while one without a value could be. */
  @Nullable FieldValue worstValue() {
    return isFull ? valueAt(wanted - 1) : null;
  }

  /** A text is copied if the hit is kept, so that no block stays in memory for it. */
  void offer(long address, @Nullable FieldValue value) {
    if (size == addresses.length) {
      grow();
    }
    forms[size] = value == null ? null : value.form();
    majors[size] = value == null ? 0 : value.major();
    minors[size] = value == null ? 0 : value.minor();
    texts[size] = value == null || value.text().length == 0 ? NO_TEXT : value.text();
    addresses[size] = address;
    if (isFull && compare(size, wanted - 1) > 0) {
      texts[size] = NO_TEXT;
      return;
    }
    if (texts[size].length > 0) {
      memory.draw(textBytes(size));
      texts[size] = BytesRef.deepCopyOf(texts[size]);
    }
    if (++size == mostSlots || (size == wanted && !isFull)) {
      select();
    }
  }

  /** Brings {@link #worstValue} up to date, if enough hits have come to be worth a selection. */
  void tighten() {
    if (size > wanted + wanted / 4) {
      select();
    }
  }

  /** Returns the packed addresses in order, and gives all memory back. */
  long[] finish() {
    if (size > wanted) {
      select();
    }
    new IntroSorter() {
      @Override
      protected void setPivot(int slot) {
        copy(slot, size);
      }

      @Override
      protected int comparePivot(int slot) {
        return FirstHits.this.compare(size, slot);
      }

      @Override
      protected int compare(int one, int other) {
        return FirstHits.this.compare(one, other);
      }

      @Override
      protected void swap(int one, int other) {
        FirstHits.this.swap(one, other);
      }
    }.sort(0, roomForPivot());
    long[] inOrder = Arrays.copyOf(addresses, size);
    dropFrom(0);
    memory.giveBack((long) BYTES_PER_SLOT * addresses.length);
    return inOrder;
  }

  private void select() {
    new IntroSelector() {
      @Override
      protected void setPivot(int slot) {
        copy(slot, size);
      }

      @Override
      protected int comparePivot(int slot) {
        return FirstHits.this.compare(size, slot);
      }

      @Override
      protected int compare(int one, int other) {
        return FirstHits.this.compare(one, other);
      }

      @Override
      protected void swap(int one, int other) {
        FirstHits.this.swap(one, other);
      }
    }.select(0, roomForPivot(), wanted - 1);
    dropFrom(wanted);
    isFull = true;
  }

  /** The pivot is kept in the slot after the hits. Returns their number. */
  private int roomForPivot() {
    if (size == addresses.length) {
      grow();
    }
    return size;
  }

  private void dropFrom(int first) {
    texts[size] = NO_TEXT;
    for (; size > first; size--) {
      memory.giveBack(textBytes(size - 1));
      texts[size - 1] = NO_TEXT;
    }
  }

  private long textBytes(int slot) {
    return texts[slot].length == 0 ? 0 : (long) BYTES_PER_TEXT + texts[slot].length;
  }

  private void grow() {
    int slots = (int) Math.min(mostSlots + 1L, 2L * size + LEAST_SPARE_SLOTS);
    memory.draw((long) BYTES_PER_SLOT * (slots - size));
    forms = Arrays.copyOf(forms, slots);
    majors = Arrays.copyOf(majors, slots);
    minors = Arrays.copyOf(minors, slots);
    texts = Arrays.copyOf(texts, slots);
    addresses = Arrays.copyOf(addresses, slots);
  }

  private int compare(int one, int other) {
    Form form = forms[one];
    boolean areAlike =
        form != null && form == forms[other] && form.kind() != Kind.TEXT && form.hasIntegers();
    // Most comparisons are settled here, with no object made.
    if (areAlike
        && (minors[one] == minors[other]
            || (form.kind() == Kind.TIME && majors[one] != majors[other]))) {
      return majors[one] == majors[other]
          ? order.compareTied(addresses[one], addresses[other])
          : (majors[one] < majors[other] != order.isDescending() ? -1 : 1);
    }
    int byValue = order.compare(valueAt(one), valueAt(other));
    return byValue != 0 ? byValue : order.compareTied(addresses[one], addresses[other]);
  }

  private @Nullable FieldValue valueAt(int slot) {
    Form form = forms[slot];
    return form == null ? null : new FieldValue(form, majors[slot], minors[slot], texts[slot]);
  }

  private void copy(int from, int to) {
    forms[to] = forms[from];
    majors[to] = majors[from];
    minors[to] = minors[from];
    texts[to] = texts[from];
    addresses[to] = addresses[from];
  }

  private void swap(int one, int other) {
    ArrayUtils.swap(forms, one, other);
    ArrayUtils.swap(majors, one, other);
    ArrayUtils.swap(minors, one, other);
    ArrayUtils.swap(texts, one, other);
    ArrayUtils.swap(addresses, one, other);
  }
}
