package io.termdex.query.fields;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Value;
import io.termdex.value.Kind;
import io.termdex.value.Units;
import java.io.IOException;

/** The numbers other than 0 that have no unit. */
record BareNumbers(SegmentView segment) implements ValueCondition {
  @Override
  public boolean test(Value value) throws IOException {
    return value.form().kind() == Kind.NUMBER && RequiredUnit.isBare(value);
  }

  /**
   * A block of just one file with a unit such as kg is not read, because indexing has already made
   * that file's bare numbers unreadable.
   */
  @Override
  public Verdict on(BlockSummary block) throws IOException {
    boolean isOneFileWithUnit =
        block.tally().units().stream().anyMatch(unit -> !Units.isCurrency(unit))
            && segment.documents().stretchEnd(block.start()) >= block.end();
    return isOneFileWithUnit || block.tally().count(Kind.NUMBER) == 0 ? Verdict.NONE : Verdict.SOME;
  }
}
