package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.query.Search;
import io.termdex.query.Search.Hits;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.request.MatchingParameters;
import io.termdex.web.request.SelectionParameters;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Ranked search. */
@RestController
@Tag(name = "Search")
class SearchController {
  private static final int DEFAULT_LIMIT = 10;

  record SearchParameters(
      @Parameter(description = "Fields to show with each entry") @Nullable List<String> field,
      @Parameter(
              description = "Order the hits by this field and not by score; `-time` is descending")
          @Nullable String sortBy,
      @Parameter(description = "Add up to three matches in context to each hit")
          @Schema(defaultValue = "true")
          boolean snippets,
      @Parameter(description = "How much a word's repetitions add, from 0 to 1000")
          @Schema(defaultValue = "1.2")
          float k1,
      @Parameter(description = "How much a document's length weighs against it, from 0 to 1")
          @Schema(defaultValue = "0.75")
          float b) {}

  private final Search search;
  private final SelectedNames names;
  private final Admission admission;

  SearchController(Search search, SelectedNames names, Admission admission) {
    this.search = search;
    this.names = names;
    this.admission = admission;
  }

  @Operation(
      summary = "Search, ranked by BM25",
      description =
          "`q` takes words (any may match, or all with `operator=and`), `AND`, `OR`, `NOT`, parentheses, `\"phrases\"`,"
              + " `\"near words\"~3`, `+required`, `-excluded`, `&&`, `||`, `boost^2`, `prefix*`, `w?ld*card`, `/regex/` and `fuzzy~`. `parsed` is the query as it was understood. A word of several tokens, such as"
              + " `12:30`,  is a phrase. Conditions on fields are `level:error`, `status:!=200`, `bytes:[1 TO 9]`, `time:>now-15m` and `ip:10.0.1.0/24`. What is not understood is refused. `total` is exact.")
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
  Hits search(
      @Parameter(
              description = "The query. Without one, every document is a hit",
              example = "MapReduce AND simple")
          @RequestParam(required = false)
          @Nullable String q,
      @ParameterObject SearchParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject SelectionParameters parameters)
      throws IOException {
    Selection selection = parameters.selection(names, DEFAULT_LIMIT).showing(wanted.field);
    var request = new Search.Request(q, matching.options(), wanted.k1, wanted.b, wanted.sortBy);
    RequestMemory.Share memory = admission.query(selection.limit());
    return memory.keep(search.search(selection, request, wanted.snippets));
  }
}
