package io.termdex.source.document;

import io.termdex.analysis.TokenScanner;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Receives documents in the order in which they are read. All text is valid UTF-8 with no
 * byte-order mark, apart from the {@link TokenScanner#VALUE_BREAK}s between values. Lines count
 * from 1 within the slice. The reader reuses its arrays, so a sink must copy what it keeps.
 */
public interface DocumentSink {
  /** The offset of a value that is no part of its document's text. */
  int NOT_IN_TEXT = -1;

  /**
   * Takes a file that is one document. Any exception from reading {@code text} must be passed on.
   */
  void file(Origin origin, InputStream text) throws IOException;

  /** Takes a line without its line ending. The sink drops a line that has no token. */
  void line(Origin origin, long line, byte[] text, int from, int to) throws IOException;

  /**
   * Takes a log's event of several lines, with LF between them, and the number of the first. The
   * sink drops one that has no token.
   */
  void lines(Origin origin, long firstLine, byte[] text, int from, int to) throws IOException;

  /**
   * Takes a record. If {@code id} is null, the record's id is made from the number of its first
   * line.
   */
  void record(Origin origin, long line, @Nullable String id, byte[] text) throws IOException;

  /**
   * Takes one value of a field of the document that is given next. A skip in between forgets it.
   *
   * @param textOffset where the value starts in that document's text, or {@link #NOT_IN_TEXT}
   * @param reader what tells whether the value is a number or a time
   */
  void field(String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader);

  /** Takes a value that describes the document, such as its title, and is no part of its text. */
  default void field(String name, byte[] utf8) {
    field(name, utf8, 0, utf8.length, NOT_IN_TEXT, ValueReader.PLAIN);
  }

  /** Takes a value of a hidden column, which holds a part of the next record's shape. */
  void hiddenValue(String column, byte[] utf8, int from, int to);

  /**
   * Takes the way in which the source is read, in words for users. A later call is more exact, as
   * when a compressed file turns out to be a log.
   */
  void readAs(String way);

  void skip(Skip skip) throws IOException;

  /** Reports progress through the slice, in bytes as they are stored rather than unpacked. */
  void advance(int bytes);

  /** Returns a mark to go back to if the next file turns out to be unreadable halfway through. */
  int mark();

  /** Discards the documents given since the mark, including a half-read one. Skips are kept. */
  void discardSince(int mark) throws IOException;
}
