package io.termdex.source.log;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Lines;
import java.io.IOException;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** Makes a document of each line that starts an event, with the lines after it that start none. */
final class Events {
  /** An event that would pass this size goes on as another document with the same fields. */
  static final int MOST_BYTES = 1 << 20;

  private final FirstLines firstLines;
  private final FieldReaders readers;
  private final Origin origin;
  private final DocumentSink sink;

  private LineFields fields = new LineFields();
  private LineFields candidate = new LineFields();

  /** The lines of the document that is being gathered, with LF between them. */
  private final BytesRefBuilder text = new BytesRefBuilder();

  private long firstLine;
  private long lastLine;

  Events(FirstLines firstLines, FieldReaders readers, Origin origin, DocumentSink sink) {
    this.firstLines = firstLines;
    this.readers = readers;
    this.origin = origin;
    this.sink = sink;
  }

  /**
   * Returns the start of the last event whose first line has been written to its end. Any later
   * line may yet turn out to be a part of that event.
   */
  LineStart read(Lines lines) throws IOException {
    long offset = 0;
    long linesBefore = 0;
    while (lines.next()) {
      if (firstLines.startsEvent(lines, candidate)) {
        endDocument();
        LineFields spare = fields;
        fields = candidate;
        candidate = spare;
        if (lines.isEnded()) {
          offset = lines.offset();
          linesBefore = lines.number() - 1;
        }
      }
      take(lines);
    }
    endDocument();
    return new LineStart(offset, linesBefore);
  }

  private void take(Lines lines) throws IOException {
    UnreadableException fault = lines.fault();
    int length = lines.to() - lines.from();
    if (fault != null || length > MOST_BYTES) {
      takeAlone(lines, fault);
    } else if (length > 0) {
      if (text.length() > 0 && text.length() + lines.number() - lastLine + length > MOST_BYTES) {
        interrupt();
      }
      if (text.length() == 0) {
        firstLine = lines.number();
        lastLine = firstLine;
      }
      // Empty lines are kept only between others, where the lines' numbers depend on them.
      for (; lastLine < lines.number(); lastLine++) {
        text.append((byte) '\n');
      }
      text.append(lines.bytes(), lines.from(), length);
    }
  }

  /** Takes a line that is skipped, or too long to be copied. Its event goes on after it. */
  private void takeAlone(Lines lines, @Nullable UnreadableException fault) throws IOException {
    interrupt();
    if (fault == null) {
      fields.giveTo(sink, lines.bytes(), lines.from(), readers);
      sink.line(origin, lines.number(), lines.bytes(), lines.from(), lines.to());
    }
    fields.detach(lines.bytes(), lines.from());
    if (fault != null) {
      fields.removeUndecodable();
      sink.skip(fault.toSkip(origin, lines.number()));
    }
  }

  /** Ends a document in the middle of an event. */
  private void interrupt() throws IOException {
    if (text.length() > 0) {
      fields.detach(text.bytes(), 0);
      endDocument();
    }
  }

  private void endDocument() throws IOException {
    if (text.length() > 0) {
      fields.giveTo(sink, text.bytes(), 0, readers);
      if (lastLine == firstLine) {
        sink.line(origin, firstLine, text.bytes(), 0, text.length());
      } else {
        sink.lines(origin, firstLine, text.bytes(), 0, text.length());
      }
      text.clear();
    }
  }
}
