package io.termdex.query.fields;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.fields.ValueRange.End;
import io.termdex.query.view.Address;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Tally;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field read as numbers or as times, for a range, a sort, an interval or a statistic. Each value
 * is then one of three things: of that kind, no value because it has no digit, or unreadable.
 */
public final class Measure {

  private final Kind kind;
  private final @Nullable RequiredUnit unit;
  private final UnreadableValues unreadableValues;
  private final Unreadable unreadable;

  /**
   * @param unit null unless the files differ in their units
   */
  Measure(String field, Kind kind, @Nullable RequiredUnit unit, UnreadableValues unreadableValues) {

    this.kind = kind;
    this.unit = unit;
    this.unreadableValues = unreadableValues;
    String wanted =
        kind == Kind.TIME ? "a time" : unit == null ? "a number" : "a number in " + unit.name();
    this.unreadable = new Unreadable(field, wanted, new CannotBeRead());
  }

  public Kind kind() {
    return kind;
  }

  /**
   * Returns false for no value and for an unreadable one, which {@link #meetUnreadable} deals with.
   *
   * @param into takes a {@link Form#WIDE_NUMBER} without its digits
   */
  public boolean tryToRead(Value value, Reading into) throws IOException {
    Form form = value.form();
    if (form.kind() == Kind.NUMBER && kind == Kind.TIME) {
      return EpochTimes.read(value, into);
    }
    if (form.kind() != kind || hasOtherUnit(value)) {
      return false;
    }
    into.set(form, value.major(), value.minor());
    return true;
  }

  /** Whether the stored majors and minors of all a block's entries can be used as they are. */
  public boolean takesAsStored(BlockSummary block) throws IOException {
    Tally tally = block.tally();
    return tally.hasOnly(kind) && !tally.mayHave(Form.WIDE_NUMBER) && !mayHaveOtherUnit(block);
  }

  /** The readable values between two ends of this kind. Null stands for no such end. */
  public ValueCondition between(@Nullable End low, @Nullable End high) {
    var range = new ValueRange(kind, low, high);
    if (kind == Kind.TIME) {
      return ValueCondition.anyOf(List.of(range, EpochTimes.within(low, high)));
    }
    return unit == null ? range : new InUnit(range);
  }

  public Unreadable unreadable() {
    return unreadable;
  }

  /** Refuses the request for a document's unreadable values, or counts them as left out. */
  public void meetUnreadable(Address document) throws IOException {
    unreadableValues.meetAll(unreadable, document);
  }

  private boolean hasOtherUnit(Value number) throws IOException {
    return unit != null && unit.rejects(number);
  }

  private boolean mayHaveOtherUnit(BlockSummary block) throws IOException {
    return unit != null && unit.mayRejectSomeOf(block);
  }

  /** The numbers of a range that are in the required unit. */
  private final class InUnit implements ValueCondition {
    private final ValueRange range;

    InUnit(ValueRange range) {
      this.range = range;
    }

    @Override
    public boolean test(Value value) throws IOException {
      return range.test(value) && !hasOtherUnit(value);
    }

    @Override
    public Verdict on(BlockSummary block) throws IOException {
      Verdict inRange = range.on(block);
      return inRange == Verdict.ALL && mayHaveOtherUnit(block) ? Verdict.SOME : inRange;
    }
  }

  private final class CannotBeRead implements ValueCondition {
    private final ValueCondition readable = between(null, null);
    private final Reading unused = new Reading();

    @Override
    public boolean test(Value value) throws IOException {
      return value.form() != Form.WORDS && !tryToRead(value, unused);
    }

    @Override
    public Verdict on(BlockSummary block) throws IOException {
      Tally tally = block.tally();
      boolean hasOthers = tally.mayHave(form -> form.kind() != kind && form != Form.WORDS);
      return (hasOthers || mayHaveOtherUnit(block)) && readable.on(block) != Verdict.ALL
          ? Verdict.SOME
          : Verdict.NONE;
    }
  }
}
