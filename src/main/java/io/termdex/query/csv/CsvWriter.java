package io.termdex.query.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * Writes a table as RFC 4180 has it, in UTF-8. A text that a spreadsheet would run as a formula
 * gets a {@code '} before it.
 *
 * <p>It is not closeable on purpose. Call {@link #finish} only after the last row, so that a
 * failure never ends the stream as if the table were whole.
 */
public final class CsvWriter {
  public static final String MEDIA_TYPE = "text/csv";
  public static final String CONTENT_TYPE = MEDIA_TYPE + ";charset=UTF-8";

  private static final int BUFFER_BYTES = 16 * 1024;

  private final OutputBuffer out;
  private final LongText longText = new LongText();

  private boolean rowHasCells;
  private boolean rowIsBlank = true;

  public CsvWriter(OutputStream out) {
    this.out = new OutputBuffer(out, BUFFER_BYTES);
  }

  /** Writes a whole row of texts, such as the header. */
  public void row(List<String> texts) throws IOException {
    for (String text : texts) {
      text(text);
    }
    endRow();
  }

  public void text(String text) throws IOException {
    byte[] utf8 = text.getBytes(UTF_8);
    text(utf8, 0, utf8.length);
  }

  public void text(BytesRef utf8) throws IOException {
    text(utf8.bytes, utf8.offset, utf8.length);
  }

  public void text(byte[] utf8, int offset, int length) throws IOException {
    empty();
    if (length == 0) {
      return;
    }
    rowIsBlank = false;
    int end = offset + length;
    boolean isQuoted = needsQuotes(utf8, offset, end);
    if (isQuoted) {
      out.put('"');
    }
    if (isFormula(utf8, offset, end)) {
      out.put('\'');
    }
    if (isQuoted) {
      putDoublingQuotes(utf8, offset, end);
      out.put('"');
    } else {
      out.put(utf8, offset, end);
    }
  }

  /** Starts a cell of any length, whose text is then written to {@link #longText}. */
  public void startLongText() throws IOException {
    empty();
    out.put('"');
    rowIsBlank = false;
    longText.isEmpty = true;
  }

  public OutputStream longText() {
    return longText;
  }

  public void endLongText() throws IOException {
    out.put('"');
  }

  public void number(long number) throws IOException {
    text(Long.toString(number));
  }

  /** Writes a number or a boolean as it is spelled. Not even {@code -Infinity} is a formula. */
  public void literal(BytesRef ascii) throws IOException {
    empty();
    rowIsBlank = false;
    out.put(ascii.bytes, ascii.offset, ascii.offset + ascii.length);
  }

  /** Writes a cell with no value. */
  public void empty() throws IOException {
    if (rowHasCells) {
      out.put(',');
      rowIsBlank = false;
    }
    rowHasCells = true;
  }

  public void endRow() throws IOException {
    if (rowIsBlank) {
      // Readers skip a blank line, which would lose a row whose only cell is empty.
      out.put('"');
      out.put('"');
    }
    out.put('\r');
    out.put('\n');
    rowHasCells = false;
    rowIsBlank = true;
  }

  /** Passes on the last rows. The stream stays open. */
  public void finish() throws IOException {
    out.drain();
  }

  private static boolean needsQuotes(byte[] utf8, int from, int end) {
    for (int at = from; at < end; at++) {
      byte b = utf8[at];
      if (b <= ',' && (b == ',' || b == '"' || b == '\n' || b == '\r')) {
        return true;
      }
    }
    return false;
  }

  /** A lone {@code -}, which logs write for no value, is text to a spreadsheet. */
  private static boolean isFormula(byte[] utf8, int from, int end) {
    return switch (utf8[from]) {
      case '=', '@', '\t', '\r', '\n' -> true;
      case '+', '-' -> end - from > 1 && !isNumber(utf8, from + 1, end);
      default -> false;
    };
  }

  /** Digits with their marks, and then an exponent or a percent sign at most. */
  private static boolean isNumber(byte[] utf8, int from, int end) {
    int at = from;
    boolean hasDigit = false;
    for (; at < end && (isDigit(utf8[at]) || utf8[at] == '.' || utf8[at] == ','); at++) {
      hasDigit |= isDigit(utf8[at]);
    }
    if (!hasDigit || at == end || (at == end - 1 && utf8[at] == '%')) {
      return hasDigit;
    }
    if ((utf8[at] != 'e' && utf8[at] != 'E') || ++at == end) {
      return false;
    }
    if (at < end - 1 && (utf8[at] == '+' || utf8[at] == '-')) {
      at++;
    }
    while (at < end && isDigit(utf8[at])) {
      at++;
    }
    return at == end;
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private void putDoublingQuotes(byte[] utf8, int start, int end) throws IOException {
    int from = start;
    for (int at = start; at < end; at++) {
      if (utf8[at] == '"') {
        // The next stretch starts at this quotation mark again, which doubles it.
        out.put(utf8, from, at + 1);
        from = at;
      }
    }
    out.put(utf8, from, end);
  }

  private final class LongText extends OutputStream {
    boolean isEmpty;

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] utf8, int offset, int length) throws IOException {
      if (isEmpty && length > 0 && isFormula(utf8, offset, offset + length)) {
        out.put('\'');
      }
      isEmpty &= length == 0;
      putDoublingQuotes(utf8, offset, offset + length);
    }
  }
}
