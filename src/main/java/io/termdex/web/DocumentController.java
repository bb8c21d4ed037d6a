package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;
import static org.springframework.http.MediaType.MULTIPART_FORM_DATA_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.AddParameters;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.AddOptions;
import io.termdex.job.IndexingService;
import io.termdex.job.view.JobView;
import io.termdex.source.fs.SelectedNames;
import io.termdex.storage.ScratchFolder;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.openapi.AnswersWithJob;
import io.termdex.web.request.DeleteParameters;
import io.termdex.web.request.JsonBody;
import io.termdex.web.request.MultipartBody;
import io.termdex.web.request.RequestLimits;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

/** Adding and deleting documents. */
@RestController
@RequestMapping(produces = APPLICATION_JSON_VALUE) // Refuses a wrong Accept before the write.
@Tag(name = "Documents")
class DocumentController {
  /** The two bodies are read as streams; these records only describe them. */
  private record UploadedFiles(
      @ArraySchema(
              arraySchema =
                  @Schema(
                      description = "Text, PDF, Office, archives… A file's name is its id",
                      requiredMode = Schema.RequiredMode.REQUIRED),
              schema = @Schema(type = "string", format = "binary"))
          List<String> files) {}

  record InlineDocument(String id, String text) {}

  @Schema(description = "Either `paths` or `documents`")
  private record PathsOrDocuments(
      @Nullable List<String> paths, @Nullable List<InlineDocument> documents) {}

  private record DryRun(long documentCount) {}

  private final IndexingService indexing;
  private final SelectedNames names;
  private final JobReplies replies;
  private final RequestLimits limits;
  private final Admission admission;
  private final ScratchFolder scratch;

  DocumentController(
      IndexingService indexing,
      SelectedNames names,
      JobReplies replies,
      RequestLimits limits,
      Admission admission,
      ScratchFolder scratch) {
    this.indexing = indexing;
    this.names = names;
    this.replies = replies;
    this.limits = limits;
    this.admission = admission;
    this.scratch = scratch;
  }

  @Operation(
      summary = "Add documents",
      description =
          "Upload files. A MapReduce job indexes them. An id that is there already is replaced."
              + " To name paths or to send text, use `POST /documents/json`.")
  @RequestBody(
      required = true,
      content =
          @Content(
              mediaType = MULTIPART_FORM_DATA_VALUE,
              schema = @Schema(implementation = UploadedFiles.class)))
  @AnswersWithJob
  @PostMapping(
      path = "/documents",
      consumes = {MULTIPART_FORM_DATA_VALUE, APPLICATION_JSON_VALUE})
  DeferredResult<ResponseEntity<JobView>> addDocuments(
      @RequestParam(defaultValue = "false") boolean wait,
      @ParameterObject AddParameters parameters,
      HttpServletRequest request)
      throws IOException {
    if (MediaType.APPLICATION_JSON.includes(MediaType.parseMediaType(request.getContentType()))) {
      return addJson(wait, parameters, request);
    }
    RequestMemory.Share memory = admission.upload();
    AddOptions options = parameters.options();
    return replies.to(indexing.upload(options, new MultipartBody(request, limits, memory)), wait);
  }

  /**
   * A generated client can send only one type of body to a route, so JSON has a route of its own
   * too.
   */
  @Operation(
      summary = "Add documents from paths or text",
      description =
          "Send text, or name files, folders and globs within `termdex.allowed-paths`. A MapReduce job"
              + " indexes them. An id that is there already is replaced. `POST /documents` takes the same JSON.")
  @RequestBody(
      required = true,
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = PathsOrDocuments.class),
              examples = {
                @ExampleObject(
                    name = "Text",
                    value =
                        "{\"documents\": [{\"id\": \"a\", \"text\": \"MapReduce is simple\"}]}"),
                @ExampleObject(name = "Paths", value = "{\"paths\": [\"hdfs://nn/logs/2026-*\"]}")
              }))
  @AnswersWithJob
  @PostMapping(path = "/documents/json", consumes = APPLICATION_JSON_VALUE)
  DeferredResult<ResponseEntity<JobView>> addJson(
      @RequestParam(defaultValue = "false") boolean wait,
      @ParameterObject AddParameters parameters,
      HttpServletRequest request)
      throws IOException {
    RequestMemory.Share memory = admission.upload();
    AddOptions options = parameters.options();
    try (var body = new JsonBody(request, limits, memory, scratch.path())) {
      JobView job =
          body.hasPaths()
              ? indexing.importPaths(
                  options,
                  body.paths(),
                  Boolean.TRUE.equals(parameters.hidden()),
                  Boolean.TRUE.equals(parameters.force()))
              : indexing.addInline(options, body);
      return replies.to(job, wait);
    }
  }

  /**
   * The OpenAPI description gives a job as the only type of reply. With a choice of two types, a
   * generated client would wrap every job that this route returns.
   */
  @Operation(
      summary = "Delete documents",
      description =
          "Deletes, as a job, each document that any `id`, `source`, `sourcePrefix` or `sourceGlob`"
              + " selects and that passes every `filter`. A delete that is sent twice removes nothing"
              + " more the second time. Try it first with `dryRun=true`.")
  @AnswersWithJob
  @DeleteMapping("/documents")
  Object deleteDocuments(
      @ParameterObject DeleteParameters parameters,
      @Parameter(
              description =
                  "Change nothing, and answer 200 with `{\"documentCount\": 12}` in place of a job."
                      + " In a generated client, read this reply raw")
          @RequestParam(defaultValue = "false")
          boolean dryRun,
      @RequestParam(defaultValue = "default") String index,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException {
    Selector selector = parameters.selector(names);
    admission.query(0);
    return dryRun
        ? new DryRun(indexing.countSelected(new IndexName(index), selector))
        : replies.to(indexing.delete(new IndexName(index), selector), wait);
  }
}
