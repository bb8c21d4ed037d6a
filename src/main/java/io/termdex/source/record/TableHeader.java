package io.termdex.source.record;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's header among its first rows, and says when the choice is in doubt. The rows above
 * the header are left out as titles, so that takes evidence or else a message.
 */
final class TableHeader {
  private static final int MAX_TITLE_ROWS = 30;
  private static final int ROWS_COMPARED = 200;
  private static final Pattern NUMBER_OR_TIME =
      Pattern.compile("[-+(]?\\p{Sc}?\\d[\\d.,:/ TZ+-]*+[%)\\p{Sc}]?");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)\\s*(|-|#?n/?a|nan|null|none|\\\\N)\\s*");
  private static final TableRow NO_ROW = new TableRow(0, List.of());

  private final List<TableRow> rows;
  private final ReadOptions options;
  private final boolean exists;

  /** The header's place among the rows, or that of the first row if the table has no header. */
  private final int index;

  private final boolean isNamed;

  private TableHeader(List<TableRow> rows, boolean exists, ReadOptions options) {
    this.rows = rows;
    this.options = options;
    this.exists = exists;
    Integer line = options.headerLine();
    int named = exists && line == null ? rowWithNames() : -1;
    isNamed = named >= 0;
    if (line != null) {
      index = (int) rows.stream().takeWhile(row -> row.number() < line).count();
    } else {
      index = !exists ? 0 : isNamed ? named : rowAfterTitles();
    }
  }

  /** None of the rows may be empty. */
  static TableHeader find(List<TableRow> firstRows, boolean exists, ReadOptions options) {
    return new TableHeader(firstRows, exists, options);
  }

  boolean exists() {
    return exists;
  }

  /** The header, or the first row of a table that has none. In an empty table it has no cells. */
  TableRow row() {
    return index < rows.size() ? rows.get(index) : NO_ROW;
  }

  /** Whether the header holds the fields that were asked for, or else {@code id}. */
  boolean isNamed() {
    return isNamed;
  }

  /** The number of the first row that may be a record. */
  long firstNumber() {
    return row().number() + (exists ? 1 : 0);
  }

  List<TableRow> rowsOfData() {
    return rows.subList(Math.min(rows.size(), exists ? index + 1 : 0), rows.size());
  }

  /**
   * How well the rows make a table, from 0 to 1: the share that have the header's number of cells.
   * Any other row counts half if it has several cells. If the header is unsure, the titles above it
   * count as rows that do not fit.
   */
  double agreement() {
    boolean isByColumns = !exists && !options.columns().isEmpty();
    int least =
        isByColumns ? options.columns().size() : exists ? row().width() : row().cells().size();
    int most = isByColumns ? least : row().cells().size();
    double fitting = 0;
    for (TableRow row : rows.subList(index, rows.size())) {
      fitting +=
          row.cells().size() >= least && row.width() <= most ? 1 : row.cells().size() > 1 ? 0.5 : 0;
    }
    return fitting / (isUnsure() ? rows.size() : rows.size() - index);
  }

  /** Whether the only title is one cell, and may as well be the header of one column. */
  boolean mayBeBelowOneName() {
    return index == 1 && rows.get(0).cells().size() == 1 && isUnsure();
  }

  /** Refuses a header that cannot be one. */
  void check() throws UnreadableException {
    Integer line = options.headerLine();
    if (line != null && !rows.isEmpty() && row().number() != line) {
      throw new UnreadableException(
          "no_header",
          "No row starts on line %d, or that is past the table's first %d lines. Check headerLine."
              .formatted(line, TableRecords.FIRST_ROWS));
    }
    UnreadableException fault = row().fault();
    if (exists && fault != null) {
      throw fault;
    }
    if (exists && isGuessed() && row().cell(0).matches("\\d+")) {
      throw new UnreadableException(
          "no_header",
          "Line "
              + row().number()
              + " starts with a number, so it seems to be no header."
              + remedy());
    }
  }

  /** If the header may be another row, or none, says so in a skip of the row in question. */
  void reportDoubt(Origin origin, DocumentSink sink) throws IOException {
    Skip doubt = doubt(origin);
    if (doubt != null) {
      sink.skip(doubt);
    }
  }

  @Nullable Skip doubt(Origin origin) {
    long line = row().number();
    if (!exists) {
      return isGuessed() && (standsOut(0) || row().cells().equals(options.columns())) && line > 0
          ? new Skip(
              origin,
              line,
              "unclear_header",
              "The line was read as a record, but it looks like a header." + remedy())
          : null;
    }
    if (isGuessed() && looksLikeData(index)) {
      return new Skip(
          origin,
          line,
          "no_header",
          "The line was read as the header, but it looks like data." + remedy());
    }
    if (isUnsure()) {
      long first = rows.get(0).number();
      return new Skip(
          origin,
          first,
          "unclear_header",
          "Line %d was read as the header, and what is above it was left out as a title. Add the file with headerLine=%d if that is right, with headerLine=%d if this line is the header, or with header=false."
              .formatted(line, line, first));
    }
    int later = isNamed || options.headerLine() != null ? -1 : laterHeader();
    return later < 0
        ? null
        : new Skip(
            origin,
            line,
            "unclear_header",
            "The line was read as the header and line %d as a record, but that looks like a header or a row of units. Add the file with headerLine=%d if it is a record, or else with headerLine=%d, and with columns=a,b,c for other names."
                .formatted(rows.get(later).number(), line, rows.get(later).number()));
  }

  private String remedy() {
    return " Add the file with header=false if the line is data, with header=true if it is the"
        + " header, or with headerLine set to the number of the header's line.";
  }

  private boolean isGuessed() {
    return !options.statesHeader() && !isNamed;
  }

  /** Whether rows above the header are left out, with nothing to show that they are titles. */
  private boolean isUnsure() {
    if (index == 0 || isNamed || options.headerLine() != null) {
      return false;
    }
    List<TableRow> above = rows.subList(0, index);
    if (above.stream().anyMatch(row -> row.width() == 0)) {
      return true; // A row whose cells cannot be told apart may be anything.
    }
    if (above.stream().allMatch(TableHeader::isTitleByForm)) {
      // A spreadsheet fills a title's row up with empty cells.
      boolean isFilledUp = above.stream().allMatch(row -> row.cells().size() >= row().width());
      return !(isFilledUp || isSetOff(index) || standsOut(index));
    }
    return !(isSetOff(index) && (standsOut(index) || !looksLikeData(index)));
  }

  /** One cell, a comment, or a label with its value, as in "Region:,North". */
  private static boolean isTitleByForm(TableRow row) {
    long filled = row.cells().stream().filter(cell -> !cell.isBlank()).count();
    return filled <= 1 || row.cell(0).startsWith("#") || (filled == 2 && row.cell(0).endsWith(":"));
  }

  private int rowWithNames() {
    List<String> names =
        options.namesFields() ? options.namedFields() : List.of(RecordBuilder.DEFAULT_ID_FIELD);
    int widestAbove = 0;
    for (int i = 0; i < candidates(); i++) {
      TableRow row = rows.get(i);
      // If a row above is as wide as this one, "id" is probably a value, such as the code for
      // Indonesian.
      if ((options.namesFields() || row.width() > widestAbove)
          && names.stream()
              .allMatch(name -> row.cells().stream().anyMatch(name::equalsIgnoreCase))) {
        return i;
      }
      widestAbove = Math.max(widestAbove, row.width());
    }
    return -1;
  }

  /**
   * Finds the first row that is not a title. A title fills at most half as many cells as most rows
   * do. It may fill more, if the first row to fill them all is plainly a header.
   */
  private int rowAfterTitles() {
    int usualWidth = usualWidth();
    int wide = firstRow(i -> 2 * rows.get(i).width() > usualWidth);
    int full = firstRow(i -> rows.get(i).width() >= usualWidth && !isLabelAboveTable(i));
    if (wide < 0 || full <= wide) {
      return Math.max(wide, 0);
    }
    boolean areTitles = rows.subList(0, full).stream().allMatch(TableHeader::isTitleByForm);
    boolean isPlain =
        areTitles
            ? standsOut(full) || (isSetOff(full) && !looksLikeData(full))
            : standsOut(full) && (isSetOff(full) || (full == wide + 1 && namesGroups(wide)));
    return isPlain ? full : wide;
  }

  /** Names that each span several columns, as in "Details,,Values,,", have empty cells between. */
  private boolean namesGroups(int i) {
    return rows.get(i).cells().subList(1, rows.get(i).width()).contains("");
  }

  /** In a table of two columns, "Region:,North" is as wide as the header. */
  private boolean isLabelAboveTable(int i) {
    return rows.get(i).width() > 1
        && rows.get(i).cell(0).endsWith(":")
        && !rows.get(i).cell(1).endsWith(":")
        && isTitleByForm(rows.get(i));
  }

  /**
   * The width of the rows that hold most of the cells. A width that only one row has does not
   * count.
   */
  private int usualWidth() {
    // A short table may have more titles than rows.
    List<TableRow> table = rows.stream().dropWhile(row -> row.width() == 1).toList();
    Map<Integer, Long> counts =
        (table.size() > 2 ? table : rows)
            .stream().collect(Collectors.groupingBy(TableRow::width, Collectors.counting()));
    return counts.keySet().stream()
        .max(
            Comparator.<Integer>comparingLong(width -> width * (counts.getOrDefault(width, 1L) - 1))
                .thenComparing(Comparator.naturalOrder()))
        .orElse(0);
  }

  /**
   * Finds a later row that looks like a header too, or returns -1. It has words above numbers, and
   * comes right after the header, as a row of units does, or after an empty row.
   */
  private int laterHeader() {
    return firstRow(
        i ->
            i > index
                && (i == index + 1 || isSetOff(i))
                && rows.get(i).width() > 1
                && !rows.get(i).cells().equals(row().cells())
                && standsOut(i));
  }

  private int candidates() {
    return Math.min(rows.size(), MAX_TITLE_ROWS + 1);
  }

  private int firstRow(IntPredicate test) {
    return IntStream.range(0, candidates()).filter(test).findFirst().orElse(-1);
  }

  /** Whether there is an empty row above this one, and none below it. */
  private boolean isSetOff(int i) {
    return i > 0 && followsGap(i) && (i + 1 == rows.size() || !followsGap(i + 1));
  }

  private boolean followsGap(int i) {
    TableRow above = rows.get(i - 1);
    int breaks =
        above.cells().stream().mapToInt(cell -> StringUtils.countMatches(cell, '\n')).sum();
    return rows.get(i).number() > above.number() + breaks + 1;
  }

  /** Whether the row has a word above a column of numbers or times, and does not look like data. */
  private boolean standsOut(int i) {
    return i < rows.size()
        && IntStream.range(0, rows.get(i).width()).anyMatch(column -> headsNumbers(i, column))
        && !looksLikeData(i);
  }

  private boolean headsNumbers(int i, int column) {
    String cell = rows.get(i).cell(column);
    if (NO_VALUE.matcher(cell).matches() || NUMBER_OR_TIME.matcher(cell).matches()) {
      return false;
    }
    List<String> values =
        below(i).map(row -> row.cell(column)).filter(NO_VALUE.asMatchPredicate().negate()).toList();
    long numbers = values.stream().filter(NUMBER_OR_TIME.asMatchPredicate()).count();
    return numbers > 0 && 10 * numbers >= 9L * values.size();
  }

  /**
   * Whether a cell of the row is a number or a time, or comes again in its column. Years do not
   * count, since columns are often named by them.
   */
  private boolean looksLikeData(int i) {
    if (i == rows.size()) {
      return false;
    }
    List<TableRow> below = below(i).toList();
    for (int at = 0; at < rows.get(i).width(); at++) {
      int column = at;
      String cell = rows.get(i).cell(column);
      if ((NUMBER_OR_TIME.matcher(cell).matches() && !YEAR.matcher(cell).matches())
          || (!cell.isBlank() && below.stream().anyMatch(row -> row.cell(column).equals(cell)))) {
        return true;
      }
    }
    return false;
  }

  /** The next rows, apart from copies of this one, since files that were joined repeat a header. */
  private Stream<TableRow> below(int i) {
    return rows.stream()
        .skip(i + 1L)
        .limit(ROWS_COMPARED)
        .filter(row -> !row.cells().equals(rows.get(i).cells()));
  }
}
