package io.termdex.query.fields;

import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.FieldValue.Kind;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The numbers, the times or the texts between two ends. As text, every value can be compared.
 *
 * @param low null for no such end, and so is {@code high}
 */
public record ValueRange(Kind kind, @Nullable End low, @Nullable End high)
    implements ValueCondition {
  public record End(FieldValue value, boolean isIncluded) {}

  /** The values that are equal to this one, in any spelling. */
  public static ValueRange at(FieldValue value) {
    return new ValueRange(value.kind(), new End(value, true), new End(value, true));
  }

  @Override
  public boolean test(BytesRef text) {
    FieldValue value = kind == Kind.TEXT ? FieldValue.text(text) : FieldValue.of(text);
    return value.kind() == kind
        && (low == null || value.compareTo(low.value) > (low.isIncluded ? -1 : 0))
        && (high == null || value.compareTo(high.value) < (high.isIncluded ? 1 : 0));
  }

  @Override
  public Verdict on(BlockSummary block) {
    // Format 2 counted a number with a long exponent, such as 3e-120, as text.
    if (kind == Kind.TEXT || (kind == Kind.NUMBER && block.keys(Kind.TEXT).count() > 0)) {
      return Verdict.SOME;
    }
    BlockSummary.Keys keys = block.keys(kind);
    double from = low == null ? Double.NEGATIVE_INFINITY : low.value.key();
    double to = high == null ? Double.POSITIVE_INFINITY : high.value.key();
    if (keys.count() == 0 || keys.greatest() < from || keys.least() > to) {
      return Verdict.NONE;
    }
    // Keys are rounded, so one that equals an end's may lie on either side of it.
    return keys.count() == block.distinct() && keys.least() > from && keys.greatest() < to
        ? Verdict.ALL
        : Verdict.SOME;
  }
}
