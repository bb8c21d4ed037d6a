package io.termdex.web.openapi;

import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.termdex.job.view.JobView;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a route that answers with a job. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ApiResponse(
    responseCode = "200",
    description = "With `wait=true`: the job has ended, and its `state` says how",
    content =
        @Content(
            schema = @Schema(implementation = JobView.class),
            examples = @ExampleObject(AnswersWithJob.ENDED)))
@ApiResponse(
    responseCode = "202",
    description = "The job is stored durably, and yet to end",
    headers =
        @Header(
            name = "Location",
            description = "Where to follow it",
            schema = @Schema(type = "string")),
    content =
        @Content(
            schema = @Schema(implementation = JobView.class),
            examples = @ExampleObject(AnswersWithJob.QUEUED)))
public @interface AnswersWithJob {
  String ENDED =
      """
      {"id": "20260105-093000-000042", "type": "add", "index": "default", "input": {"names": ["0.txt"], "count": 1, "mirror": null}, "state": "succeeded",
       "progress": 1.0, "submittedAt": "2026-01-05T09:30:00.010Z",
       "startedAt": "2026-01-05T09:30:00.020Z", "finishedAt": "2026-01-05T09:30:00.200Z",
       "result": {"documents": 3, "replaced": 0, "deleted": 0, "unchanged": 0, "hidden": 0,
                  "missing": 0, "skipped": 0, "tokens": 12, "longTokens": 0, "readAs": {"text": 3},
                  "tables": [], "generation": 1},
       "skipped": [], "hadoop": {"jobId": "job_local1_0001", "trackingUrl": null,
         "counters": {"Termdex": {"DOCUMENTS": 3, "TOKENS": 12}}},
       "error": null, "retryOf": null}""";

  String QUEUED =
      """
      {"id": "20260105-093000-000042", "type": "add", "index": "default", "input": {"names": ["0.txt"], "count": 1, "mirror": null}, "state": "queued",
       "progress": 0.0, "submittedAt": "2026-01-05T09:30:00.010Z", "startedAt": null,
       "finishedAt": null, "result": null, "skipped": [], "hadoop": null,
       "error": null, "retryOf": null}""";
}
