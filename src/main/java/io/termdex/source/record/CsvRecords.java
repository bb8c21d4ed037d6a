package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.text.Lines;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of CSV or TSV as records.
 *
 * @param usualDelimiter the one that the file's name suggests
 * @param hasHiveNulls whether a cell of {@code \N} is an empty one
 */
public record CsvRecords(
    char usualDelimiter,
    boolean hasHeader,
    boolean hasHiveNulls,
    Origin origin,
    ReadOptions options) {

  /** A place in the file at which a row starts, after so many lines of the slice. */
  public record RowStart(long offset, long linesBefore) {}

  /**
   * What came of reading a slice.
   *
   * @param unsettled the first row that more text could change, or the file's end; null if that
   *     lies in another slice
   * @param decisions as {@link #decisionsOn} gives them
   */
  public record SliceResult(long lines, @Nullable RowStart unsettled, String decisions) {}

  /** Reads the whole file, and returns how many lines it has. */
  public long read(Lines lines, DocumentSink sink) throws IOException {
    return passFromTop(lines, sink).readUpTo(Long.MAX_VALUE);
  }

  /**
   * Reads the rows of one slice. Every slice looks at the file's first lines, and so finds the same
   * delimiter, header and readers of values.
   *
   * @param progress wraps the bytes that count as this slice's
   */
  public SliceResult readSlice(
      SharedText text,
      FileSlice slice,
      Lines lines,
      ReadLimits limits,
      UnaryOperator<InputStream> progress,
      DocumentSink sink)
      throws IOException {
    long start = Math.max(slice.start(), text.start());
    long end = text.end();
    CsvLayout layout = null;
    if (slice.length() < text.end()) {
      lines.over(text.whole(), UTF_8, limits.recordBytes());
      layout = layoutOf(CsvLayout.firstLines(lines));
      lines.shrink();
      var cuts = new CsvCuts(text, layout, limits);
      OptionalLong found =
          slice.opensReading() ? OptionalLong.of(start) : cuts.rowAfter(slice.start(), slice.end());
      if (found.isEmpty()) {
        return new SliceResult(0, null, "");
      }
      start = found.getAsLong();
      end = cuts.rowAfter(slice.end(), text.end()).orElseThrow();
    }
    // What a stray quote in the last rows means may depend on the text after them.
    lines.over(
        new SequenceInputStream(
            progress.apply(text.range(start, end)), text.range(end, text.end())),
        UTF_8,
        limits.recordBytes());
    CsvPass pass =
        layout == null || slice.start() == 0
            ? passFromTop(lines, sink)
            : CsvPass.belowHeader(layout, lines, tableOf(layout, sink));
    long count = pass.readUpTo(end - start);
    RowStart unsettled = pass.unsettled(text, start);
    if (unsettled == null && slice.opensReading() && slice.endsReading()) {
      unsettled = new RowStart(slice.start(), 0);
    }
    return new SliceResult(count, unsettled, decisions(pass.layout(), pass.columns()));
  }

  /**
   * Describes all that the file's first lines decide. Returns null if one of them is so long that
   * only a mapper has the memory for it.
   */
  public @Nullable String decisionsOn(SharedText text) throws IOException {
    var lines = new Lines();
    lines.over(text.whole(), UTF_8, TableRecords.FIRST_BYTES);
    try {
      List<CsvRows.Line> first = CsvLayout.firstLines(lines);
      if (first.stream().anyMatch(line -> line.fault() != null && line.text().length == 0)) {
        return null;
      }
      CsvLayout layout = layoutOf(first);
      return decisions(layout, TableColumns.of(layout.header(), readerOf(layout), options));
    } finally {
      lines.shrink();
    }
  }

  private String decisions(CsvLayout layout, TableColumns columns) {
    TableHeader header = layout.header();
    Skip doubt = doubtOf(layout);
    return List.of(
            layout.delimiter(),
            header.row().number(),
            header.exists() ? header.row().cells() : "no header",
            doubt == null ? "" : doubt.code(),
            columns)
        .toString();
  }

  private @Nullable Skip doubtOf(CsvLayout layout) {
    return layout.doubt() != null
        ? layout.doubt().toSkip(origin, layout.header().row().number())
        : layout.header().doubt(origin);
  }

  private CsvPass passFromTop(Lines lines, DocumentSink sink) throws IOException {
    CsvLayout layout = layoutOf(CsvLayout.firstLines(lines));
    TableRecords table = tableOf(layout, sink);
    Skip doubt = doubtOf(layout);
    if (doubt != null) {
      sink.skip(doubt);
    }
    return CsvPass.fromTop(layout, lines, table);
  }

  private CsvLayout layoutOf(List<CsvRows.Line> firstLines) throws IOException {
    return CsvLayout.find(firstLines, usualDelimiter, hasHeader, options);
  }

  private TableRecords tableOf(CsvLayout layout, DocumentSink sink) throws IOException {
    return new TableRecords(layout.header(), readerOf(layout), hasHiveNulls, origin, options, sink);
  }

  /** Spreadsheets write semicolons where the decimal mark is a comma, so 1.250 may well be 1250. */
  private ValueReader readerOf(CsvLayout layout) {
    ValueReader reader = options.valueReader();
    return layout.delimiter() == ';' ? reader.doubtingPoints() : reader;
  }
}
