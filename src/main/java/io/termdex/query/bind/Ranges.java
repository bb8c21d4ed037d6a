package io.termdex.query.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.termdex.RefusedException;
import io.termdex.query.fields.AddressRange;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.Measure;
import io.termdex.query.fields.Unreadable;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.fields.ValueRange;
import io.termdex.query.syntax.Node.Range;
import io.termdex.query.syntax.Spelling;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ends of a range as numbers, times, IP addresses or text. The field's type says which of
 * these suit, and an end that does not is refused: it is never compared in some other way.
 */
final class Ranges {
  private static final Pattern RELATIVE_TIME = Pattern.compile("now(?:([-+][0-9]{1,9})([smhdw]))?");
  private static final Pattern MONTH = Pattern.compile("[0-9]{4}-(?:0[1-9]|1[0-2])");
  private static final Pattern DATE_START = Pattern.compile("[0-9]{4}-[0-9]{2}-.*");

  /**
   * In a bound, 2026-2-1 may be a slip for 2026-12-01 or 2026-02-10, and a delete could follow it.
   */
  private static final Pattern LACKS_A_DIGIT =
      Pattern.compile("[0-9]{4}-(?:[0-9]-.*|[0-9]{2}-[0-9](?![0-9]).*)");

  /** Words that people use for times. Nobody means to compare text with them. */
  private static final Pattern TIME_IN_WORDS =
      Pattern.compile("(?i)(?:now|today|yesterday|tomorrow)(?:[-+/(].*)?");

  /**
   * In a field of seconds since 1970, a bound such as 2026 or 20261202 is meant as a date. As a
   * number it would lie before every value.
   */
  private static final Pattern YEAR_OR_DATE =
      Pattern.compile("(?:19|20)[0-9]{2}(?:[01][0-9][0-3][0-9])?");

  private static final int LONGEST_EXAMPLE = 60;

  /**
   * The time that a text stands for.
   *
   * @param end for a day or a month, the start of the next; null for a moment
   */
  private record Period(FieldValue start, @Nullable FieldValue end) {
    boolean isBefore(Period other) {
      return end == null ? start.compareTo(other.start) < 0 : end.compareTo(other.start) <= 0;
    }

    ValueRange.End asLow(boolean isIncluded) {
      return end == null || isIncluded
          ? new ValueRange.End(start, isIncluded)
          : new ValueRange.End(end, true);
    }

    ValueRange.End asHigh(boolean isIncluded) {
      return end == null || !isIncluded
          ? new ValueRange.End(start, isIncluded)
          : new ValueRange.End(end, false);
    }
  }

  /**
   * A condition that compares values.
   *
   * @param unreadable the values that it cannot compare, or null if the field has none
   */
  record Comparison(ValueCondition condition, @Nullable Unreadable unreadable) {}

  private final Binder binder;
  private final IndexFields fields;
  private final Instant now;
  private final Purpose purpose;

  Ranges(Binder binder, Instant now, Purpose purpose) {
    this.binder = binder;
    this.fields = binder.fields();
    this.now = now;
    this.purpose = purpose;
  }

  static boolean isTimeOrAddress(String text) {
    return DATE_START.matcher(text).matches() || isAddress(text);
  }

  /** Whether a text is an IP address or a subnet. */
  static boolean isAddress(String text) {
    return AddressRange.parse(text) != null || AddressRange.ofSubnet(text) != null;
  }

  static boolean isTimeInWords(String text) {
    return TIME_IN_WORDS.matcher(text).matches();
  }

  Comparison between(String field, Range range) throws IOException {
    if (range.low() == null && range.high() == null) {
      return new Comparison(ValueCondition.ANY, null);
    }
    Kind type = fields.type(field);
    if (type == Kind.TEXT) {
      return ofTextField(field, range);
    }
    if (type == Kind.NUMBER && both(range, end -> read(end.text()).kind() == Kind.NUMBER)) {
      if (fields.hasOnlyEpochs(field)
          && !both(range, end -> !YEAR_OR_DATE.matcher(end.text()).matches())) {
        throw unsuited(field, range.typed());
      }
      requireOrder(range, Ranges::read);
      return within(
          binder.measure(field, Kind.NUMBER),
          end(range.low(), Ranges::read),
          end(range.high(), Ranges::read));
    }
    if (!both(range, end -> period(end.text()) != null)) {
      throw unsuited(field, range.typed());
    }
    Range.End low = range.low();
    Range.End high = range.high();
    if (low != null
        && high != null
        && requireNonNull(period(high.text())).isBefore(requireNonNull(period(low.text())))) {
      throw reversed(range);
    }
    requireZone(field, low);
    requireZone(field, high);
    return times(
        field,
        low == null ? null : requireNonNull(period(low.text())).asLow(low.isIncluded()),
        high == null ? null : requireNonNull(period(high.text())).asHigh(high.isIncluded()),
        range.typed());
  }

