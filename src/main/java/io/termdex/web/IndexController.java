package io.termdex.web;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.Page;
import io.termdex.RefusedException;
import io.termdex.analysis.AnalyzerName;
import io.termdex.api.PageLimit;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.IndexSettings;
import io.termdex.index.manifest.Manifest;
import io.termdex.job.IndexingService;
import io.termdex.job.JobHistory;
import io.termdex.job.MirrorService;
import io.termdex.job.view.JobView;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.openapi.AnswersWithJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

/** Creating, describing, compacting and deleting indexes. */
@RestController
@Tag(name = "Indexes")
class IndexController {
  private static final String CURSOR_PREFIX = "from.";
  private static final String EXAMPLE =
      """
      {"name": "default", "analyzer": "standard", "analyzerVersion": 2, "storeText": true, "documentCount": 3,
       "tokenCount": 12, "bytes": 2048, "segmentCount": 1, "generation": 1, "pendingJobs": 0}""";

  record NewIndex(
      @Schema(defaultValue = "standard") @Nullable AnalyzerName analyzer,
      @Schema(description = "Snippets need it", defaultValue = "true")
          @Nullable Boolean storeText) {

    IndexSettings settings() {
      return new IndexSettings(
          requireNonNullElse(analyzer, IndexSettings.DEFAULTS.analyzer()),
          requireNonNullElse(storeText, IndexSettings.DEFAULTS.storeText()));
    }
  }

  record IndexView(
      String name,
      AnalyzerName analyzer,
      @Schema(description = "1 for an index that Termdex 1.0.0 created") int analyzerVersion,
      boolean storeText,
      long documentCount,
      long tokenCount,
      long bytes,
      int segmentCount,
      @Schema(description = "Goes up with each change") long generation,
      @Schema(description = "Jobs that are queued or running") int pendingJobs) {}

  record IndexPage(
      List<IndexView> indexes,
      @Schema(description = "The names of indexes that cannot be read. Ask for one to see why")
          List<String> unreadable,
      @Schema(description = "Whether this is a replica, which refuses writes") boolean readOnly,
      @Nullable String next) {}

  private final Indexes indexes;
  private final IndexingService indexing;
  private final MirrorService mirrors;
  private final JobHistory history;
  private final JobReplies replies;
  private final Admission admission;

  IndexController(
      Indexes indexes,
      IndexingService indexing,
      MirrorService mirrors,
      JobHistory history,
      JobReplies replies,
      Admission admission) {
    this.indexes = indexes;
    this.indexing = indexing;
    this.mirrors = mirrors;
    this.history = history;
    this.replies = replies;
    this.admission = admission;
  }

  @Operation(summary = "List indexes")
  @ApiResponse(
      responseCode = "200",
      description = "One page of indexes, in name order",
      content =
          @Content(
              schema = @Schema(implementation = IndexPage.class),
              examples =
                  @ExampleObject(
                      "{\"indexes\": ["
                          + EXAMPLE
                          + "], \"unreadable\": [], \"readOnly\": false, \"next\": null}")))
  @GetMapping("/indexes")
  IndexPage listIndexes(
      @RequestParam(defaultValue = "" + PageLimit.DEFAULT) int limit,
      @RequestParam(required = false) @Nullable String cursor) {
    int most = PageLimit.checked(limit);
    if (cursor != null && !cursor.startsWith(CURSOR_PREFIX)) {
      throw Page.badCursor();
    }
    RequestMemory.Share memory = admission.query(most);
    return memory.keep(page(most, cursor));
  }

  private IndexPage page(int most, @Nullable String cursor) {
    List<IndexView> views = new ArrayList<>();
    List<String> unreadable = new ArrayList<>();
    for (Index index : indexes.all()) {
      String place = CURSOR_PREFIX + index.name().value();
      if (views.size() + unreadable.size() == most) {
        return new IndexPage(views, unreadable, indexing.isReadOnly(), place);
      }
      try {
        if (cursor == null || place.compareTo(cursor) >= 0) {
          views.add(view(index));
        }
      } catch (IOException e) {
        unreadable.add(index.name().value());
      } catch (RefusedException deletedMeanwhile) {
        // The index was deleted while the list was being made.
      }
    }
    return new IndexPage(views, unreadable, indexing.isReadOnly(), null);
  }

  @Operation(summary = "See an index's settings and size")
  @ApiResponse(
      responseCode = "200",
      description = "The index",
      content =
          @Content(
              schema = @Schema(implementation = IndexView.class),
              examples = @ExampleObject(EXAMPLE)))
  @GetMapping("/indexes/{name}")
  IndexView getIndex(@Parameter(example = "default") @PathVariable String name) throws IOException {
    return view(indexes.get(new IndexName(name)));
  }

  @Operation(
      summary = "Create an index",
      description = "Settings never change: asking for others than an index has gets a 409.")
  @ApiResponse(
      responseCode = "201",
      description = "The new index",
      content =
          @Content(
              schema = @Schema(implementation = IndexView.class),
              examples = @ExampleObject(EXAMPLE)))
  @ApiResponse(responseCode = "200", description = "It was there already, with these settings")
  @PutMapping(
      path = "/indexes/{name}",
      consumes = APPLICATION_JSON_VALUE,
      produces = APPLICATION_JSON_VALUE)
  ResponseEntity<IndexView> createIndex(
      @Parameter(example = "papers") @PathVariable String name,
      @RequestBody(required = false) @Nullable NewIndex wanted)
      throws IOException {
    var index = new IndexName(name);
    boolean created =
        indexing.createIndex(index, wanted == null ? IndexSettings.DEFAULTS : wanted.settings());
    return ResponseEntity.status(created ? HttpStatus.CREATED : HttpStatus.OK)
        .body(view(indexes.get(index)));
  }

  @Operation(
      summary = "Delete an index",
      description = "Its unfinished jobs are cancelled, and its mirrors end.")
  @ApiResponse(responseCode = "204", description = "The index is gone")
  @DeleteMapping("/indexes/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteIndex(@Parameter(example = "papers") @PathVariable String name) throws IOException {
    indexing.deleteIndex(new IndexName(name));
    mirrors.endThoseOfDeletedIndexes();
  }

  @Operation(
      summary = "Merge an index's segments now",
      description = "As a job. Termdex also does this by itself, when it is due.")
  @AnswersWithJob
  @PostMapping(path = "/indexes/{name}/compact", produces = APPLICATION_JSON_VALUE)
  DeferredResult<ResponseEntity<JobView>> compactIndex(
      @Parameter(example = "default") @PathVariable String name,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException {
    return replies.to(indexing.compact(new IndexName(name)), wait);
  }

  private IndexView view(Index index) throws IOException {
    // Read this before the counts. Then zero means that the counts include every accepted job.
    int pendingJobs = history.pendingJobs(index.name());
    Manifest manifest = index.manifest();
    return new IndexView(
        index.name().value(),
        manifest.settings().analyzer(),
        manifest.settings().analyzerVersion(),
        manifest.settings().storeText(),
        manifest.documentCount(),
        manifest.tokenCount(),
        manifest.bytes(),
        manifest.segments().size(),
        manifest.generation(),
        pendingJobs);
  }
}
