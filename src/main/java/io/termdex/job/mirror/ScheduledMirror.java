package io.termdex.job.mirror;

import io.termdex.input.Survey;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.view.JobView;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one mirror's passes, one at a time. The pause starts when a pass ends, and any number of
 * requests during a pass make just one more, so passes never pile up.
 */
final class ScheduledMirror {
  private static final Logger log = LoggerFactory.getLogger(ScheduledMirror.class);

  private final MirrorPass steps;
  private final MirrorStore store;
  private final ScheduledExecutorService threads;
  private volatile Mirror mirror;
  private @Nullable Future<?> timer;

  /** Completes after the next pass that starts. Null unless someone has asked for one. */
  private @Nullable CompletableFuture<Mirror> requested;

  private boolean isPassing;
  private boolean hasEnded;

  ScheduledMirror(
      Mirror mirror, MirrorPass steps, MirrorStore store, ScheduledExecutorService threads) {
    this.mirror = mirror;
    this.steps = steps;
    this.store = store;
    this.threads = threads;
  }

  Mirror mirror() {
    return mirror;
  }

  /**
   * Schedules the first pass after the service has started. The wait is never longer than the
   * pause, even if the clock was set back.
   */
  synchronized void resume() {
    startIn(
        ObjectUtils.min(
            Duration.between(Instant.now(), mirror.state().nextPass()), mirror.settings().pause()));
  }

  synchronized CompletableFuture<Mirror> runSoon() {
    if (requested == null) {
      requested = new CompletableFuture<>();
    }
    if (!isPassing) {
      startIn(Duration.ZERO);
    }
    return requested.copy();
  }

  /**
   * Stores new settings. A running pass with different ones is cancelled, since those may have been
   * a mistake.
   */
  synchronized void save(MirrorSettings settings) throws IOException {
    if (!settings.equals(mirror.settings())) {
      steps.cancel(mirror);
    }
    Mirror changed = mirror.withSettings(settings);
    store.save(steps.writer(), changed);
    mirror = changed;
  }

  synchronized void end() throws IOException {
    steps.cancel(mirror);
    store.end(steps.writer(), mirror.indexUuid(), mirror.name());
    hasEnded = true;
    Optional.ofNullable(timer).ifPresent(pending -> pending.cancel(false));
    Optional.ofNullable(requested).ifPresent(waiters -> waiters.complete(mirror));
  }

  private void startIn(Duration delay) {
    Optional.ofNullable(timer).ifPresent(pending -> pending.cancel(false));
    try {
      timer = threads.schedule(this::start, delay.toMillis(), TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException stopping) {
      log.debug("Mirror {} waits for the next start", mirror.name());
    }
  }

  private void start() {
    CompletableFuture<Mirror> waiters;
    synchronized (this) {
      if (hasEnded || isPassing) {
        return;
      }
      isPassing = true;
      waiters = Objects.requireNonNullElseGet(requested, CompletableFuture::new);
      requested = null;
    }
    // A job from before a restart may still be at work.
    var unused =
        steps
            .unfinished(mirror)
            .map(ActiveJob::whenEnded)
            .orElse(CompletableFuture.completedFuture(null))
            .thenComposeAsync(earlier -> pass(), threads)
            .exceptionally(
                failure ->
                    MirrorPass.Outcome.failed(
                        null,
                        JobFailedException.describe(
                            Objects.requireNonNullElse(failure.getCause(), failure))))
            .thenAccept(outcome -> waiters.complete(finish(outcome)));
  }

  private CompletableFuture<MirrorPass.Outcome> pass() {
    try {
      Mirror looked = mirror;
      MirrorPass.Findings findings = steps.look(looked);
      try (Survey survey = findings.survey()) {
        if (!survey.changesIndex()) {
          return CompletableFuture.completedFuture(steps.withoutJob(findings));
        }
        return submit(looked, findings)
            .thenComposeAsync(ended -> conclude(ended, findings), threads);
      }
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private synchronized CompletableFuture<JobView> submit(
      Mirror looked, MirrorPass.Findings findings) throws IOException {
    if (hasEnded || !looked.settings().equals(mirror.settings())) {
      throw new JobFailedException("cancelled", "The mirror was changed during the pass.");
    }
    return steps.submit(looked, findings);
  }

  private CompletableFuture<MirrorPass.Outcome> conclude(
      JobView job, MirrorPass.Findings findings) {
    try {
      return CompletableFuture.completedFuture(steps.conclude(job, findings));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private synchronized Mirror finish(MirrorPass.Outcome outcome) {
    isPassing = false;
    if (hasEnded || threads.isShutdown()) {
      return mirror;
    }
    if (outcome.error() != null && mirror.state().error() == null) {
      // The detail may quote users' text, so it stays in the mirror's record.
      log.warn(
          "Mirror {} of index {} has an error: {}",
          mirror.name(),
          mirror.index(),
          outcome.error().code());
    }
    mirror = mirror.after(outcome, Instant.now());
    try {
      store.save(steps.writer(), mirror);
    } catch (IOException | RuntimeException e) {
      log.warn("Cannot store the state of mirror {}: {}", mirror.name(), e.toString());
    }
    startIn(requested == null ? mirror.settings().pause() : Duration.ZERO);
    return mirror;
  }
}
