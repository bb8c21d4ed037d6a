package io.termdex.query.fields;

import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.FieldValue.Kind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The values between two bounds. Bounds that are numbers select numbers, times select times, and
 * others compare all values as text.
 */
public final class ValueRange implements ValueCondition {
  private static final double DAY_MILLIS = 86_400_000;

  /** A range as it was typed. A null bound is open. */
  public record Bounds(
      @Nullable String low, boolean includesLow, @Nullable String high, boolean includesHigh) {}

  private record Bound(FieldValue value, boolean isIncluded) {}

  private final Kind kind;
  private final @Nullable Bound low;
  private final @Nullable Bound high;

  private ValueRange(Kind kind, @Nullable Bound low, @Nullable Bound high) {
    this.kind = kind;
    this.low = low;
    this.high = high;
  }

  public static ValueRange of(Bounds bounds) {
    List<Kind> kinds =
        Stream.of(bounds.low, bounds.high)
            .filter(Objects::nonNull)
            .map(text -> FieldValue.of(new BytesRef(text)).kind())
            .distinct()
            .toList();
    Kind kind = kinds.size() == 1 ? kinds.get(0) : Kind.TEXT;
    return new ValueRange(
        kind,
        bound(kind, bounds.low, bounds.includesLow, !bounds.includesLow),
        bound(kind, bounds.high, bounds.includesHigh, bounds.includesHigh));
  }

  /** What its bounds are. */
  public Kind kind() {
    return kind;
  }

  @Override
  public boolean test(BytesRef text) {
    FieldValue value = read(kind, text);
    return value.kind() == kind
        && (low == null || value.compareTo(low.value) > (low.isIncluded ? -1 : 0))
        && (high == null || value.compareTo(high.value) < (high.isIncluded ? 1 : 0));
  }

  @Override
  public Verdict on(BlockSummary block) {
    if (kind == Kind.TEXT) {
      return Verdict.SOME;
    }
    BlockSummary.Keys keys = block.keys(kind);
    double from = low == null ? Double.NEGATIVE_INFINITY : low.value.key();
    double to = high == null ? Double.POSITIVE_INFINITY : high.value.key();
    if (keys.count() == 0 || keys.greatest() < from || keys.least() > to) {
      return Verdict.NONE;
    }
    // Keys are rounded, so one that equals a bound's may lie on either side of it.
    return keys.count() == block.distinct() && keys.least() > from && keys.greatest() < to
        ? Verdict.ALL
        : Verdict.SOME;
  }

  /** A date stands for its whole day, so "up to" and "after" it mean the next midnight. */
  private static @Nullable Bound bound(
      Kind kind, @Nullable String text, boolean isIncluded, boolean meansEndOfDay) {
    if (text == null) {
      return null;
    }
    FieldValue value = read(kind, new BytesRef(text));
    return value.isDay() && meansEndOfDay
        ? new Bound(new FieldValue(kind, value.key() + DAY_MILLIS, 0, value.text()), !isIncluded)
        : new Bound(value, isIncluded);
  }

  private static FieldValue read(Kind kind, BytesRef text) {
    return kind == Kind.TEXT ? FieldValue.text(text) : FieldValue.of(text);
  }
}
