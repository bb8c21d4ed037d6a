package io.termdex.source.log;

import io.termdex.analysis.Bytes;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.text.Utf8Validator;
import io.termdex.value.TimeFinder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one event. A value is a range of the event's first line for as long as that is
 * possible, so that the index can point into the stored text. One instance serves line after line.
 */
final class LineFields {
  static final String TIME = "time";
  static final String LEVEL = "level";

  private String[] names = new String[16];
  private int[] starts = new int[16];
  private int[] ends = new int[16];

  /** Whether each value lies in {@link #copies}, and not in the line. */
  private boolean[] isCopy = new boolean[16];

  private final BytesRefBuilder copies = new BytesRefBuilder();
  private int count;
  private int lineStart;

  /** Forgets all values. The next ones are of a line that starts at this index of its array. */
  void begin(int lineStart) {
    this.lineStart = lineStart;
    clear();
  }

  void clear() {
    count = 0;
    copies.clear();
  }

  /** Replaces the values by those that the parser finds, and returns whether the line fits. */
  boolean tryParser(LineParser parser, byte[] line, int from, int to) {
    clear();
    return parser.parse(line, from, to, this) != LineParser.Fit.NONE;
  }

  /** Adds a range of the line, unless it is empty. */
  void add(String name, int from, int to) {
    if (from < to) {
      append(name, from - lineStart, to - lineStart, false);
    }
  }

  /** Adds a range of the line, unless it is the dash that servers write for no value. */
  void addUnlessDash(String name, byte[] line, int from, int to) {
    if (to - from != 1 || line[from] != '-') {
      add(name, from, to);
    }
  }

  /** Adds what stands between two quotation marks, with its backslashes resolved. */
  void addQuoted(String name, byte[] line, int from, int to) {
    if (Bytes.indexOf(line, from, to, (byte) '\\') == to) {
      add(name, from, to);
      return;
    }
    int start = copies.length();
    for (int at = from; at < to; at++) {
      int known = line[at] == '\\' && at + 1 < to ? "\"\\nrt".indexOf(line[at + 1]) : -1;
      copies.append(known < 0 ? line[at] : (byte) "\"\\\n\r\t".charAt(known));
      at += known < 0 ? 0 : 1;
    }
    append(name, start, copies.length(), true);
  }

  /** Gives a value a second name. */
  void addAgain(String name, int value) {
    append(name, starts[value], ends[value], isCopy[value]);
  }

  /**
   * Returns an ASCII key as a String. Lines mostly repeat their keys, so the previous line's String
   * is reused where it fits.
   */
  String nameOf(byte[] line, int from, int to) {
    String earlier = count < names.length ? names[count] : null;
    boolean isSame = earlier != null && earlier.length() == to - from;
    for (int at = from; isSame && at < to; at++) {
      isSame = names[count].charAt(at - from) == line[at];
    }
    return isSame ? names[count] : new String(line, from, to - from, StandardCharsets.ISO_8859_1);
  }

  int count() {
    return count;
  }

  boolean has(String name) {
    return indexOf(name) >= 0;
  }

  int indexOf(String name) {
    for (int value = 0; value < count; value++) {
      if (names[value].equals(name)) {
        return value;
      }
    }
    return -1;
  }

  /** The value of a field, or null. The line now starts at {@code from}. */
  @Nullable BytesRef valueOf(String name, byte[] line, int from) {
    int value = indexOf(name);
    if (value < 0) {
      return null;
    }
    int length = ends[value] - starts[value];
    return isCopy[value]
        ? new BytesRef(copies.bytes(), starts[value], length)
        : new BytesRef(line, from + starts[value], length);
  }

  /** Whether a value of the line that is being parsed is written as a date and a time of day. */
  boolean isTime(int value, byte[] line) {
    int end = lineStart + ends[value];
    return !isCopy[value] && TimeFinder.endOfTime(line, lineStart + starts[value], end) == end;
  }

  boolean hasWrittenTime(byte[] line) {
    return has(TIME) && isTime(indexOf(TIME), line);
  }

  /**
   * For a time that does not start with a full year or a month's name, the character after its
   * first number: the colon in {@code 09:00:00}, or the slash in {@code 02/12/26}. For any other
   * time, 0.
   */
  int markOfOpenTime(byte[] line) {
    int value = indexOf(TIME);
    if (value < 0 || isCopy[value]) {
      return 0;
    }
    int from = lineStart + starts[value];
    int to = lineStart + ends[value];
    int mark = Scan.afterDigits(line, from, Math.min(to, from + 2));
    boolean isOpen =
        mark > from && mark + 1 < to && !Scan.isDigit(line[mark]) && Scan.isDigit(line[mark + 1]);
    return isOpen ? line[mark] : 0;
  }

  private void removeIf(IntPredicate isUnwanted) {
    int kept = 0;
    for (int value = 0; value < count; value++) {
      if (!isUnwanted.test(value)) {
        names[kept] = names[value];
        starts[kept] = starts[value];
        ends[kept] = ends[value];
        isCopy[kept++] = isCopy[value];
      }
    }
    count = kept;
  }

  void remove(String name) {
    removeIf(value -> names[value].equals(name));
  }

  /**
   * Copies the values out of the line, which now starts at {@code from}, so that they outlive it.
   */
  void detach(byte[] line, int from) {
    for (int value = 0; value < count; value++) {
      if (!isCopy[value]) {
        int start = copies.length();
        copies.append(line, from + starts[value], ends[value] - starts[value]);
        starts[value] = start;
        ends[value] = copies.length();
        isCopy[value] = true;
      }
    }
  }

  /** Keeps what is sound of a line that could not be decoded. Call {@link #detach} first. */
  void removeUndecodable() {
    var validator = new Utf8Validator();
    removeIf(
        value ->
            !validator.advance(
                ByteBuffer.wrap(copies.bytes(), starts[value], ends[value] - starts[value]), true));
  }

  /** Gives the sink the values of the next document, whose text starts at {@code from}. */
  void giveTo(DocumentSink sink, byte[] text, int from, FieldReaders readers) {
    for (int value = 0; value < count; value++) {
      byte[] bytes = isCopy[value] ? copies.bytes() : text;
      int start = starts[value] + (isCopy[value] ? 0 : from);
      int end = start + ends[value] - starts[value];
      sink.field(
          names[value],
          bytes,
          start,
          end,
          isCopy[value] ? DocumentSink.NOT_IN_TEXT : starts[value],
          readers.readerFor(names[value], bytes, start, end));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs G1's write barrier.
  private void append(String name, int start, int end, boolean copy) {
    if (count == names.length) {
      names = Arrays.copyOf(names, 2 * count);
      starts = Arrays.copyOf(starts, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
      isCopy = Arrays.copyOf(isCopy, 2 * count);
    }
    if (names[count] != name) {
      names[count] = name;
    }
    starts[count] = start;
    ends[count] = end;
    isCopy[count++] = copy;
  }
}
