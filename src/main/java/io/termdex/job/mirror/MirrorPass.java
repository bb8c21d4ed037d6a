package io.termdex.job.mirror;

import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.ChangeFinder;
import io.termdex.input.Input;
import io.termdex.input.Survey;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.queue.Ticket;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.source.document.Skip;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of one pass. {@link ScheduledMirror} decides when to take them. */
public record MirrorPass(
    Indexes indexes, ChangeFinder finder, JobQueue queue, Storage storage, StorageWriter writer) {
  /**
   * What a look at the paths has shown.
   *
   * @param stillSkipped what earlier passes left out, and this one will neither read nor remove
   * @param error why some of the paths could not be listed
   */
  record Findings(
      Index index,
      Input.Pass pass,
      Survey survey,
      List<JobView.Skipped> stillSkipped,
      JobView.@Nullable Failure error) {}

  /**
   * How a pass ended.
   *
   * @param job null unless it left one
   * @param skipped the lines and entries that it, and then earlier passes, left out; null if it
   *     changed nothing
   * @param unreadable the files and folders that it left out
   * @param leftStale whether one of those may be readable at another time, so that the index may
   *     have an older version of it or none
   * @param emptiedPaths the dropped paths that no longer have documents
   */
  record Outcome(
      @Nullable JobId job,
      @Nullable List<JobView.Skipped> skipped,
      List<JobView.Skipped> unreadable,
      boolean leftStale,
      List<String> emptiedPaths,
      JobView.@Nullable Failure error) {
    static Outcome failed(@Nullable JobId job, JobView.Failure error) {
      return new Outcome(job, null, List.of(), true, List.of(), error);
    }
  }

  /** Lists the mirror's paths and compares them with the index. The caller closes the survey. */
  Findings look(Mirror mirror) throws IOException {
    MirrorSettings settings = mirror.settings();
    Index index =
        indexes
            .find(mirror.index(), mirror.indexUuid())
            .orElseThrow(
                () -> new JobFailedException("index_not_found", "The mirror's index is gone."));
    List<String> paths = new ArrayList<>();
    List<String> failedPaths = new ArrayList<>();
    JobView.Failure error = null;
    for (String path : settings.paths()) {
      try {
        paths.addAll(finder.lister().check(List.of(path), settings.readsHidden()));
      } catch (IOException | RuntimeException e) {
        failedPaths.add(path);
        error = error == null ? JobFailedException.describe(e) : error;
      }
    }
    var pass =
        new Input.Pass(
            mirror.name(),
            paths,
            settings.readsHidden(),
            failedPaths,
            mirror.droppedPaths(),
            settings.oldestKept(Instant.now()));
    Survey survey = finder.survey(pass, settings.options(), index);
    Skip forbidden = survey.forbidden();
    if (error == null && forbidden != null) {
      error =
          new JobView.Failure(
              forbidden.code(), forbidden.origin().file() + ": " + forbidden.detail());
    }
    try {
      return new Findings(index, pass, survey, stillSkipped(mirror, survey), error);
    } catch (IOException | RuntimeException e) {
      survey.close();
      throw e;
    }
  }

  /**
   * The skips of earlier passes that this one leaves as they are. A {@code duplicate_id} is
   * dropped: it is listed by the record's id, so there is no telling when its file changes.
   */
  private static List<JobView.Skipped> stillSkipped(Mirror mirror, Survey survey)
      throws IOException {
    List<JobView.Skipped> earlier = mirror.state().skipped();
    Set<String> affected =
        survey.affected(earlier.stream().map(JobView.Skipped::document).toList());
    return earlier.stream()
        .filter(skip -> !affected.contains(skip.document()) && !skip.code().equals("duplicate_id"))
        .toList();
  }

  /** Queues a job with the changes that were found. The result completes when the job has ended. */
  CompletableFuture<JobView> submit(Mirror mirror, Findings findings) throws IOException {
    JobId id;
    try (Ticket ticket = queue.open()) {
      ticket.input().storeChanges(findings.survey.changes());
      var request = new JobRequest.Add(mirror.settings().options(), findings.pass);
      id = ticket.accept(new JobQueue.Order(findings.index, request, null)).id();
    }
    Optional<ActiveJob> active = queue.find(id);
    return active.isPresent()
        ? active.get().whenEnded()
        : CompletableFuture.completedFuture(
            Json.read(storage, JobStore.endedRecord(id), JobRecord.class).view(1));
  }

  Outcome withoutJob(Findings findings) {
    return new Outcome(
        null, null, unreadable(findings), false, findings.pass.droppedPaths(), findings.error);
  }

  /**
   * Sums up a pass whose job has ended. If the job neither changed the index nor skipped a line or
   * an entry, its record is removed.
   */
  Outcome conclude(JobView job, Findings findings) throws IOException {
    JobResult result = job.result();
    if (result == null) {
      return Outcome.failed(
          job.id(),
          Objects.requireNonNullElse(
              job.error(), new JobView.Failure("cancelled", "The pass's job was cancelled.")));
    }
    List<JobView.Skipped> unreadable = new ArrayList<>();
    if (result.skipped() > 0) {
      unreadable.addAll(SkipLog.wholeSources(storage, job.id()));
    }
    List<JobView.Skipped> parts =
        job.skipped().stream().filter(skip -> !unreadable.contains(skip)).toList();
    boolean leftStale = unreadable.stream().anyMatch(skip -> Skip.mayPass(skip.code()));
    unreadable.addAll(unreadable(findings));
    boolean keepsJob =
        result.documents() + result.replaced() + result.deleted() > 0 || !parts.isEmpty();
    if (!keepsJob) {
      JobStore.remove(storage, writer, job.id());
    }
    return new Outcome(
        keepsJob ? job.id() : null,
        Stream.concat(parts.stream(), findings.stillSkipped.stream()).distinct().toList(),
        unreadable,
        leftStale,
        findings.pass.droppedPaths(),
        findings.error);
  }

  private static List<JobView.Skipped> unreadable(Findings findings) {
    return findings.survey.unreadable().stream()
        .map(skip -> new JobView.Skipped(skip.origin().file(), skip.code(), skip.detail()))
        .toList();
  }

  Optional<ActiveJob> unfinished(Mirror mirror) {
    return queue.jobsOf(mirror.index()).stream()
        .filter(job -> mirror.isPass(job.record()))
        .findAny();
  }

  void cancel(Mirror mirror) throws IOException {
    Optional<ActiveJob> job = unfinished(mirror);
    if (job.isPresent()) {
      queue.cancel(job.get());
    }
  }
}
