package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.AddOptions;
import io.termdex.job.MirrorService;
import io.termdex.job.mirror.Mirror;
import io.termdex.job.mirror.MirrorSettings;
import io.termdex.job.mirror.MirrorStore;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.value.Conventions;
import io.termdex.web.request.MirrorBody;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

/** Keeping an index equal to folders. */
@RestController
@RequestMapping(path = "/indexes/{name}/mirrors", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Mirrors")
class MirrorController {
  private static final String EXAMPLE =
"""
{"name": "app", "index": "logs", "paths": ["hdfs://prod/logs/app"], "every": "10m", "maxAge": "30d", "unit": "line", "hidden": false, \
"idPrefix": "", "textField": [], "columns": [], "state": "current", "lastPass": "2026-12-02T12:00:04Z", "lastGoodPass": "2026-12-02T12:00:04Z", \
"nextPass": "2026-12-02T12:10:04Z", "lastJob": "20261202-120001-000000", "skipped": [], "error": null}""";

  record MirrorView(
      String name,
      String index,
      List<String> paths,
      String every,
      @Nullable String maxAge,
      @Nullable String unit,
      @Nullable String charset,
      boolean hidden,
      String idPrefix,
      @Nullable String idField,
      List<String> textField,
      @Nullable Boolean header,
      List<String> columns,
      @Nullable String pattern,
      @Nullable String delimiter,
      @Nullable Integer headerLine,
      Conventions.@Nullable DateOrder dateOrder,
      Conventions.@Nullable DecimalMark decimal,
      @Nullable String zone,
      @Nullable Integer year,
      @Schema(
              description =
                  "`current` if the documents equal those of a fresh import, `incomplete` if some files cannot be read or no pass has ended, and `failing` if there is an `error`",
              allowableValues = {"current", "incomplete", "failing"})
          String state,
      @Schema(description = "When the last pass ended") @Nullable Instant lastPass,
      @Schema(description = "When the last pass ended that had no error and left no file stale")
          @Nullable Instant lastGoodPass,
      Instant nextPass,
      @Schema(description = "The job of the last pass that changed the index or failed")
          @Nullable String lastJob,
      @Schema(
              description =
                  "The first 20 of the files that cannot be read, and of the lines and entries that the last pass that read files left out")
          List<JobView.Skipped> skipped,
      JobView.@Nullable Failure error) {
    static MirrorView of(Mirror mirror) {
      MirrorSettings settings = mirror.settings();
      ReadOptions read = settings.options();
      Mirror.State state = mirror.state();
      return new MirrorView(
          mirror.name(),
          mirror.index().value(),
          settings.paths(),
          settings.every(),
          settings.maxAge(),
          read.unit() == null ? null : read.unit().name().toLowerCase(Locale.ROOT),
          read.charset(),
          settings.readsHidden(),
          read.idPrefix(),
          read.idField(),
          read.textFields(),
          read.header(),
          read.columns(),
          read.pattern(),
          read.delimiter(),
          read.headerLine(),
          read.conventions().dateOrder(),
          read.conventions().decimal(),
          read.conventions().zone(),
          read.conventions().year(),
          state.standing().name().toLowerCase(Locale.ROOT),
          state.lastPass(),
          state.lastGoodPass(),
          state.nextPass(),
          state.lastJob() == null ? null : state.lastJob().value(),
          state.firstSkips(),
          state.error());
    }
  }

  record MirrorList(
      List<MirrorView> mirrors,
      @Schema(description = "The names of mirrors whose records are damaged")
          List<String> unreadable) {}

  private final MirrorService mirrors;
  private final JobReplies replies;

  MirrorController(MirrorService mirrors, JobReplies replies) {
    this.mirrors = mirrors;
    this.replies = replies;
  }

  @Operation(
      summary = "Keep an index equal to folders",
      description =
          "Makes or changes a mirror, and its index if need be. A pass starts at once, and again after each `every`. It adds, replaces and removes in one commit.",
      requestBody =
          @io.swagger.v3.oas.annotations.parameters.RequestBody(
              content =
                  @Content(
                      examples =
                          @ExampleObject(
                              "{\"paths\": [\"hdfs://prod/logs/app\"], \"unit\": \"line\", \"every\": \"10m\", \"maxAge\": \"30d\"}"))))
  @ApiResponse(
      responseCode = "201",
      description = "The new mirror",
      content =
          @Content(
              schema = @Schema(implementation = MirrorView.class),
              examples = @ExampleObject(EXAMPLE)))
  @ApiResponse(
      responseCode = "200",
      description = "The mirror, with its new settings",
      content = @Content(schema = @Schema(implementation = MirrorView.class)))
  @PutMapping(path = "/{mirror}", consumes = APPLICATION_JSON_VALUE)
  DeferredResult<ResponseEntity<MirrorView>> putMirror(
      @Parameter(example = "logs") @PathVariable String name,
      @Parameter(example = "app") @PathVariable String mirror,
      @RequestBody MirrorBody body,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException {
    AddOptions options = body.options(name);
    HttpStatus status =
        mirrors.put(options, mirror, body.settings(options.read()))
            ? HttpStatus.CREATED
            : HttpStatus.OK;
    return run(options.index(), mirror, wait, status, status);
  }

  @Operation(summary = "Start a pass now", description = "If one is under way, another follows it.")
  @ApiResponse(
      responseCode = "202",
      description = "The mirror, before the pass",
      content =
          @Content(
              schema = @Schema(implementation = MirrorView.class),
              examples = @ExampleObject(EXAMPLE)))
  @ApiResponse(
      responseCode = "200",
      description = "With `wait`, the mirror after the pass",
      content = @Content(schema = @Schema(implementation = MirrorView.class)))
  @PostMapping(path = "/{mirror}/run")
  DeferredResult<ResponseEntity<MirrorView>> runMirror(
      @Parameter(example = "logs") @PathVariable String name,
      @Parameter(example = "app") @PathVariable String mirror,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException {
    return run(new IndexName(name), mirror, wait, HttpStatus.ACCEPTED, HttpStatus.OK);
  }

  @Operation(summary = "See a mirror's settings and state")
  @ApiResponse(
      responseCode = "200",
      description = "The mirror",
      content =
          @Content(
              schema = @Schema(implementation = MirrorView.class),
              examples = @ExampleObject(EXAMPLE)))
  @GetMapping(path = "/{mirror}")
  MirrorView getMirror(
      @Parameter(example = "logs") @PathVariable String name,
      @Parameter(example = "app") @PathVariable String mirror)
      throws IOException {
    return MirrorView.of(mirrors.get(new IndexName(name), mirror));
  }

  @Operation(summary = "List an index's mirrors")
  @ApiResponse(
      responseCode = "200",
      description = "The mirrors, in name order",
      content =
          @Content(
              schema = @Schema(implementation = MirrorList.class),
              examples = @ExampleObject("{\"mirrors\": [" + EXAMPLE + "], \"unreadable\": []}")))
  @GetMapping
  MirrorList listMirrors(@Parameter(example = "logs") @PathVariable String name)
      throws IOException {
    MirrorStore.StoredMirrors found = mirrors.list(new IndexName(name));
    return new MirrorList(
        found.mirrors().stream().map(MirrorView::of).toList(), found.unreadable());
  }

  @Operation(
      summary = "End a mirror",
      description = "Its documents stay, and a pass that is under way is cancelled.")
  @ApiResponse(responseCode = "204", description = "The mirror is gone")
  @DeleteMapping("/{mirror}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteMirror(
      @Parameter(example = "logs") @PathVariable String name,
      @Parameter(example = "app") @PathVariable String mirror)
      throws IOException {
    mirrors.end(new IndexName(name), mirror);
  }

  private DeferredResult<ResponseEntity<MirrorView>> run(
      IndexName index, String mirror, boolean wait, HttpStatus before, HttpStatus after)
      throws IOException {
    var accepted = ResponseEntity.status(before).body(MirrorView.of(mirrors.get(index, mirror)));
    var ended =
        mirrors
            .run(index, mirror)
            .thenApply(passed -> ResponseEntity.status(after).body(MirrorView.of(passed)));
    return replies.awaiting(wait ? ended : null, accepted, () -> accepted);
  }
}
