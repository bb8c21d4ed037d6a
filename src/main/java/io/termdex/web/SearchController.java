package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.MatchingParameters;
import io.termdex.api.Questions;
import io.termdex.api.SearchParameters;
import io.termdex.api.SelectionParameters;
import io.termdex.query.Search.Hits;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Ranked search. */
@RestController
@Tag(name = "Search")
class SearchController {

  private final Questions questions;
  private final Answers answers;

  SearchController(Questions questions, Answers answers) {
    this.questions = questions;
    this.answers = answers;
  }

  @Operation(
      summary = "Search, ranked by BM25",
      description =
          "`q` takes words (any may match, or all with `operator=and`), `AND`, `OR`, `NOT`, parentheses, `\"phrases\"`,"
              + " `\"near words\"~3`, `+required`, `-excluded`, `&&`, `||`, `boost^2`, `prefix*`, `w?ld*card`, `/regex/` and `fuzzy~`. `parsed` is the query as it was understood. A word of several tokens, such as"
              + " `12:30`, is a phrase. Conditions on fields are `level:error`, `status:!=200`, `bytes:[1 TO 9]`, `time:>now-15m` and `ip:10.0.1.0/24`. What is not understood is refused. `total` is exact.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of hits, best first",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = Hits.class),
              examples =
                  @ExampleObject(
                      """
                      {"generation": 1, "parsed": "MapReduce AND simple", "match": "exact", "total": 1,
                       "hits": [{"document": "0.txt", "score": 0.32, "snippets": [
                         {"before": "", "match": "MapReduce", "after": " is simple", "line": 1}]}],
                       "next": null}""")))
  @GetMapping("/search")
  @Nullable ResponseEntity<Object> search(
      @ParameterObject SearchParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    return answers.send(questions.search(wanted, matching, parameters), response);
  }
}
