package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_OCTET_STREAM_VALUE;
import static org.springframework.http.MediaType.TEXT_PLAIN_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.ExportParameters;
import io.termdex.api.IndexParameter;
import io.termdex.api.Questions;
import io.termdex.export.Export;
import io.termdex.query.view.IndexChoice;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A whole index as one stream. */
@RestController
@Tag(name = "Export")
class ExportController {

  private final Questions questions;
  private final Answers answers;

  ExportController(Questions questions, Answers answers) {
    this.questions = questions;
    this.answers = answers;
  }

  @Operation(
      summary = "Export the whole index",
      description =
          "`text` is the classic listing, one line a term. `ciff` is the Common Index File Format,"
              + " which PISA, Terrier and Anserini exchange. A failure midway aborts the connection.")
  @ApiResponse(
      responseCode = "200",
      description = "The index",
      content = {
        @Content(
            mediaType = TEXT_PLAIN_VALUE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("is\t0.txt:1;1.txt:2;\nsimple\t0.txt:1;1.txt:1;\n")),
        @Content(
            mediaType = APPLICATION_OCTET_STREAM_VALUE,
            schema = @Schema(type = "string", format = "binary"))
      })
  @GetMapping("/export")
  @Nullable ResponseEntity<Object> export(
      @ParameterObject ExportParameters wanted,
      @ParameterObject IndexParameter index,
      HttpServletResponse response)
      throws IOException {
    if (wanted.format() == Export.Format.CIFF) {
      IndexChoice choice = index.choice();
      String name = (choice.isOpenEnded() ? "indexes" : choice) + ".ciff";
      response.setHeader(
          HttpHeaders.CONTENT_DISPOSITION,
          ContentDisposition.attachment().filename(name).build().toString());
    }
    return answers.send(questions.export(wanted, index), response);
  }
}
