package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.text.Lines;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * Reads a file of CSV or TSV as records.
 *
 * @param usualDelimiter the one that the file's name suggests
 */
public record CsvRecords(
    char usualDelimiter, boolean hasHeader, Origin origin, ReadOptions options, DocumentSink sink) {

  /** Reads the whole file, and returns how many lines it has. */
  public long read(Lines lines) throws IOException {
    return readFromTop(lines, Long.MAX_VALUE);
  }

  /**
   * Reads the rows of one slice, and returns how many lines they take. Every slice looks at the
   * file's first lines, and so finds the same delimiter, header and readers of values.
   *
   * @param progress wraps the bytes that count as this slice's
   */
  public long readSlice(
      SharedText text,
      FileSlice slice,
      Lines lines,
      ReadLimits limits,
      UnaryOperator<InputStream> progress)
      throws IOException {
    if (slice.length() == text.end()) {
      lines.over(progress.apply(text.whole()), UTF_8, limits.recordBytes());
      return read(lines);
    }
    lines.over(text.whole(), UTF_8, limits.recordBytes());
    CsvLayout layout = layoutOf(lines);
    lines.shrink();
    var cuts = new CsvCuts(text, layout, limits);
    boolean isFirst = slice.start() == 0;
    OptionalLong found =
        isFirst ? OptionalLong.of(text.start()) : cuts.rowAfter(slice.start(), slice.end());
    if (found.isEmpty()) {
      return 0;
    }
    long start = found.getAsLong();
    long end = cuts.rowAfter(slice.end(), text.end()).orElseThrow();
    // What a stray quote in the last rows means may depend on the text after them.
    lines.over(
        new SequenceInputStream(
            progress.apply(text.range(start, end)), text.range(end, text.end())),
        UTF_8,
        limits.recordBytes());
    if (isFirst) {
      return readFromTop(lines, end - start);
    }
    return readRows(layout.rows(List.of(), lines), lines, 0, end - start, tableOf(layout));
  }

  private long readFromTop(Lines lines, long endOffset) throws IOException {
    CsvLayout layout = layoutOf(lines);
    TableRecords table = tableOf(layout);
    if (layout.doubt() != null) {
      sink.skip(layout.doubt().toSkip(origin, layout.header().row().number()));
    } else {
      layout.header().reportDoubt(origin, sink);
    }
    return readRows(
        layout.rows(layout.lines(), lines), lines, layout.header().firstNumber(), endOffset, table);
  }

  private CsvLayout layoutOf(Lines lines) throws IOException {
    return CsvLayout.find(CsvLayout.firstLines(lines), usualDelimiter, hasHeader, options);
  }

  private TableRecords tableOf(CsvLayout layout) throws IOException {
    ValueReader reader = options.valueReader();
    // Spreadsheets write semicolons where the decimal mark is a comma, so 1.250 may well be 1250.
    return new TableRecords(
        layout.header(),
        layout.delimiter() == ';' ? reader.doubtingPoints() : reader,
        origin,
        options,
        sink);
  }

  /** Adds the rows from this line on that start before the offset, and counts their lines. */
  private static long readRows(
      CsvRows rows, Lines lines, long firstLine, long endOffset, TableRecords table)
      throws IOException {
    boolean hasRow = rows.next();
    for (; hasRow && rows.offset() < endOffset; hasRow = rows.next()) {
      if (rows.number() >= firstLine) {
        table.add(rows.number(), rows.cells(), rows.fault());
      }
    }
    long lineCount = hasRow ? rows.number() - 1 : lines.number();
    while (table.holdsRow() && hasRow && rows.isEmpty()) {
      hasRow = rows.next();
    }
    if (hasRow) {
      table.addHeldRow();
    }
    table.finish();
    return lineCount;
  }
}
