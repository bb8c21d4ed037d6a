package io.termdex.api;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.analysis.AnalyzerName;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.AddOptions;
import io.termdex.source.document.ReadOptions;
import io.termdex.value.Conventions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The query of {@code POST /documents}. */
public record AddParameters(
    @Parameter(description = "The index to add to") @Schema(defaultValue = "default") String index,
    @Parameter(description = "For an index that this request creates; `standard` unless given")
        @Nullable AnalyzerName analyzer,
    @Parameter(description = "For an index that this request creates; `false` gives up snippets")
        @Nullable Boolean storeText,
    @Parameter(
            description =
                "What one document is; unless given, each file's type decides. An `event` is a log's line that has a time, with the lines after it that have none")
        ReadOptions.@Nullable Unit unit,
    @Parameter(description = "The encoding of text that is not UTF-8, such as `GBK`, or `auto`")
        @Nullable String charset,
    @Parameter(description = "Under `paths`, also read hidden names such as `_tmp` and `.staging`")
        @Nullable Boolean hidden,
    @Parameter(description = "Under `paths`, also read the files that are unchanged")
        @Nullable Boolean force,
    @Parameter(description = "Goes before each file name and each record's id")
        @Nullable String idPrefix,
    @Parameter(
            description =
                "The field that holds a record's id, or `none`. Unless given, `id` for uploads, and `none` for paths and for uploads that are named as logs")
        @Nullable String idField,
    @Parameter(description = "The fields that hold a record's text; all but the id unless given")
        @Nullable List<String> textField,
    @Parameter(
            description =
                "Whether a table has a header row; unless given, all have but `part-*` and `000000_0`")
        @Nullable Boolean header,
    @Parameter(description = "Names the columns of a table that has no header: `a,b,c`")
        @Nullable List<String> columns,
    @Parameter(
            description =
                "A regular expression (RE2) whose named groups are each line's fields. It implies `unit=event` if a group is named `time`, and otherwise `unit=line`")
        @Nullable String pattern,
    @Parameter(
            description =
                "What parts a table's cells: one character, or `tab`, `comma`, `semicolon`, `pipe`, `space` or `\\001`. Unless given, its first rows decide")
        @Nullable String delimiter,
    @Parameter(
            description =
                "The line that is a table's header, from 1. The lines above it are left out. Unless given, its first rows decide")
        @Nullable Integer headerLine,
    @Parameter(
            description =
                "Whether `02/12/2026` starts with its day or its month. Unless given, a column's first rows decide")
        Conventions.@Nullable DateOrder dateOrder,
    @Parameter(
            description =
                "The decimal mark of numbers such as `1,250`. Unless given, a column's first rows decide")
        Conventions.@Nullable DecimalMark decimal,
    @Parameter(
            description =
                "The zone of times that name none, such as `Europe/Berlin`; UTC unless given")
        @Nullable String zone,
    @Parameter(
            description =
                "The year of a file's first time that names none. Unless given, such times lie in the year before the file was modified or uploaded")
        @Nullable Integer year) {

  public AddOptions options() {
    return new AddOptions(
        new IndexName(index),
        analyzer,
        storeText,
        new ReadOptions(
            unit,
            charset,
            idField,
            requireNonNullElse(textField, List.of()),
            requireNonNullElse(idPrefix, ""),
            header,
            columns == null
                ? List.of()
                : Stream.of(String.join(",", columns).split(",", -1)).map(String::strip).toList(),
            pattern,
            delimiter,
            headerLine,
            new Conventions(dateOrder, decimal, zone, year)));
  }
}
