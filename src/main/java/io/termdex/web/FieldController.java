package io.termdex.web;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.query.FieldCounts;
import io.termdex.query.counts.CountRequest;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.request.MatchingParameters;
import io.termdex.web.request.PageLimit;
import io.termdex.web.request.SelectionParameters;
import io.termdex.web.request.TableFormat;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Documents' fields, and counts by their values. */
@RestController
@Tag(name = "Fields")
class FieldController {
  record CountParameters(
      @Parameter(
              description =
                  "Group times by `minute`, `hour`, `day`, `month` or `year`, or by a whole number of `s`, `m`, `h` or `d`, such as `5m`")
          @Nullable String interval,
      @Parameter(
              description =
                  "The zone whose clocks start the intervals, such as `Europe/Berlin`; UTC unless given")
          @Nullable String zone,
      @Parameter(description = "Also list the empty intervals between the first and the last")
          @Schema(defaultValue = "false")
          boolean empty,
      @Parameter(
              description =
                  "Statistics for each group: `min`, `max`, `sum`, `mean`, `distinct` or a percentile, and a field, such as `sum:bytes` or `p95:ms`")
          @Nullable List<String> stat,
      @Parameter(description = TableFormat.DESCRIPTION) @Schema(defaultValue = "json")
          TableFormat format,
      @Parameter(description = "Count only documents with this word, and its occurrences")
          @Nullable String word,
      @Parameter(description = "Count only documents that match this query") @Nullable String q) {}

  private final FieldCounts counts;
  private final SelectedNames names;
  private final Admission admission;

  FieldController(FieldCounts counts, SelectedNames names, Admission admission) {
    this.counts = counts;
    this.names = names;
    this.admission = admission;
  }

  @Operation(
      summary = "List fields",
      description = "In name order. `type` is what most of a field's values are.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of fields",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = FieldCounts.FieldPage.class),
              examples =
                  @ExampleObject(
"""
{"fields": [{"name": "file.name", "type": "text", "documentCount": 3}], "next": null}""")))
  @GetMapping("/fields")
  FieldCounts.FieldPage listFields(@ParameterObject SelectionParameters parameters)
      throws IOException {
    Selection selection = parameters.selection(names, PageLimit.DEFAULT);
    return admission.query(selection.limit()).keep(counts.fields(selection));
  }

  @Operation(
      summary = "Count documents by fields",
      description =
          "Exact counts and statistics, largest group first. With `interval` they are in the order of time."
              + " A group's `value` is a text, a list of texts for several fields, or null for none."
              + " Its `tokenCount` has the tokens of all its documents within the filters, whatever `word` or `q` is."
              + " Its `stats` are numbers, or times for a field of times, or null if it has no value.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of groups, or all of them as CSV",
      content = {
        @Content(
            mediaType = APPLICATION_JSON_VALUE,
            schema = @Schema(implementation = FieldCounts.GroupPage.class),
            examples =
                @ExampleObject(
"""
{"groups": [{"value": "2.txt", "documentCount": 1, "totalCount": 2, "tokenCount": 9}], "next": null}""")),
        @Content(
            mediaType = CsvWriter.MEDIA_TYPE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("file.name,documentCount,tokenCount\r\n2.txt,1,9\r\n"))
      })
  @GetMapping("/counts")
  @Nullable ResponseEntity<FieldCounts.GroupPage> countByField(
      @Parameter(
              description = "Up to three fields to group by. With none there is one group",
              example = "[\"file.name\"]")
          @RequestParam(required = false)
          @Nullable List<String> by,
      @ParameterObject CountParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    wanted.format.check(parameters);
    Selection selection = parameters.selection(names, PageLimit.DEFAULT);
    CountRequest table =
        CountRequest.parse(
            requireNonNullElse(by, List.of()),
            wanted.interval,
            wanted.zone,
            wanted.empty,
            requireNonNullElse(wanted.stat, List.of()));
    var request = new FieldCounts.Request(table, wanted.word, wanted.q, matching.options());
    if (wanted.format == TableFormat.JSON) {
      // Even a few values can be long.
      RequestMemory.Share memory =
          admission.query(Math.max(selection.limit(), PageLimit.BULKY_REPLY));
      return ResponseEntity.ok()
          .contentType(MediaType.APPLICATION_JSON)
          .body(memory.keep(counts.count(selection, request)));
    }
    admission.download();
    response.setContentType(CsvWriter.CONTENT_TYPE);
    counts.writeTable(selection, request, Downloads.into(response));
    return null;
  }
}
