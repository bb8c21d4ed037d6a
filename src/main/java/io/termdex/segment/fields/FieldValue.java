package io.termdex.segment.fields;

import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import org.apache.lucene.util.BytesRef;

/**
 * A value that stands alone, such as a bound or a key to sort by. Numbers sort before times, times
 * before addresses, and those before other text.
 *
 * @param text may be empty where the integers say all that matters
 */
public record FieldValue(Form form, long major, int minor, BytesRef text)
    implements Value, Comparable<FieldValue> {
  private static final BytesRef NO_TEXT = new BytesRef();

  /** Reads a text that belongs to no column, such as a bound. */
  public static FieldValue of(BytesRef text) {
    var reading = new Reading();
    ValueReader.PLAIN.read(text, reading);
    return new FieldValue(reading.form(), reading.major(), reading.minor(), text);
  }

  /** A number or a time, from its two integers alone. Its form must have them. */
  public static FieldValue of(Reading reading) {
    return new FieldValue(reading.form(), reading.major(), reading.minor(), NO_TEXT);
  }

  public static FieldValue of(Instant time) {
    return new FieldValue(Form.MOMENT, time.getEpochSecond(), time.getNano(), NO_TEXT);
  }

  public static FieldValue of(BigDecimal number) {
    return new FieldValue(Form.WIDE_NUMBER, 0, 0, new BytesRef(number.toString()));
  }

  /** Takes a text as text, whatever it could be read as. */
  public static FieldValue text(BytesRef text) {
    return new FieldValue(Form.WORDS, 0, 0, text);
  }

  /**
   * A key to compare a value by. The text, which is costly to read, is left out if the integers are
   * enough.
   */
  public static FieldValue keyOf(Value value) throws IOException {
    Form form = value.form();
    boolean needsText = !form.hasIntegers();
    return new FieldValue(form, value.major(), value.minor(), needsText ? value.text() : NO_TEXT);
  }

  public Kind kind() {
    return form.kind();
  }

  @Override
  public BigDecimal number() {
    return form == Form.WIDE_NUMBER
        ? new BigDecimal(text.utf8ToString())
        : BigDecimal.valueOf(major, minor);
  }

  /** The same value with bytes of its own. */
  public FieldValue copy() {
    return text.length == 0 ? this : new FieldValue(form, major, minor, BytesRef.deepCopyOf(text));
  }

  private int compareTexts(FieldValue other) {
    if (form == Form.ADDRESS && other.form == Form.ADDRESS) {
      return Long.compare(major, other.major);
    }
    return form == Form.ADDRESS ? -1 : other.form == Form.ADDRESS ? 1 : text.compareTo(other.text);
  }

  @Override
  public int compareTo(FieldValue other) {
    if (kind() != other.kind()) {
      return kind().compareTo(other.kind());
    }
    return switch (kind()) {
      case TEXT -> compareTexts(other);
      case TIME ->
          major != other.major
              ? Long.compare(major, other.major)
              : Integer.compare(minor, other.minor);
      case NUMBER ->
          form.hasIntegers() && other.form.hasIntegers() && minor == other.minor
              ? Long.compare(major, other.major)
              : number().compareTo(other.number());
    };
  }
}
