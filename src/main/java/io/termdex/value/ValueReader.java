package io.termdex.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one column. It never changes, so the same text always gives the same {@link
 * Reading}, and threads can share it. Equal readers read alike.
 */
public final class ValueReader {
  /** For values that come with no column and no option: each is read by itself. */
  public static final ValueReader PLAIN =
      new ValueReader(NumberStyle.of(null), TimeStyle.of(Conventions.NONE));

  private final NumberStyle numbers;
  private final TimeStyle times;

  private ValueReader(NumberStyle numbers, TimeStyle times) {
    this.numbers = numbers;
    this.times = times;
  }

  /** The reader of values that come with no column. {@link Years} supplies a missing year. */
  public static ValueReader of(Conventions conventions) {
    return PLAIN.with(NumberStyle.of(conventions.decimal()), TimeStyle.of(conventions));
  }

  /** The reader that suits a column with these values, when no option says how to read it. */
  public static ValueReader ofColumn(List<BytesRef> values) {
    return PLAIN.forColumn(values);
  }

  /**
   * The reader of a column that starts with these values. They decide the unit, and the decimal
   * mark and date order unless this reader has them.
   */
  public ValueReader forColumn(List<BytesRef> values) {
    return with(NumberSurvey.styleOf(values, numbers), WrittenTimes.styleOf(values, times));
  }

  /**
   * The reader of the times that start a log's lines. It also knows glog's {@code 1202 09:00:00},
   * and dates with a year of two digits.
   *
   * @param isYearFirst whether 26/12/02 starts with its year, unless the request gives an order
   */
  public ValueReader forLogTimes(boolean isYearFirst) {
    return with(numbers, times.by(isYearFirst ? TimeStyle.Writer.SPARK : TimeStyle.Writer.LOG));
  }

  /** The order of day and month that it was given or has found, if any. */
  public Conventions.@Nullable DateOrder dateOrder() {
    return times.order();
  }

  /** A reader for which 1.250 is as undecided as 1,250, unless it knows the decimal mark. */
  public ValueReader doubtingPoints() {
    return with(
        new NumberStyle(
            numbers.decimal(), numbers.decimal() == null, numbers.unit(), numbers.isNumeric()),
        times);
  }

  /**
   * The currency or unit in the text of a value that was read as a number. Empty if it has none.
   */
  public static String unitOf(BytesRef number) {
    WrittenNumber parts =
        WrittenNumber.of(number.bytes, number.offset, number.offset + number.length);
    return parts == null ? "" : parts.unit();
  }

  /** Whether the text of an undecided number gives this one under either decimal mark. */
  public static boolean mayBe(BytesRef undecided, BigDecimal number) {
    WrittenNumber parts =
        WrittenNumber.of(undecided.bytes, undecided.offset, undecided.offset + undecided.length);
    var reading = new Reading();
    for (Conventions.DecimalMark mark : Conventions.DecimalMark.values()) {
      if (parts != null
          && parts.fits(mark)
          && parts.read(mark, reading)
          && BigDecimal.valueOf(reading.major(), reading.minor()).compareTo(number) == 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether a text is a time of day on a date, with no zone or offset of its own. */
  public static boolean isTimeWithoutZone(BytesRef text) {
    var reading = new Reading();
    of(new Conventions(null, null, "+01:00", null)).read(text, reading);
    return reading.form() == Form.MOMENT && differsFromUtc(text, reading.major());
  }

  /**
   * Whether a time that was read as this second would have been another in UTC. That shows that a
   * request's zone was applied to it. Only the times of day are compared, since the year and the
   * order of day and month that the request gave are not stored.
   */
  public static boolean differsFromUtc(BytesRef time, long second) {
    ValueReader inUtc = PLAIN.forLogTimes(/* isYearFirst= */ true).inYear(Years.LEAP_YEAR);
    var reading = new Reading();
    inUtc.read(time, reading);
    for (Conventions.DateOrder order : Conventions.DateOrder.values()) {
      if (reading.form() != Form.MOMENT) {
        inUtc.with(inUtc.numbers, inUtc.times.withOrder(order)).read(time, reading);
      }
    }
    return reading.form() == Form.MOMENT && (reading.major() - second) % TimeStyle.DAY_SECONDS != 0;
  }

  public void read(BytesRef text, Reading into) {
    byte[] bytes = text.bytes;
    int from = text.offset;
    int to = from + text.length;
    if (from == to || !readQuickly(bytes, from, to, into)) {
      if (!Ascii.hasDigit(bytes, from, to)) {
        into.set(hasDigitOfOtherScript(bytes, from, to) ? Form.WITH_DIGIT : Form.WORDS);
      } else if (!readWritten(bytes, from, to, into)) {
        into.set(Form.WITH_DIGIT);
      }
    }
  }

  /** A number in full-width or Arabic digits is not read, but must not pass for no value. */
  private static boolean hasDigitOfOtherScript(byte[] bytes, int from, int to) {
    if (to - from <= WrittenTimes.LONGEST) {
      for (int at = from; at < to; at++) {
        if (bytes[at] < 0) {
          return new String(bytes, at, to - at, UTF_8).chars().anyMatch(Character::isDigit);
        }
      }
    }
    return false;
  }

  private boolean readQuickly(byte[] bytes, int from, int to, Reading into) {
    // Among amounts such as 1.250,00, the value 1.250.100.200 is no address.
    return LogTimes.read(bytes, from, to, times, into)
        || numbers.readQuickly(bytes, from, to, into)
        || (!(numbers.isNumeric() && numbers.decimal() == Conventions.DecimalMark.COMMA)
            && Addresses.read(bytes, from, to, into));
  }

  /** Reads the spellings that only people and spreadsheets use. Both pad values with spaces. */
  private boolean readWritten(byte[] bytes, int from, int to, Reading into) {
    int start = from;
    int end = to;
    while (bytes[start] == ' ') {
      start++;
    }
    while (bytes[end - 1] == ' ') {
      end--;
    }
    return WrittenTimes.read(bytes, start, end, times, into)
        || numbers.read(bytes, start, end, into);
  }

  ValueReader inYear(int year) {
    return with(numbers, times.inYear(year));
  }

  ValueReader notAfter(Instant fileTime) {
    return with(numbers, times.notAfter(fileTime));
  }

  private ValueReader with(NumberStyle otherNumbers, TimeStyle otherTimes) {
    var other = new ValueReader(otherNumbers, otherTimes);
    return equals(other) ? this : other;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof ValueReader reader
            && numbers.equals(reader.numbers)
            && times.equals(reader.times));
  }

  /** Equal readers give the same text, in any process. */
  @Override
  public String toString() {
    return numbers + " " + times;
  }

  @Override
  public int hashCode() {
    return 31 * numbers.hashCode() + times.hashCode();
  }
}
