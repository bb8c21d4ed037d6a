package io.termdex.web;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.query.RowListing;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.rows.RowsWriter;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import io.termdex.web.request.MatchingParameters;
import io.termdex.web.request.ScopeParameters;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Documents as the rows of a table, in one stream. */
@RestController
@Tag(name = "Export")
class RowController {
  private static final String JSON_LINES = "application/x-ndjson";

  record RowParameters(
      @Parameter(description = "Only documents with this word, as in a lookup")
          @Nullable String word,
      @Parameter(description = "Or only those that match this query, as in a search")
          @Nullable String q,
      @Parameter(description = "A field to order by; `-` before it reverses the order")
          @Nullable String sortBy,
      @Parameter(description = "Only these fields, as flat columns. `text` is the document's text")
          @Nullable List<String> field,
      @Parameter(description = "The most rows to give; all unless given") @Nullable Long limit,
      @Parameter(description = "The form to write") @Schema(defaultValue = "jsonl")
          RowsWriter.Format format) {}

  private final RowListing rows;
  private final SelectedNames names;
  private final Admission admission;

  RowController(RowListing rows, SelectedNames names, Admission admission) {
    this.rows = rows;
    this.names = names;
    this.admission = admission;
  }

  @Operation(
      summary = "Take documents out as rows",
      description =
          "`jsonl` gives a record with its own names, nesting and types, and any other document as"
              + " its fields and `text`. `csv` has a header and a column for each field. Each row has"
              + " `_id`, and `_index` if several indexes were asked. A failure midway aborts the connection.")
  @ApiResponse(
      responseCode = "200",
      description = "All the rows",
      content = {
        @Content(
            mediaType = JSON_LINES,
            schema = @Schema(type = "string"),
            examples =
                @ExampleObject(
"""
{"_id":"a.jsonl#L1","level":"error","user":{"roles":["a","b"]},"bytes":512}
""")),
        @Content(
            mediaType = CsvWriter.MEDIA_TYPE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("_id,level,bytes\r\na.jsonl#L1,error,512\r\n"))
      })
  @GetMapping("/rows")
  void listRows(
      @ParameterObject RowParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject ScopeParameters scope,
      HttpServletResponse response)
      throws IOException {
    Selection selection = scope.selection(names).showing(wanted.field);
    var request =
        new RowListing.Request(
            wanted.word,
            wanted.q,
            matching.options(),
            wanted.sortBy,
            Objects.requireNonNullElse(wanted.limit, Long.MAX_VALUE),
            wanted.format);
    admission.download();
    response.setContentType(
        wanted.format == RowsWriter.Format.CSV
            ? CsvWriter.CONTENT_TYPE
            : JSON_LINES + ";charset=UTF-8");
    rows.write(selection, request, Downloads.into(response));
  }
}
