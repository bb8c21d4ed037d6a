package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.query.FieldCounts;
import io.termdex.query.fields.Interval;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import io.termdex.web.request.MatchingParameters;
import io.termdex.web.request.PageLimit;
import io.termdex.web.request.SelectionParameters;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Documents' fields, and counts by their values. */
@RestController
@Tag(name = "Fields")
class FieldController {
  record CountParameters(
      @Parameter(description = "Group times by this length, in UTC") @Nullable Interval interval,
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
      summary = "Count documents by a field",
      description = "Exact counts, largest first. With `interval` they are in the order of time.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of groups",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = FieldCounts.GroupPage.class),
              examples =
                  @ExampleObject(
"""
{"groups": [{"value": "2.txt", "documentCount": 1, "totalCount": 2}], "next": null}""")))
  @GetMapping("/counts")
  FieldCounts.GroupPage countByField(
      @Parameter(description = "The field to group by", example = "file.name") @RequestParam
          String by,
      @ParameterObject CountParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject SelectionParameters parameters)
      throws IOException {
    Selection selection = parameters.selection(names, PageLimit.DEFAULT);
    var request =
        new FieldCounts.Request(by, wanted.interval, wanted.word, wanted.q, matching.options());
    // All groups are held, however few the page shows.
    return admission.query(PageLimit.BULKY_REPLY).keep(counts.count(selection, request));
  }
}
