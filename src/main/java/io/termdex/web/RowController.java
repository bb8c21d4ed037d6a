package io.termdex.web;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.MatchingParameters;
import io.termdex.api.Questions;
import io.termdex.api.RowParameters;
import io.termdex.api.ScopeParameters;
import io.termdex.query.csv.CsvWriter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Documents as the rows of a table, in one stream. */
@RestController
@Tag(name = "Export")
class RowController {

  private final Questions questions;
  private final Answers answers;

  RowController(Questions questions, Answers answers) {
    this.questions = questions;
    this.answers = answers;
  }

  @Operation(
      summary = "Take documents out as rows",
      description =
          "`jsonl` gives a record with its own names, nesting and types, and any other document as"
              + " its fields and `text`. `csv` has a header and a column for each field. `text` has each document's text alone, and a record on one line. In `jsonl` and `csv` each row has"
              + " `_id`, and `_index` if several indexes were asked. A failure midway aborts the connection.")
  @ApiResponse(
      responseCode = "200",
      description = "All the rows",
      content = {
        @Content(
            mediaType = Questions.JSON_LINES,
            schema = @Schema(type = "string"),
            examples =
                @ExampleObject(
"""
{"_id":"a.jsonl#L1","level":"error","user":{"roles":["a","b"]},"bytes":512}
""")),
        @Content(
            mediaType = CsvWriter.MEDIA_TYPE,
            schema = @Schema(type = "string"),
            examples = @ExampleObject("_id,level,bytes\r\na.jsonl#L1,error,512\r\n")),
        @Content(mediaType = "text/plain", schema = @Schema(type = "string"))
      })
  @GetMapping("/rows")
  @Nullable ResponseEntity<Object> listRows(
      @ParameterObject RowParameters wanted,
      @ParameterObject MatchingParameters matching,
      @ParameterObject ScopeParameters scope,
      HttpServletResponse response)
      throws IOException {
    return answers.send(questions.rows(wanted, matching, scope), response);
  }
}
