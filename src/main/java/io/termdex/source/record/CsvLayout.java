package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Bytes;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.CsvRows.Line;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a file of CSV is laid out, as its first lines show. Each delimiter is tried on them, and the
 * one that makes the best table is taken.
 *
 * @param lines the first lines, without Excel's {@code sep=}
 * @param doubt why another delimiter might be meant
 */
record CsvLayout(
    List<Line> lines, char delimiter, TableHeader header, @Nullable UnreadableException doubt) {

  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

  /** The last four are so common in text that they are never taken unasked. */
  private static final List<Character> SUGGESTED_DELIMITERS =
      List.of(',', ';', '\t', '|', ':', '^', '~', ' ');

  /** No line holds it, so it makes a table of one column. */
  private static final char NO_DELIMITER = '\n';

  /** Any delimiter gives a perfect table of one column, so such a table scores only half. */
  private static final double ONE_COLUMN_SCORE = 0.5;

  /**
   * Limits the cells by which a layout is judged. As strings, a MiB of very short cells would take
   * dozens of MiB.
   */
  private static final int FIRST_CELLS = 100_000;

  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\w])\"?[,; \t]*");
  private static final Pattern NUMBER_WITH_COMMA =
      Pattern.compile(
          "[^\\d,]{0,4}(\\d[\\d. ]{0,30},\\d+|\\d{1,3}(,\\d{3}){1,9}(\\.\\d+)?)[^\\d,]{0,5}");

  /** Reads the lines that decide the layout. Empty lines at the top do not count. */
  static List<Line> firstLines(Lines lines) throws IOException {
    List<Line> first = new ArrayList<>();
    long bytes = 0;
    while (TableRecords.wantsMore(first.size(), bytes) && lines.next()) {
      if (!first.isEmpty() || lines.from() < lines.to() || lines.fault() != null) {
        first.add(Line.of(lines));
        bytes += lines.to() - lines.from();
      }
    }
    return first;
  }

  /** {@code usual} is the delimiter that the file's name suggests. */
  static CsvLayout find(List<Line> lines, char usual, boolean hasHeader, ReadOptions options)
      throws IOException {
    Character stated = options.statedDelimiter();
    Matcher hint = EXCEL_HINT.matcher(lines.isEmpty() ? "" : textOf(lines.get(0)));
    if (hint.matches()) {
      char delimiter = stated != null ? stated : hint.group(1).charAt(0);
      return split(lines.subList(1, lines.size()), delimiter, hasHeader, options);
    }
    if (stated != null) {
      return split(lines, stated, hasHeader, options);
    }
    List<CsvLayout> tried = new ArrayList<>(List.of(split(lines, usual, hasHeader, options)));
    for (char other : DELIMITERS) {
      if (other != usual && lines.stream().anyMatch(line -> holds(line, other))) {
        tried.add(split(lines, other, hasHeader, options));
      }
    }
    // Among equals the first wins, and that is the usual one.
    tried.sort(Comparator.comparingDouble(CsvLayout::score).reversed());
    CsvLayout best = tried.get(0);
    if (best.score() < ONE_COLUMN_SCORE || best.header.mayBeBelowOneName()) {
      CsvLayout oneColumn = split(lines, NO_DELIMITER, hasHeader, options);
      if (best.delimiter == ','
          && best.header.mayBeBelowOneName()
          && oneColumn.hasCommasOnlyInNumbers()) {
        return oneColumn;
      }
      // In "red, round" the comma is more likely text than a delimiter.
      if (best.score() < ONE_COLUMN_SCORE
          || oneColumn.header.rowsOfData().stream()
              .anyMatch(row -> row.cell(0).contains(best.delimiter + " "))) {
        return oneColumn.doubting(best.delimiter);
      }
    }
    if (best.header.row().width() > 1) {
      return best.against(tried);
    }
    // Below a header that is sure to be one name, a comma is text.
    boolean isSure = options.headerLine() != null && best.header.row().cells().size() == 1;
    return (isSure ? split(lines, NO_DELIMITER, hasHeader, options) : best).asOneColumn();
  }

  private static CsvLayout split(
      List<Line> lines, char delimiter, boolean hasHeader, ReadOptions options) throws IOException {
    List<TableRow> rows = new CsvRows(lines, null, delimiter, 0).take(FIRST_CELLS);
    return new CsvLayout(lines, delimiter, TableHeader.find(rows, hasHeader, options), null);
  }

  /** Where the header starts in the text, or the first row if there is no header. */
  OptionalLong headerOffset() {
    return lines.stream()
        .filter(line -> line.number() == header.row().number())
        .mapToLong(Line::offset)
        .findFirst();
  }

  /** Steps through the rows of these lines, and then of the source. */
  CsvRows rows(List<Line> ahead, Lines source) {
    return new CsvRows(ahead, source, delimiter, header.row().cells().size());
  }

  private double score() {
    return (header.isNamed() ? 1 : 0)
        + (header.row().width() > 1 ? header.agreement() : ONE_COLUMN_SCORE);
  }

  /** Settles a tie between delimiters, or says that it is in doubt. */
  private CsvLayout against(List<CsvLayout> tried) {
    CsvLayout best = this;
    for (CsvLayout other : tried) {
      if (other.delimiter == delimiter
          || other.header.row().width() < 2
          || other.score() < score()) {
        continue;
      }
      if (delimiter == ',' && other.hasCommasOnlyInNumbers()) {
        return other;
      }
      if (delimiter != '\t' && !(other.delimiter == ',' && hasCommasOnlyInNumbers())) {
        best = other.delimiter == '\t' ? other.doubting(delimiter) : doubting(other.delimiter);
      }
    }
    return best;
  }

  private boolean hasCommasOnlyInNumbers() {
    return header.rowsOfData().stream()
        .flatMap(row -> row.cells().stream())
        .allMatch(cell -> cell.indexOf(',') < 0 || NUMBER_WITH_COMMA.matcher(cell).matches());
  }

  /**
   * Doubts a table of one column if some character, such as a colon, occurs equally often in its
   * header and in every row. That may be the real delimiter.
   */
  private CsvLayout asOneColumn() {
    if (!header.exists() || header.isNamed() || header.rowsOfData().isEmpty()) {
      return this;
    }
    for (char other : SUGGESTED_DELIMITERS) {
      int count = StringUtils.countMatches(header.row().cell(0), other);
      if (count >= (other == ' ' ? 2 : 1)
          && header.rowsOfData().stream()
              .allMatch(row -> StringUtils.countMatches(row.cell(0), other) == count)) {
        return doubting(other);
      }
    }
    return this;
  }

  private CsvLayout doubting(char other) {
    boolean isOneColumn = header.row().width() < 2;
    String detail =
        "The file was read %s, but its delimiter may be %s. Add it with delimiter=%s, or with delimiter=%s if it was read rightly."
            .formatted(
                isOneColumn ? "as one column" : "with the delimiter " + nameOf(delimiter),
                nameOf(other),
                nameOf(other),
                !isOneColumn ? nameOf(delimiter) : other == '\t' ? "pipe" : "tab");
    return new CsvLayout(
        lines, delimiter, header, new UnreadableException("unclear_delimiter", detail));
  }

  private static String nameOf(char delimiter) {
    return switch (delimiter) {
      case ',' -> "comma";
      case ';' -> "semicolon";
      case '\t' -> "tab";
      case '|' -> "pipe";
      case ' ' -> "space";
      default -> String.valueOf(delimiter);
    };
  }

  private static boolean holds(Line line, char ascii) {
    return Bytes.indexOf(line.text(), 0, line.text().length, (byte) ascii) < line.text().length;
  }

  private static String textOf(Line line) {
    return new String(line.text(), UTF_8);
  }
}
