package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.PageLimit;
import io.termdex.api.Questions;
import io.termdex.api.SelectionParameters;
import io.termdex.api.TermParameters;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.job.JobHistory;
import io.termdex.query.TermListing.TermPage;
import io.termdex.query.TermLookup;
import io.termdex.query.TermLookup.Posting;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.postings.Match;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Words and their postings. */
@RestController
@Tag(name = "Terms")
class TermController {
  record LookupParameters(
      @Parameter(description = "Fields to show with each entry") @Nullable List<String> field,
      @Parameter(
              description =
                  "`exact` also compares the punctuation inside a word; `tokens` does not; `term` takes the word as `GET /terms` lists it, with no analysis")
          @Schema(defaultValue = "exact")
          Match match,
      @Parameter(description = "In the order of adding, or highest count first")
          @Schema(defaultValue = "index")
          TermLookup.Order sort,
      @Parameter(description = "Add every position of the word, counted from 0")
          @Schema(defaultValue = "false")
          boolean positions,
      @Parameter(description = "Add each document's first three matches in context")
          @Schema(defaultValue = "false")
          boolean snippets) {}

  record Lookup(
      @Schema(description = "The `index` that was asked for; several are joined by commas")
          String index,
      @Schema(description = "For several indexes, the sum of their generations") long generation,
      @Schema(description = "Jobs of this index that are yet to take effect") int pendingJobs,
      String word,
      @Schema(description = "What the analyzer made of the word") List<String> tokens,
      @Schema(
              description =
                  "What was compared. Only `folding`, and `standard` of version 2, know punctuation")
          Match match,
      long documentCount,
      long totalCount,
      List<Posting> postings,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  private final TermLookup lookup;
  private final SelectedNames names;
  private final Indexes indexes;
  private final JobHistory history;
  private final Admission admission;
  private final ObjectWriter json;
  private final Questions questions;
  private final Answers answers;

  TermController(
      TermLookup lookup,
      SelectedNames names,
      Indexes indexes,
      JobHistory history,
      Admission admission,
      JsonMapper mapper,
      Questions questions,
      Answers answers) {
    this.questions = questions;
    this.answers = answers;
    this.lookup = lookup;

    this.names = names;
    this.indexes = indexes;
    this.history = history;
    this.admission = admission;
    // Jackson would close the reply even after a failure, making a partial reply look complete.
    this.json =
        mapper
            .writerFor(Lookup.class)
            .withoutFeatures(
                StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM);
  }

  @Operation(
      summary = "Look a word up",
      description =
          "The documents that hold a word, with exact counts. The word goes through the index's"
              + " analyzer; one of several tokens, such as `e-mail`, is counted as a phrase.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of postings; zeros if the word is not in the index",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = Lookup.class),
              examples =
                  @ExampleObject(
                      """
                      {"index": "default", "generation": 1, "pendingJobs": 0, "word": "MapReduce",
                       "tokens": ["mapreduce"], "match": "exact", "documentCount": 2, "totalCount": 3,
                       "postings": [{"document": "0.txt", "count": 1},
                                    {"document": "2.txt", "count": 2}],
                       "next": null}""")))
  @GetMapping("/terms/{word}")
  void lookUp(
      @Parameter(example = "MapReduce") @PathVariable String word,
      @ParameterObject LookupParameters wanted,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    Selection selection = parameters.selection(names, PageLimit.DEFAULT).showing(wanted.field);
    RequestMemory.Share memory =
        admission.lookup(
            selection.limit(),
            wanted.positions
                || wanted.snippets
                || wanted.sort == TermLookup.Order.COUNT
                || wanted.field != null
                || !selection.filters().isEmpty()
                || !selection.sources().isAll()
                || selection.indexes().isOpenEnded());
    // Read this before the postings. Then zero means that they include every accepted job.
    int pendingJobs = pendingJobs(selection.indexes());
    response.setContentType(APPLICATION_JSON_VALUE);
    lookup.lookUp(
        selection,
        new TermLookup.Request(word, wanted.match, wanted.sort, wanted.positions, wanted.snippets),
        found ->
            json.writeValue(
                response.getOutputStream(),
                memory.keep(
                    new Lookup(
                        selection.indexes().toString(),
                        found.generation(),
                        pendingJobs,
                        word,
                        found.tokens(),
                        found.match(),
                        found.totals().documents(),
                        found.totals().occurrences(),
                        found.postings(),
                        found.leftOut(),
                        found.next()))));
  }

  @Operation(
      summary = "List the dictionary, or count many words",
      description =
          "Every term that a document holds, with exact counts. With `word`, just those words, in the order asked.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of terms, or all of them as CSV",
      content = {
        @Content(
            mediaType = APPLICATION_JSON_VALUE,
            schema = @Schema(implementation = TermPage.class),
            examples =
                @ExampleObject(
                    """
                      {"terms": [{"term": "mapreduce", "documentCount": 3, "totalCount": 4}],
                       "next": null}""")),
        @Content(
            mediaType = CsvWriter.MEDIA_TYPE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("term,documentCount,totalCount\r\nmapreduce,3,4\r\n"))
      })
  @GetMapping("/terms")
  @Nullable ResponseEntity<Object> listTerms(
      @ParameterObject TermParameters wanted,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    return answers.send(questions.terms(wanted, parameters), response);
  }

  private int pendingJobs(IndexChoice choice) {
    int pending = 0;
    for (Index index : choice.leftIn(indexes)) {
      pending += history.pendingJobs(index.name());
    }
    return pending;
  }
}
