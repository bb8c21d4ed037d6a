package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.Questions;
import io.termdex.api.ScopeParameters;
import io.termdex.api.TextLimits;
import io.termdex.api.WordListParameters;
import io.termdex.query.Overlap;
import io.termdex.query.TermListing.TermPage;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.overlap.OverlapText;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.request.RequestLimits;
import io.termdex.web.request.TextsBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Questions that bring more words or texts than a URL can hold. */
@RestController
@Tag(name = "Terms")
class OverlapController {
  /** The bodies are read as streams; these records only describe them. */
  private record WordsToCount(List<String> words) {}

  private record TextsToFind(
      List<OverlapText> texts,
      @Schema(description = "The fewest tokens in a row that count; 8 unless given")
          @Nullable Integer n) {}

  private final Questions questions;
  private final Answers answers;
  private final Admission admission;
  private final RequestLimits limits;

  OverlapController(
      Questions questions, Answers answers, Admission admission, RequestLimits limits) {
    this.questions = questions;
    this.answers = answers;
    this.admission = admission;
    this.limits = limits;
  }

  @Operation(
      summary = "Count a long list of words or phrases",
      description =
          "As `GET /terms?word=`, for up to " + TextLimits.MOST_TEXTS + ". A read key is enough.")
  @RequestBody(
      required = true,
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = WordsToCount.class),
              examples = @ExampleObject("{\"words\": [\"MapReduce\", \"is simple\"]}")))
  @ApiResponse(
      responseCode = "200",
      description = "The counts, in the order asked",
      content = {
        @Content(
            mediaType = APPLICATION_JSON_VALUE,
            schema = @Schema(implementation = TermPage.class)),
        @Content(mediaType = CsvWriter.MEDIA_TYPE, schema = @Schema(type = "string"))
      })
  @PostMapping(
      path = "/terms",
      consumes = APPLICATION_JSON_VALUE,
      produces = {APPLICATION_JSON_VALUE, CsvWriter.MEDIA_TYPE})
  @Nullable ResponseEntity<Object> countWords(
      @ParameterObject WordListParameters wanted,
      @ParameterObject ScopeParameters scope,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    RequestMemory.Share memory = admission.list();
    List<String> words = TextsBody.words(request, limits, memory);
    return answers.send(questions.words(words, wanted, scope), memory, response);
  }

  @Operation(
      summary = "Find how much of each text the index holds",
      description =
          "Counts each text's tokens that lie in a run of `n` which a document holds, and gives the longest such run. Takes up to "
              + TextLimits.MOST_TEXTS
              + " texts. A read key is enough.")
  @RequestBody(
      required = true,
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = TextsToFind.class),
              examples =
                  @ExampleObject(
                      """
                      {"texts": [{"id": "q1", "text": "MapReduce is simple, they say"}], "n": 3}""")))
  @ApiResponse(
      responseCode = "200",
      description = "An entry for each text, in the order asked",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = Overlap.Overlaps.class)))
  @PostMapping(
      path = "/overlap",
      consumes = APPLICATION_JSON_VALUE,
      produces = APPLICATION_JSON_VALUE)
  @Nullable ResponseEntity<Object> findOverlap(
      @ParameterObject ScopeParameters scope,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    RequestMemory.Share memory = admission.list();
    Overlap.Request texts = TextsBody.texts(request, limits, memory);
    return answers.send(questions.overlap(texts, scope), memory, response);
  }
}
