package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.CountParameters;
import io.termdex.api.MatchingParameters;
import io.termdex.api.PageLimit;
import io.termdex.api.Questions;
import io.termdex.api.SelectionParameters;
import io.termdex.query.FieldCounts;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Documents' fields, and counts by their values. */
@RestController
@Tag(name = "Fields")
class FieldController {

  private final FieldCounts counts;
  private final SelectedNames names;
  private final Admission admission;
  private final Questions questions;
  private final Answers answers;

  FieldController(
      FieldCounts counts,
      SelectedNames names,
      Admission admission,
      Questions questions,
      Answers answers) {
    this.questions = questions;
    this.answers = answers;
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
  @Nullable ResponseEntity<Object> countByField(
      @ParameterObject CountParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    return answers.send(questions.counts(wanted, matching, parameters), response);
  }
}
