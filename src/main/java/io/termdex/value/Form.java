package io.termdex.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** What a value was read as. That says what a {@link Reading}'s two numbers mean. */
public enum Form {
  /**
   * The number major × 10<sup>-minor</sup>, written just as {@link
   * java.math.BigDecimal#toPlainString} would write it. So its text need not be stored.
   */
  PLAIN_NUMBER(0, Kind.NUMBER),
  /** Such a number in any other spelling, such as {@code 007}, {@code 3e-120} or {@code $1,250}. */
  SPELLED_NUMBER(1, Kind.NUMBER),
  /** A number whose digits do not fit a long. {@link java.math.BigDecimal} can parse its text. */
  WIDE_NUMBER(2, Kind.NUMBER),
  /** Major seconds and minor nanoseconds after 1970 began in UTC. */
  MOMENT(3, Kind.TIME),
  /** A date with no time of day. It has no zone, and major is its start in UTC. */
  DAY(4, Kind.TIME),
  /** An IPv4 address with no port and no leading zeros. Major holds its 32 bits. */
  ADDRESS(5, Kind.TEXT),
  /** A number whose decimal mark is not known, such as {@code 1,250}. */
  UNDECIDED_NUMBER(6, Kind.TEXT),
  /** A time whose order of day and month, or whose year or zone, is not known. */
  UNDECIDED_TIME(7, Kind.TEXT),
  /** Other text with a digit. Among numbers or times, it is a value that cannot be read. */
  WITH_DIGIT(8, Kind.TEXT),
  /** Text with no digit, such as {@code N/A}. Among numbers or times, it is no value. */
  WORDS(9, Kind.TEXT);

  public static final List<Form> ALL = List.of(values());

  private final int code;
  private final Kind kind;

  Form(int code, Kind kind) {
    this.code = code;
    this.kind = kind;
  }

  /** The number that columns store for it, which is its place in {@link #ALL}. */
  public int code() {
    return code;
  }

  public Kind kind() {
    return kind;
  }

  /**
   * What such a value counts as when a field's type is decided. An undecided {@code 1,250} still
   * counts as a number.
   */
  public Kind type() {
    return switch (this) {
      case UNDECIDED_NUMBER -> Kind.NUMBER;
      case UNDECIDED_TIME -> Kind.TIME;
      default -> kind;
    };
  }

  /** Whether a reading's major and minor mean anything. */
  public boolean hasIntegers() {
    return this == ADDRESS || (kind != Kind.TEXT && this != WIDE_NUMBER);
  }

  /** Whether {@link #print} gives a value of this form back as it was written. */
  public boolean isPrintable() {
    return this == PLAIN_NUMBER || this == ADDRESS;
  }

  public BytesRef print(long major, int minor) {
    String text;
    if (this == ADDRESS) {
      text =
          (major >>> 24)
              + "."
              + (major >>> 16 & 255)
              + "."
              + (major >>> 8 & 255)
              + "."
              + (major & 255);
    } else {
      text = minor == 0 ? Long.toString(major) : BigDecimal.valueOf(major, minor).toPlainString();
    }
    return new BytesRef(text.getBytes(UTF_8));
  }
}
