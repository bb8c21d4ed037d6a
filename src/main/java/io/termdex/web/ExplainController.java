package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.RefusedException;
import io.termdex.analysis.AnalyzerName;
import io.termdex.explain.Explainer;
import io.termdex.explain.Explanation;
import io.termdex.explain.SmallInput;
import io.termdex.source.document.InlineDocument;
import io.termdex.storage.ScratchFolder;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.request.JsonBody;
import io.termdex.web.request.RequestLimits;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows the steps of the MapReduce job. */
@RestController
@Tag(name = "Jobs")
class ExplainController {
  /** The largest explanation takes about as much memory as a page of this many long entries. */
  private static final int RESERVED_ENTRIES = 256;

  /** The body is read as a stream; this record only describes it. */
  private record DocumentsToExplain(List<DocumentController.InlineDocument> documents) {}

  private final Explainer explainer;
  private final RequestLimits limits;
  private final Admission admission;
  private final ScratchFolder scratch;

  ExplainController(
      Explainer explainer, RequestLimits limits, Admission admission, ScratchFolder scratch) {
    this.explainer = explainer;
    this.limits = limits;
    this.admission = admission;
    this.scratch = scratch;
  }

  @Operation(
      summary = "Show a few documents' way through the MapReduce job",
      description =
          "Runs the real job, with a split for each document, and stores nothing. Shows what is mapped, combined, partitioned, shuffled and reduced. Takes at most "
              + SmallInput.MAX_DOCUMENTS
              + " documents, with "
              + SmallInput.MAX_TEXT_BYTES
              + " bytes of text in all. A read key is enough.")
  @RequestBody(
      required = true,
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = DocumentsToExplain.class),
              examples =
                  @ExampleObject(
                      """
                      {"documents": [
                        {"id": "0.txt", "text": "MapReduce is simple"},
                        {"id": "1.txt", "text": "MapReduce is powerfull is simple"},
                        {"id": "2.txt", "text": "Hello MapReduce bye MapReduce"}]}""")))
  @PostMapping(
      path = "/explain",
      consumes = APPLICATION_JSON_VALUE,
      produces = APPLICATION_JSON_VALUE)
  Explanation explain(
      @Parameter(description = "How text is split into terms")
          @RequestParam(defaultValue = "standard")
          AnalyzerName analyzer,
      @Parameter(description = "How many reducers there are: 1, 2, 4 or 8")
          @RequestParam(defaultValue = "2")
          int partitions,
      HttpServletRequest request)
      throws IOException {
    RequestMemory.Share memory = admission.query(RESERVED_ENTRIES);
    var input = new SmallInput();
    try (var body = new JsonBody(request, limits, memory, scratch.path())) {
      if (body.hasPaths()) {
        throw RefusedException.invalid(
            "invalid_json",
            "An explanation reads no paths. Send {\"documents\": [{\"id\": \"…\", \"text\": \"…\"}]}.");
      }
      for (InlineDocument document = body.next(); document != null; document = body.next()) {
        input.add(document);
      }
    }
    return memory.keep(explainer.explain(input, analyzer, partitions));
  }
}
