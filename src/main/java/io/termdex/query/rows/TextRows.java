package io.termdex.query.rows;

import io.termdex.analysis.LineCounter;
import io.termdex.query.csv.OutputBuffer;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes each document's text and a line ending. A record is one line, with tabs between its
 * values.
 */
final class TextRows implements RowFormat {
  private final Row row;
  private final OutputBuffer out;

  TextRows(Row row, OutputStream out) {
    this.row = row;
    this.out = new OutputBuffer(out, JsonOutput.BUFFER_BYTES);
  }

  @Override
  public void write() throws IOException {
    StoredText text = row.text();
    byte last = 0;
    for (long from = 0; from < text.length(); from += JsonOutput.BUFFER_BYTES) {
      byte[] part = text.bytes(from, Math.min(text.length(), from + JsonOutput.BUFFER_BYTES));
      if (row.isOneLine()) {
        LineCounter.endingsToTabs(part, 0, part.length);
      }
      out.put(part, 0, part.length);
      last = part[part.length - 1];
    }
    if (last != '\n') {
      out.put('\n');
    }
  }

  @Override
  public void drain() throws IOException {
    out.drain();
  }
}
