package io.termdex.query.fields;

import static java.util.Objects.requireNonNull;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.fields.ValueRange.End;
import io.termdex.query.view.Address;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Tally;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import java.io.IOException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The order of a field's values. A document with several goes by the first in that order. A stray
 * "n/a" among numbers or times comes after them in either direction.
 */
public final class SortOrder {
  private final String field;
  private final boolean isDescending;
  private final @Nullable Measure measure;
  private final Comparator<FieldValue> values;
  private final Reading reading = new Reading();
  private boolean isChecked;

  /**
   * @param measure null for a field of text, whose numbers come first and its times next
   */
  public SortOrder(String field, boolean isDescending, @Nullable Measure measure) {
    this.field = field;
    this.isDescending = isDescending;
    this.measure = measure;
    values =
        (one, other) ->
            isDescending && one.kind() == other.kind()
                ? other.compareTo(one)
                : one.compareTo(other);
  }

  String field() {
    return field;
  }

  boolean isDescending() {
    return isDescending;
  }

  /** Whether the block's hits must be given to {@link #check}. */
  boolean mustCheck(BlockSummary block) throws IOException {
    return !isChecked
        && measure != null
        && measure.unreadable().condition().on(block) != Verdict.NONE;
  }

  /** Refuses the request if a hit has an unreadable value, or counts that as left out. */
  void check(Address hit) throws IOException {
    requireNonNull(measure).meetUnreadable(hit);
  }

  /** A request that walks its hits again must not count their unreadable values again. */
  void endWalk() {
    isChecked = true;
  }

  boolean allHaveValues(BlockSummary block) throws IOException {
    return block.documents() == block.end() - block.start()
        && (measure == null || measure.unreadable().condition().on(block) == Verdict.NONE);
  }

  /** Null stands for no value, which comes last. */
  int compare(@Nullable FieldValue one, @Nullable FieldValue other) {
    return one == null || other == null
        ? Boolean.compare(one == null, other == null)
        : values.compare(one, other);
  }

  /**
   * Orders two documents with equal values, by their packed addresses. A log has many lines in one
   * second, and the last of them is the newest, so descending times reverse the index order.
   */
  int compareTied(long one, long other) {
    boolean isNewestFirst = isDescending && measure != null && measure.kind() == Kind.TIME;
    return isNewestFirst ? Long.compare(other, one) : Long.compare(one, other);
  }

  /** The value that a document goes by. Its text is valid only while the block is open. */
  @Nullable FieldValue keyOf(ColumnBlock block, int docId) throws IOException {
    FieldValue first = null;
    for (int at = block.firstValue(docId), end = block.firstValue(docId + 1); at < end; at++) {
      FieldValue key = keyOf(block.at(block.ordinal(at)));
      first = compare(key, first) < 0 ? key : first;
    }
    return first;
  }

  /** What a value meets if it lies from one key to another in this order. Null is no such end. */
  ValueCondition between(@Nullable FieldValue first, @Nullable FieldValue last) {
    ValueCondition byKey =
        value -> {
          FieldValue key = keyOf(value);
          return key != null
              && (first == null || values.compare(key, first) >= 0)
              && (last == null || values.compare(key, last) <= 0);
        };
    if (measure == null) {
      return byKey;
    }
    End from = first == null ? null : new End(first, true);
    End to = last == null || last.kind() == Kind.TEXT ? null : new End(last, true);
    ValueCondition measured;
    if (first != null && first.kind() == Kind.TEXT) {
      measured = ValueCondition.NEVER;
    } else {
      measured = isDescending ? measure.between(to, from) : measure.between(from, to);
    }
    return to != null ? measured : ValueCondition.byForm(Form.WORDS::equals, byKey, measured);
  }

  /**
   * The order in which to read blocks: one with a lower rank is likelier to hold the first values.
   */
  double rank(BlockSummary block) throws IOException {
    if (measure == null) {
      return 0;
    }
    Tally tally = block.tally();
    if (tally.count(Kind.TIME) > 0) {
      return (double) (isDescending ? -tally.greatestSecond() : tally.leastSecond());
    }
    return isDescending ? -tally.greatestNumber() : tally.leastNumber();
  }

  private @Nullable FieldValue keyOf(Value value) throws IOException {
    if (measure == null && Codes.isCode(value)) {
      return FieldValue.text(value.text());
    }
    if (measure == null || value.form() == Form.WORDS) {
      return FieldValue.keyOf(value);
    }
    if (!measure.tryToRead(value, reading)) {
      return null;
    }
    return reading.form() == Form.WIDE_NUMBER ? FieldValue.keyOf(value) : FieldValue.of(reading);
  }
}
