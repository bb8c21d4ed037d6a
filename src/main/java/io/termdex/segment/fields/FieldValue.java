package io.termdex.segment.fields;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.util.BytesRef;

/**
 * A field's value, and what it is taken for. Numbers sort before times, and times before text.
 *
 * @param key a number as the nearest double, or a time in whole milliseconds since 1970
 * @param nanos what a time has beyond its key
 * @param text the value as it was written
 */
public record FieldValue(Kind kind, double key, int nanos, BytesRef text)
    implements Comparable<FieldValue> {
  private static final int LONGEST_NUMBER = 64;
  private static final int EXACT_DIGITS = 15;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,9})?");

  public enum Kind {
    NUMBER,
    TIME,
    TEXT;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static FieldValue of(BytesRef text) {
    byte first = text.length == 0 || text.length > LONGEST_NUMBER ? 0 : text.bytes[text.offset];
    if ((first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.') {
      Instant time = IsoTimes.parse(text);
      if (time != null) {
        return ofTime(time, text);
      }
      double number = number(text);
      if (!Double.isNaN(number)) {
        return new FieldValue(Kind.NUMBER, number, 0, text);
      }
    }
    return text(text);
  }

  /** A time that was not written anywhere, such as the start of a day. */
  public static FieldValue of(Instant time) {
    return ofTime(time, new BytesRef());
  }

  public static FieldValue text(BytesRef text) {
    return new FieldValue(Kind.TEXT, 0, 0, text);
  }

  /** The same value with bytes of its own. */
  public FieldValue copy() {
    return new FieldValue(kind, key, nanos, BytesRef.deepCopyOf(text));
  }

  /** Whether it is a date with no time of day. */
  public boolean isDay() {
    return kind == Kind.TIME && text.length == IsoTimes.DATE_LENGTH;
  }

  @Override
  public int compareTo(FieldValue other) {
    if (kind != other.kind) {
      return kind.compareTo(other.kind);
    }
    if (key != other.key) {
      return key < other.key ? -1 : 1;
    }
    return switch (kind) {
      case TEXT -> text.compareTo(other.text);
      case TIME -> Integer.compare(nanos, other.nanos);
      // Large ids differ in digits that a double does not hold.
      case NUMBER ->
          text.bytesEquals(other.text)
              ? 0
              : new BigDecimal(text.utf8ToString())
                  .compareTo(new BigDecimal(other.text.utf8ToString()));
    };
  }

  private static FieldValue ofTime(Instant time, BytesRef text) {
    return new FieldValue(
        Kind.TIME,
        (double) time.toEpochMilli(),
        time.get(ChronoField.NANO_OF_SECOND) % 1_000_000,
        text);
  }

  /** Returns NaN if it is none. Most numbers are short runs of digits, which need no string. */
  private static double number(BytesRef text) {
    long whole = 0;
    int digits = 0;
    for (;
        digits < text.length
            && text.bytes[text.offset + digits] >= '0'
            && text.bytes[text.offset + digits] <= '9';
        digits++) {
      whole = 10 * whole + text.bytes[text.offset + digits] - '0';
    }
    if (digits == text.length && digits <= EXACT_DIGITS) {
      return (double) whole;
    }
    String spelling = text.utf8ToString();
    return NUMBER.matcher(spelling).matches() ? Double.parseDouble(spelling) : Double.NaN;
  }
}
