package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.Page;
import io.termdex.api.PageLimit;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.IndexingService;
import io.termdex.job.JobHistory;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.openapi.AnswersWithJob;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

/** Following, cancelling and retrying jobs. */
@RestController
@RequestMapping(produces = APPLICATION_JSON_VALUE)
@Tag(name = "Jobs")
class JobController {
  record JobPage(
      List<JobView> jobs,
      @Schema(description = "The ids of jobs whose records are damaged. Ask for one to see why")
          List<String> unreadable,
      @Nullable String next) {}

  record SkippedPage(List<JobView.Skipped> skipped, @Nullable String next) {}

  record MendedFiles(List<String> files) {}

  private final IndexingService indexing;
  private final JobHistory history;
  private final JobReplies replies;
  private final Admission admission;

  JobController(
      IndexingService indexing, JobHistory history, JobReplies replies, Admission admission) {
    this.indexing = indexing;
    this.history = history;
    this.replies = replies;
    this.admission = admission;
  }

  @Operation(summary = "List jobs, newest first")
  @ApiResponse(
      responseCode = "200",
      description = "One page of jobs",
      content =
          @Content(
              schema = @Schema(implementation = JobPage.class),
              examples =
                  @ExampleObject(
                      "{\"jobs\": ["
                          + AnswersWithJob.ENDED
                          + "], \"unreadable\": [], \"next\": null}")))
  @GetMapping("/jobs")
  JobPage listJobs(
      @Parameter(
              description =
                  "Only the jobs of this index; if there is none, those of deleted ones of this name")
          @RequestParam(required = false)
          @Nullable String index,
      @Parameter(description = "Only the jobs in this state") @RequestParam(required = false)
          @Nullable JobState state,
      @RequestParam(defaultValue = "" + PageLimit.DEFAULT) int limit,
      @RequestParam(required = false) @Nullable String cursor)
      throws IOException {
    RequestMemory.Share memory = admission.query(PageLimit.checked(limit));
    JobHistory.JobPage page =
        history.jobs(index == null ? null : new IndexName(index), state, limit, cursor);
    return memory.keep(
        new JobPage(
            page.jobs(), page.unreadable().stream().map(JobId::value).toList(), page.next()));
  }

  @Operation(summary = "See where a job stands")
  @ApiResponse(
      responseCode = "200",
      description = "The job",
      content =
          @Content(
              schema = @Schema(implementation = JobView.class),
              examples = @ExampleObject(AnswersWithJob.ENDED)))
  @GetMapping("/jobs/{id}")
  JobView getJob(@PathVariable String id) throws IOException {
    return history.job(new JobId(id));
  }

  @Operation(summary = "List all that a job skipped, and why")
  @ApiResponse(
      responseCode = "200",
      description = "One page; empty until the job has ended",
      content =
          @Content(
              schema = @Schema(implementation = SkippedPage.class),
              examples =
                  @ExampleObject(
                      """
                      {"skipped": [{"document": "logo.png", "code": "binary", "detail": "…"}],
                       "next": null}""")))
  @GetMapping("/jobs/{id}/skipped")
  SkippedPage listSkipped(
      @PathVariable String id,
      @RequestParam(defaultValue = "" + PageLimit.DEFAULT) int limit,
      @RequestParam(required = false) @Nullable String cursor)
      throws IOException {
    RequestMemory.Share memory = admission.query(PageLimit.checked(limit));
    Page<JobView.Skipped> page = history.skipped(new JobId(id), limit, cursor);
    return memory.keep(new SkippedPage(page.items(), page.next()));
  }

  @Operation(
      summary = "List the skipped files that a later job has read again",
      description =
          "A retry, an upload or an import may have. The job's own list of skips never changes.")
  @ApiResponse(
      responseCode = "200",
      description = "Their names, in order",
      content =
          @Content(
              schema = @Schema(implementation = MendedFiles.class),
              examples = @ExampleObject("{\"files\": [\"menu.txt\"]}")))
  @GetMapping("/jobs/{id}/mended")
  MendedFiles listMended(@PathVariable String id) throws IOException {
    return admission
        .query(PageLimit.BULKY_REPLY)
        .keep(new MendedFiles(history.mended(new JobId(id))));
  }

  @Operation(summary = "Cancel a job", description = "Harmless on a job that has ended.")
  @ApiResponse(
      responseCode = "200",
      description = "The job: `cancelled`, unless it had taken effect or ended already",
      content =
          @Content(
              schema = @Schema(implementation = JobView.class),
              examples = @ExampleObject(AnswersWithJob.ENDED)))
  @PostMapping("/jobs/{id}/cancel")
  JobView cancelJob(@PathVariable String id) throws IOException {
    return indexing.cancel(new JobId(id));
  }

  @Operation(
      summary = "Retry a job",
      description =
          "Makes a new job, with no new upload: all of a failed or cancelled job, or what"
              + " a partial one skipped. It never overwrites what a later job wrote, nor brings back what one deleted.")
  @AnswersWithJob
  @PostMapping("/jobs/{id}/retry")
  DeferredResult<ResponseEntity<JobView>> retryJob(
      @PathVariable String id,
      @Parameter(
              description =
                  "The encoding of what was skipped, such as `GBK`, or `auto`. To correct it, retry the same job with another")
          @RequestParam(required = false)
          @Nullable String charset,
      @Parameter(
              description = "Only these skipped files, named as the job's list of skips names them")
          @RequestParam(required = false)
          @Nullable List<String> document,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException {
    return replies.to(
        indexing.retry(new JobId(id), charset, Objects.requireNonNullElse(document, List.of())),
        wait);
  }
}
