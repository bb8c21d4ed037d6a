package io.termdex.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.util.BytesRef;

/**
 * Reads the values of one column. It never changes, so the same text always gives the same {@link
 * Reading}, and threads can share it.
 */
public final class ValueReader {
  /** For values that come with no column and no option: each is read by itself. */
  public static final ValueReader PLAIN = new ValueReader();

  private static final int LONGEST_TYPED = 64;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,9})?");

  private ValueReader() {}

  /** The reader of values that come with no column. */
  public static ValueReader of(Conventions conventions) {
    return PLAIN;
  }

  /** The reader of a column that starts with these values. */
  public ValueReader forColumn(List<BytesRef> values) {
    return this;
  }

  /** The reader that suits a column with these values, when no option says how to read it. */
  public static ValueReader ofColumn(List<BytesRef> values) {
    return PLAIN;
  }

  /**
   * The currency or unit in the text of a value that was read as a number. Empty if it has none.
   */
  public static String unitOf(BytesRef number) {
    return "";
  }

  public void read(BytesRef text, Reading into) {
    if (text.length <= LONGEST_TYPED) {
      Instant time = IsoTimes.parse(text);
      if (time != null) {
        Form form = text.length == IsoTimes.DATE_LENGTH ? Form.DAY : Form.MOMENT;
        into.set(form, time.getEpochSecond(), time.getNano());
        return;
      }
      String spelling = text.utf8ToString();
      if (NUMBER.matcher(spelling).matches()) {
        var number = new BigDecimal(spelling);
        if (number.precision() > 18) {
          into.set(Form.WIDE_NUMBER);
        } else {
          boolean isPlain =
              Math.abs(number.scale()) < LONGEST_TYPED && number.toPlainString().equals(spelling);
          into.set(
              isPlain ? Form.PLAIN_NUMBER : Form.SPELLED_NUMBER,
              number.unscaledValue().longValue(),
              number.scale());
        }
        return;
      }
    }
    for (int at = text.offset; at < text.offset + text.length; at++) {
      if (text.bytes[at] >= '0' && text.bytes[at] <= '9') {
        into.set(Form.WITH_DIGIT);
        return;
      }
    }
    into.set(Form.WORDS);
  }
}
