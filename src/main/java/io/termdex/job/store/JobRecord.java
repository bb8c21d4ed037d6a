package io.termdex.job.store;

import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A job as it is stored.
 *
 * @param sequence its place in the order in which jobs take effect
 * @param build set on the first job of those that are being built together
 */
public record JobRecord(
    JobId id,
    IndexName index,
    UUID indexUuid,
    long sequence,
    @Nullable JobId retryOf,
    JobRequest request,
    Instant submittedAt,
    @Nullable Running running,
    @Nullable Build build,
    @Nullable Ending ending) {

  /** That a job has started. */
  public record Running(Instant startedAt, JobView.@Nullable Hadoop hadoop) {}

  /** How a job ended. */
  public record Ending(
      JobState state,
      Instant finishedAt,
      @Nullable JobResult result,
      List<JobView.Skipped> skipped,
      JobView.@Nullable Failure error) {

    public static Ending of(JobResult result, List<JobView.Skipped> skipped) {
      boolean readSomething =
          result.documents() + result.unchanged() + result.replaced() + result.deleted() > 0;
      if (result.skipped() == 0 || readSomething) {
        JobState state = result.skipped() == 0 ? JobState.SUCCEEDED : JobState.PARTIAL;
        return new Ending(state, Instant.now(), result, skipped, null);
      }
      String first = skipped.get(0).document() + ": " + skipped.get(0).detail();
      var error = new JobView.Failure("all_skipped", "Everything was skipped. " + first);
      return new Ending(JobState.FAILED, Instant.now(), result, skipped, error);
    }

    public static Ending failed(JobView.Failure error) {
      return new Ending(JobState.FAILED, Instant.now(), null, List.of(), error);
    }

    public static Ending cancelled() {
      return new Ending(JobState.CANCELLED, Instant.now(), null, List.of(), null);
    }
  }

  public JobState state() {
    if (ending != null) {
      return ending.state();
    }
    return running == null ? JobState.QUEUED : JobState.RUNNING;
  }

  public boolean tookEffect() {
    return ending != null && ending.result() != null;
  }

  public JobRecord withRunning(@Nullable Running newRunning) {
    return with(newRunning, build, ending);
  }

  public JobRecord withBuild(@Nullable Build newBuild) {
    return with(running, newBuild, ending);
  }

  public JobRecord withEnding(Ending newEnding) {
    return with(running, null, newEnding);
  }

  public JobView view(double progress) {
    boolean published = state() == JobState.SUCCEEDED || state() == JobState.PARTIAL;
    return new JobView(
        id,
        request.type(),
        index,
        request.given(),
        state(),
        published ? 1 : progress,
        submittedAt,
        running == null ? null : running.startedAt(),
        ending == null ? null : ending.finishedAt(),
        ending == null ? null : ending.result(),
        ending == null ? List.of() : ending.skipped(),
        running == null ? null : running.hadoop(),
        ending == null ? null : ending.error(),
        retryOf);
  }

  private JobRecord with(
      @Nullable Running running, @Nullable Build build, @Nullable Ending ending) {
    return new JobRecord(
        id, index, indexUuid, sequence, retryOf, request, submittedAt, running, build, ending);
  }
}
