package io.termdex.job.mirror;

import io.termdex.index.Index;
import io.termdex.index.manifest.IndexName;
import io.termdex.input.Input;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mirror as it is stored. The writer stores it again after each pass, which is how replicas know
 * its state.
 *
 * @param droppedPaths paths that it no longer has, until a pass has removed their documents
 */
public record Mirror(
    String name,
    IndexName index,
    UUID indexUuid,
    MirrorSettings settings,
    Instant createdAt,
    State state,
    List<String> droppedPaths) {
  private static final int SKIPS_SHOWN = 20;

  /** Whether the index equals the paths. */
  public enum Standing {
    CURRENT,
    /** Some files cannot be read, or the first pass has not ended. */
    INCOMPLETE,
    FAILING
  }

  /**
   * How its passes went.
   *
   * @param lastGoodPass when the last pass ended that had no error and left no file stale
   * @param lastJob the job of the last pass that changed the index, skipped a line or failed
   * @param skipped lines and entries that passes left out, those of the latest pass first
   * @param unreadable the first of the files and folders that the last pass could not read
   * @param error why the last pass failed, if it did
   */
  public record State(
      @Nullable Instant lastPass,
      @Nullable Instant lastGoodPass,
      Instant nextPass,
      @Nullable JobId lastJob,
      List<JobView.Skipped> skipped,
      List<JobView.Skipped> unreadable,
      JobView.@Nullable Failure error) {
    public Standing standing() {
      if (error != null) {
        return Standing.FAILING;
      }
      return lastPass == null || !unreadable.isEmpty() ? Standing.INCOMPLETE : Standing.CURRENT;
    }

    public List<JobView.Skipped> firstSkips() {
      return Stream.concat(unreadable.stream(), skipped.stream()).limit(SKIPS_SHOWN).toList();
    }
  }

  public static Mirror create(String name, Index index, MirrorSettings settings) {
    Instant now = Instant.now();
    return new Mirror(
        name,
        index.name(),
        index.folder().uuid(),
        settings,
        now,
        new State(null, null, now, null, List.of(), List.of(), null),
        List.of());
  }

  /** Returns the mirror with other settings, and its next pass due at once. */
  Mirror withSettings(MirrorSettings changed) {
    return new Mirror(
        name,
        index,
        indexUuid,
        changed,
        createdAt,
        new State(
            state.lastPass,
            state.lastGoodPass,
            Instant.now(),
            state.lastJob,
            state.skipped,
            state.unreadable,
            state.error),
        Stream.concat(droppedPaths.stream(), settings.paths().stream())
            .filter(path -> !changed.paths().contains(path))
            .distinct()
            .toList());
  }

  Mirror after(MirrorPass.Outcome pass, Instant now) {
    return new Mirror(
        name,
        index,
        indexUuid,
        settings,
        createdAt,
        new State(
            now,
            pass.error() == null && !pass.leftStale() ? now : state.lastGoodPass,
            now.plus(settings.pause()),
            pass.job() == null ? state.lastJob : pass.job(),
            pass.skipped() == null
                ? state.skipped
                : pass.skipped().stream().limit(SKIPS_SHOWN).toList(),
            pass.unreadable().stream().limit(SKIPS_SHOWN).toList(),
            pass.error()),
        droppedPaths.stream().filter(path -> !pass.emptiedPaths().contains(path)).toList());
  }

  /** How long the index may have been behind its paths. */
  Duration age(Instant now) {
    return Duration.between(Objects.requireNonNullElse(state.lastGoodPass, createdAt), now);
  }

  boolean isPass(JobRecord job) {
    return job.indexUuid().equals(indexUuid)
        && job.request() instanceof JobRequest.Add add
        && add.input() instanceof Input.Pass pass
        && pass.mirror().equals(name);
  }
}
