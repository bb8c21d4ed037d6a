package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.NeighbourParameters;
import io.termdex.api.Questions;
import io.termdex.api.SelectionParameters;
import io.termdex.query.NeighbourListing;
import io.termdex.query.csv.CsvWriter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The words beside a word or a phrase. */
@RestController
@Tag(name = "Terms")
class NeighbourController {
  private final Questions questions;
  private final Answers answers;

  NeighbourController(Questions questions, Answers answers) {
    this.questions = questions;
    this.answers = answers;
  }

  @Operation(
      summary = "Count what stands beside a word",
      description =
          "Exact counts of the terms that follow, precede or surround a word or a phrase, commonest first."
              + " A `text` is shorter, or empty, at the edge of a document or of a record's value."
              + " A `*` in it is a token that is not indexed, such as a stop word. The index must store text.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of neighbours, or all of them as CSV",
      content = {
        @Content(
            mediaType = APPLICATION_JSON_VALUE,
            schema = @Schema(implementation = NeighbourListing.NeighbourPage.class),
            examples =
                @ExampleObject(
"""
{"totalCount": 4, "neighbours": [{"text": "is", "count": 2}, {"text": "", "count": 1}, {"text": "bye", "count": 1}], "next": null}""")),
        @Content(
            mediaType = CsvWriter.MEDIA_TYPE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("text,count\r\nis,2\r\n"))
      })
  @GetMapping("/neighbours")
  @Nullable ResponseEntity<Object> countNeighbours(
      @ParameterObject NeighbourParameters wanted,
      @ParameterObject SelectionParameters parameters,
      HttpServletResponse response)
      throws IOException {
    return answers.send(questions.neighbours(wanted, parameters), response);
  }
}
