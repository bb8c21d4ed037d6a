package io.termdex.value;

/**
 * What a value was read as. That says what a {@link Reading}'s two numbers mean. Columns store a
 * form by its ordinal, so the order must not change.
 */
public enum Form {
  /**
   * The number major × 10<sup>-minor</sup>, written just as {@link
   * java.math.BigDecimal#toPlainString} would write it. So its text need not be stored.
   */
  PLAIN_NUMBER(Kind.NUMBER),
  /** Such a number in any other spelling, such as {@code 007}, {@code 3e-120} or {@code $1,250}. */
  SPELLED_NUMBER(Kind.NUMBER),
  /** A number whose digits do not fit a long. {@link java.math.BigDecimal} can parse its text. */
  WIDE_NUMBER(Kind.NUMBER),
  /** Major seconds and minor nanoseconds after 1970 began in UTC. */
  MOMENT(Kind.TIME),
  /** A date with no time of day. It has no zone, and major is its start in UTC. */
  DAY(Kind.TIME),
  /** An IPv4 address with no port and no leading zeros. Major holds its 32 bits. */
  ADDRESS(Kind.TEXT),
  /** A number whose decimal mark is not known, such as {@code 1,250}. */
  UNDECIDED_NUMBER(Kind.TEXT),
  /** A time whose order of day and month, or whose year or zone, is not known. */
  UNDECIDED_TIME(Kind.TEXT),
  /** Other text with a digit. Among numbers or times, it is a value that cannot be read. */
  WITH_DIGIT(Kind.TEXT),
  /** Text with no digit, such as {@code N/A}. Among numbers or times, it is no value. */
  WORDS(Kind.TEXT);

  private final Kind kind;

  Form(Kind kind) {
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
