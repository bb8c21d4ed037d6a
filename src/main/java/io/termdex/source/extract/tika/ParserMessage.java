package io.termdex.source.extract.tika;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A request or reply between a task and its parsing JVM, sent as one line. The file and its text
 * are passed as files in the JVM's folder.
 */
public record ParserMessage(Kind kind, List<String> values) {
  public static final String INPUT_FILE = "input";
  public static final String TEXT_FILE = "text";

  /** Sets messages apart from what the JVM itself prints. */
  private static final String PREFIX = "termdex ";

  /**
   * The requests, and from {@link #PART_SKIPPED} on the replies. Each comment lists the message's
   * values.
   */
  public enum Kind {
    /** The most characters of text to accept, and the file's extension. */
    EXTRACT,
    EXTRACT_MAIL,
    EXTRACT_HTML,
    EXTRACT_XML,
    EXTRACT_CUT_XML,
    /** The most bytes of rows to accept, and the decimal mark to write. */
    READ_SHEETS,
    DETECT_CHARSET,
    /** An attachment's code, detail and name. Another reply follows. */
    PART_SKIPPED,
    /**
     * The charset or the sheets' names if those were asked for, or else each field's name and
     * value. Also sent once at the start.
     */
    DONE,
    /** The code and the detail. */
    UNREADABLE,
    TOO_MUCH_TEXT,
    /** What is wrong with the machine. */
    FAULT
  }

  public static ParserMessage of(Kind kind, String... values) {
    return new ParserMessage(kind, List.of(values));
  }

  public static Optional<ParserMessage> parse(String line) {
    if (!line.startsWith(PREFIX)) {
      return Optional.empty();
    }
    String[] words = line.substring(PREFIX.length()).split(" ", -1);
    List<String> values =
        Arrays.stream(words).skip(1).map(word -> URLDecoder.decode(word, UTF_8)).toList();
    return Optional.of(new ParserMessage(Kind.valueOf(words[0]), values));
  }

  public String toLine() {
    var line = new StringBuilder(PREFIX).append(kind);
    values.forEach(value -> line.append(' ').append(URLEncoder.encode(value, UTF_8)));
    return line.append('\n').toString();
  }

  public String value(int index) {
    return values.get(index);
  }
}