  /** The times within a moment, a day or a month. Returns null if the text is none of these. */
  @Nullable Comparison during(String field, String text) throws IOException {
    Period period = fixedPeriod(text);
    return period == null ? null : times(field, period.asLow(true), period.asHigh(true), text);
  }

  /**
   * The moments that are written just so. If their file was added with a zone, they differ from the
   * same text in a query, which is in UTC.
   */
  static ValueCondition writtenAs(String text) {
    FieldValue typed = read(text);
    if (typed.form() != Form.MOMENT) {
      return ValueCondition.NEVER;
    }
    ValueRange inAnyZone = inAnyZone(typed);
    ValueCondition same = ValueCondition.equalTo(text);
    return new ValueCondition() {
      @Override
      public boolean test(Value value) throws IOException {
        return value.minor() == typed.minor() && inAnyZone.test(value) && same.test(value);
      }

      @Override
      public Verdict on(BlockSummary block) throws IOException {
        return inAnyZone.on(block) == Verdict.NONE ? Verdict.NONE : Verdict.SOME;
      }
    };
  }

  /** The times that could be this moment, if it had been written in any other zone. */
  private static ValueRange inAnyZone(FieldValue moment) {
    Instant time = Instant.ofEpochSecond(moment.major());
    return new ValueRange(
        Kind.TIME,
        new ValueRange.End(FieldValue.of(time.minus(Duration.ofDays(1))), true),
        new ValueRange.End(FieldValue.of(time.plus(Duration.ofDays(1))), true));
  }

  /**
   * Refuses a bound such as "2026-12-02 09:00" if times near it come from a file that was added
   * with {@code zone}. The bound would be in UTC, while whoever copies it from that file means the
   * file's zone.
   */
  private void requireZone(String field, Range.@Nullable End end) throws IOException {
    if (end == null || !ValueReader.isTimeWithoutZone(new BytesRef(end.text()))) {
      return;
    }
    ValueCondition near =
        ValueCondition.byForm(
            Form.MOMENT::equals, inAnyZone(read(end.text())), ValueCondition.NEVER);
    FieldValue zoned = IndexFields.timeReadInZone(binder.scope(), field, near).orElse(null);
    if (zoned != null) {
      throw invalid(
          "The bound '%s' names no zone, and '%s' has times that were added with one: '%s' is %s. Name the zone, as in \"%1$s Europe/Berlin\" or \"%1$s UTC\"."
              .formatted(
                  end.text(),
                  field,
                  zoned.text().utf8ToString(),
                  Instant.ofEpochSecond(zoned.major(), zoned.minor())));
    }
  }

  /** Says what the field holds, and how to compare with that. */
  RefusedException unsuited(String field, String typed) throws IOException {
    Kind type = fields.type(field);
    String remedy =
        switch (type) {
          case NUMBER ->
              "Write a number with no unit and no separator, as in %1$s:>=10000 or %1$s:[500 TO 599]"
                  + (fields.hasEpochs(field) ? ", or times, as in %1$s:>now-15m." : ".");
          case TIME ->
              "Write a time that exists, as in %1$s:>=2026-01, %1$s:<2026-02-01, %1$s:>2026-02-01T09:30:00Z or %1$s:>now-15m (s, m, h, d or w).";
          case TEXT ->
              "To compare as text, letter by letter, put the bounds in quotation marks, as in %1$s:>=\"10\". Addresses are written %1$s:[10.0.1.0 TO 10.0.1.255] or %1$s:10.0.1.0/24.";
        };
    return invalid(
        "%s:%s does not suit the field, which has the type %s%s. %s"
            .formatted(
                Spelling.word(field),
                typed,
                type,
                fields
                    .example(field, type)
                    .map(
                        value ->
                            " and values such as " + StringUtils.abbreviate(value, LONGEST_EXAMPLE))
                    .orElse(""),
                remedy.formatted(Spelling.word(field))));
  }

  private Comparison ofTextField(String field, Range range) throws IOException {
    if (both(range, end -> address(end) != null)) {
      AddressRange.End low = address(range.low());
      AddressRange.End high = address(range.high());
      if (low != null && high != null && low.address().length != high.address().length) {
        throw invalid("Both addresses of a range must be IPv4, or both IPv6: " + range.typed());
      }
      if (low != null
          && high != null
          && Arrays.compareUnsigned(low.address(), high.address()) > 0) {
        throw reversed(range);
      }
      return compared(new AddressRange(low, high), AddressRange.unreadableIn(field));
    }
    if (purpose == Purpose.DELETION) {
      throw invalid(
          "The field '%s' has the type text, and a delete takes no range of text: a slip in %s could select every document. Select whole values, as in %s:(=a OR =b), or a prefix."
              .formatted(field, range.typed(), Spelling.word(field)));
    }
    if (!both(range, Ranges::isText)) {
      throw unsuited(field, range.typed());
    }
    Function<String, FieldValue> asText = text -> FieldValue.text(new BytesRef(text));
    requireOrder(range, asText);
    return new Comparison(
        new ValueRange(Kind.TEXT, end(range.low(), asText), end(range.high(), asText)), null);
  }

