package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;
import static org.springframework.http.MediaType.TEXT_PLAIN_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.IndexParameter;
import io.termdex.api.MatchParameters;
import io.termdex.api.MatchingParameters;
import io.termdex.api.PageLimit;
import io.termdex.api.Questions;
import io.termdex.api.SelectionParameters;
import io.termdex.query.MatchListing;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Every occurrence of a word or a query. */
@RestController
@Tag(name = "Search")
class MatchController {

  private final MatchListing matches;
  private final SelectedNames names;
  private final Admission admission;
  private final Questions questions;
  private final Answers answers;

  MatchController(
      MatchListing matches,
      SelectedNames names,
      Admission admission,
      Questions questions,
      Answers answers) {
    this.questions = questions;
    this.answers = answers;
    this.matches = matches;
    this.names = names;
    this.admission = admission;
  }

  @Operation(
      summary = "List every match with its line",
      description =
          "In index order, or by `sortBy`. `before`, `match` and `after` make up the whole line, unless `cut` is true, as it may be under `width`. A record's line leaves out its empty values, so take records out with `GET /rows`.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of matches, or all their lines as text",
      content = {
        @Content(
            mediaType = APPLICATION_JSON_VALUE,
            schema = @Schema(implementation = MatchListing.MatchPage.class),
            examples =
                @ExampleObject(
"""
{"generation": 1, "matches": [{"document": "0.txt", "source": "0.txt", "line": 1, "before": "", "match": "MapReduce", "after": " is simple", "cut": false}], "next": null}""")),
        @Content(
            mediaType = TEXT_PLAIN_VALUE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("0.txt:1:MapReduce is simple\n"))
      })
  @GetMapping("/matches")
  @Nullable ResponseEntity<Object> listMatches(
      @ParameterObject MatchParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    return answers.send(questions.matches(wanted, matching, parameters), response);
  }

  @Operation(
      summary = "Read a part of a document",
      description =
          "One line and those around it, also where each line of the file is a document. With `word` or `q`, a line that has matches also has `parts`: plain text and matches by turns. `previousMatch` and `nextMatch` are the nearest other lines of the document on which one starts.")
  @ApiResponse(
      responseCode = "200",
      description = "The lines",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = MatchListing.LinePage.class),
              examples =
                  @ExampleObject(
"""
{"source": "0.txt", "lines": [{"document": "0.txt", "line": 1, "text": "MapReduce is simple", "cut": false}], "previousMatch": null, "nextMatch": null}""")))
  @GetMapping("/documents/lines")
  MatchListing.LinePage readLines(
      @Parameter(description = "The document's id", example = "0.txt") @RequestParam String id,
      @Parameter(description = "Which of its lines, if it has several")
          @RequestParam(defaultValue = "1")
          long line,
      @Parameter(description = "How many lines to add on each side, up to 100")
          @RequestParam(defaultValue = "20")
          int context,
      @Parameter(description = "A word to mark, as in a lookup") @RequestParam(required = false)
          @Nullable String word,
      @Parameter(description = "Or a query whose words to mark") @RequestParam(required = false)
          @Nullable String q,
      @ParameterObject MatchingParameters matching,
      @ParameterObject IndexParameter index)
      throws IOException {
    var request = new MatchListing.LineRequest(line, context, word, q, matching.options());
    return admission
        .query(PageLimit.BULKY_REPLY)
        .keep(matches.lines(index.choice(), names.of(List.of(id)), request));
  }
}