  private Comparison times(
      String field, ValueRange.@Nullable End low, ValueRange.@Nullable End high, String typed)
      throws IOException {
    Kind type = fields.type(field);
    if (type == Kind.TEXT) {
      return new Comparison(new ValueRange(Kind.TIME, low, high), null);
    }
    if (type == Kind.NUMBER && !fields.hasEpochs(field)) {
      throw unsuited(field, typed);
    }
    return within(binder.measure(field, Kind.TIME), low, high);
  }

  private Comparison within(
      Measure measure, ValueRange.@Nullable End low, ValueRange.@Nullable End high)
      throws IOException {
    return compared(measure.between(low, high), measure.unreadable());
  }

  /** Nearly always the summaries show that all values can be read, and no more is done. */
  Comparison compared(ValueCondition condition, Unreadable unreadable) throws IOException {
    boolean mayOccur =
        fields.anyBlock(
            unreadable.field(), block -> unreadable.condition().on(block) != Verdict.NONE);
    return new Comparison(condition, mayOccur ? unreadable : null);
  }

  /** A time that is fixed, or counted from now. */
  private @Nullable Period period(String text) {
    Matcher relative = RELATIVE_TIME.matcher(text);
    if (!relative.matches()) {
      return fixedPeriod(text);
    }
    Duration unit =
        switch (requireNonNullElse(relative.group(2), "s")) {
          case "m" -> Duration.ofMinutes(1);
          case "h" -> Duration.ofHours(1);
          case "d" -> Duration.ofDays(1);
          case "w" -> Duration.ofDays(7);
          default -> Duration.ofSeconds(1);
        };
    long count = Long.parseLong(requireNonNullElse(relative.group(1), "0"));
    return new Period(FieldValue.of(now.plus(unit.multipliedBy(count))), null);
  }

  private static @Nullable Period fixedPeriod(String text) {
    if (MONTH.matcher(text).matches()) {
      LocalDate first = YearMonth.parse(text).atDay(1);
      return days(first, first.plusMonths(1));
    }
    if (LACKS_A_DIGIT.matcher(text).matches()) {
      return null;
    }
    FieldValue value = read(text);
    if (value.form() == Form.DAY) {
      LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(value.major()), ZoneOffset.UTC);
      return days(day, day.plusDays(1));
    }
    return value.kind() == Kind.TIME ? new Period(value, null) : null;
  }

  private static Period days(LocalDate first, LocalDate next) {
    return new Period(
        FieldValue.of(first.atStartOfDay().toInstant(ZoneOffset.UTC)),
        FieldValue.of(next.atStartOfDay().toInstant(ZoneOffset.UTC)));
  }

  private static boolean isText(Range.End end) {
    return end.isQuoted()
        || (Character.isLetter(end.text().codePointAt(0))
            && !isTimeInWords(end.text())
            && !isAddress(end.text()));
  }

  private static AddressRange.@Nullable End address(Range.@Nullable End end) {
    if (end == null || end.isQuoted()) {
      return null;
    }
    byte[] address = AddressRange.parse(end.text());
    return address == null ? null : new AddressRange.End(address, end.isIncluded());
  }

  private static void requireOrder(Range range, Function<String, FieldValue> reading) {
    Range.End low = range.low();
    Range.End high = range.high();
    if (low != null
        && high != null
        && reading.apply(low.text()).compareTo(reading.apply(high.text())) > 0) {
      throw reversed(range);
    }
  }

  private static ValueRange.@Nullable End end(
      Range.@Nullable End end, Function<String, FieldValue> reading) {
    return end == null ? null : new ValueRange.End(reading.apply(end.text()), end.isIncluded());
  }

  /** Whether each end that is not open passes a test. */
  private static boolean both(Range range, Predicate<Range.End> test) {
    return Stream.of(range.low(), range.high()).filter(Objects::nonNull).allMatch(test);
  }

  private static FieldValue read(String text) {
    return FieldValue.of(new BytesRef(text));
  }

  /** A reversed range holds nothing, so after a NOT it would select every document. */
  private static RefusedException reversed(Range range) {
    return invalid(
        "The range %s ends before it starts. Write the lower bound first, as in [1 TO 9] or [now-1h TO now]."
            .formatted(range.typed()));
  }

  private static RefusedException invalid(String detail) {
    return RefusedException.invalid("invalid_bound", detail);
  }
}
