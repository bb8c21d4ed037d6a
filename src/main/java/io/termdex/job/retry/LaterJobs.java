package io.termdex.job.retry;

import io.termdex.RefusedException;
import io.termdex.index.Snapshot;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.Input;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.Documents;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The jobs that have changed an index since one that is being retried. A retry is an ordinary job,
 * so it may read only what these have neither written nor deleted.
 *
 * <p>That is checked three times: when the retry is asked for, so that the answer is a 409; when it
 * is planned, since waiting jobs have run by then; and when it is published, since only then are
 * its records' ids known.
 */
public final class LaterJobs {
  /** The sequence of the last attempt that took effect. Documents with a higher one are newer. */
  private final long since;

  private final long firstSequence;
  private final List<Selector> deletions = new ArrayList<>();
  private final Set<String> uploadedNames = new HashSet<>();

  /**
   * Whether the retry may read a source of this name. The other names of later uploads are not
   * kept.
   */
  private final Predicate<String> mayBeRetried;

  private final List<Input.Pass> passes = new ArrayList<>();
  private boolean hasUnknownNames;
  private boolean hasAny;

  /** Earlier attempts and other retries of the same job do not count as later jobs. */
  private final Set<JobId> sameJob = new HashSet<>();

  /**
   * Reads the records of the jobs since {@code retried}.
   *
   * @param waiting unfinished jobs that will take effect before the retry
   */
  public LaterJobs(JobStore store, JobId retried, List<JobRecord> waiting) throws IOException {
    JobRecord attempt = ended(store, retried);
    mayBeRetried =
        attempt.request() instanceof JobRequest.Add add && add.input() instanceof Input.Listed
            ? name -> name.contains(":/")
            : Set.copyOf(store.uploadedNames(retried).orElse(List.of()))::contains;
    long lastEffect = 0;
    for (; attempt.retryOf() != null; attempt = ended(store, attempt.retryOf())) {
      sameJob.add(attempt.id());
      lastEffect = Math.max(lastEffect, attempt.tookEffect() ? attempt.sequence() : 0);
    }
    JobRecord first = attempt;
    sameJob.add(first.id());
    firstSequence = first.sequence();
    since = Math.max(lastEffect, firstSequence);
    store.eachEndedSince(
        first.id(),
        job -> {
          if (job.sequence() > firstSequence && job.indexUuid().equals(first.indexUuid())) {
            take(job, store);
          }
        });
    for (JobRecord job : waiting) {
      take(job, store);
    }
  }

  static RefusedException notRetryable(String detail) {
    return new RefusedException(RefusedException.Kind.CONFLICT, "not_retryable", detail);
  }

  /**
   * For a retry whose documents cannot be told from its files' names: records, inline texts, or a
   * deletion.
   */
  public void requireNone() {
    if (hasAny) {
      throw notRetryable(
          "Later jobs have changed the index, and a retry might overwrite or undo what they did. Send the file or the request again.");
    }
  }

  /** Refuses if a later job has written or deleted any of what a retry is to read of this file. */
  public void requireUntouched(InputFile file, Snapshot index) throws IOException {
    if (file.kind() == InputFile.Kind.INLINE) {
      requireNone();
      return;
    }
    if (file.kind() == InputFile.Kind.LISTED
        && passes.stream().anyMatch(pass -> pass.isTooOld(file.modifiedAt()))) {
      throw touched(file.source());
    }
    for (String name : file.only().isEmpty() ? Set.of(file.source()) : file.only()) {
      if (haveTouched(file.source(), name, index)) {
        throw touched(name);
      }
    }
  }

  /**
   * Whether a document beats the retry's own of the same id, because the job that is retried would
   * have read its file last. Refuses if a later job wrote it.
   */
  public boolean cameLaterInTheSameJob(DocumentFile stored, DocumentFile retried) {
    if (hasAny && stored.sequence() > since) {
      throw touched(retried.name());
    }
    return stored.sequence() >= firstSequence && stored.source().compareTo(retried.source()) > 0;
  }

  static RefusedException touched(String file) {
    return notRetryable(
        "A later job has written or deleted '%s'. To replace what it did, send the file again."
            .formatted(file));
  }

  boolean haveDeleted() {
    return !deletions.isEmpty();
  }

  /**
   * Whether a file, which is the source itself or an entry of it, has been written or deleted
   * since.
   */
  boolean haveTouched(String source, String file, Snapshot index) throws IOException {
    boolean[] touched = {
      hasUnknownNames
          || uploadedNames.contains(source)
          || deletions.stream().anyMatch(deletion -> deletion.mayMatch(source, file))
    };
    for (LiveSegmentReader segment : index.segments()) {
      Documents documents = segment.documents();
      DocumentFinder finder = new DocumentFinder(segment);
      finder.withSource(
          source,
          found ->
              touched[0] |=
                  documents.file(found).sequence() > since && documents.file(found).isWithin(file));
      finder.withId(file, found -> touched[0] |= documents.file(found).sequence() > since);
    }
    return touched[0];
  }

  private static JobRecord ended(JobStore store, JobId attempt) throws IOException {
    return store
        .ended(attempt)
        .orElseThrow(
            () ->
                notRetryable(
                    "The job that this retry goes back to has expired (termdex.jobs.retention), so what was deleted since is no longer known. Send the files again."));
  }

  /** Call this for a job before its retries. */
  private void take(JobRecord job, JobStore store) throws IOException {
    if (sameJob.contains(job.retryOf())) {
      sameJob.add(job.id());
    }
    if (job.state() != JobState.FAILED && job.state() != JobState.CANCELLED) {
      note(job, store);
    }
  }

  private void note(JobRecord job, JobStore store) throws IOException {
    if (job.request() instanceof JobRequest.Delete delete) {
      hasAny = true;
      deletions.add(delete.selector());
    } else if (job.request() instanceof JobRequest.Add add && !sameJob.contains(job.id())) {
      hasAny = true;
      JobResult result = job.view(1).result();
      if (add.input() instanceof Input.Pass pass && (result == null || result.deleted() > 0)) {
        passes.add(pass);
      }
      // A file that was sent again with nothing in it leaves no document to show for it.
      if (add.input() instanceof Input.Uploads) {
        store
            .uploadedNames(job.id())
            .ifPresentOrElse(
                names -> names.stream().filter(mayBeRetried).forEach(uploadedNames::add),
                () -> hasUnknownNames = true);
      }
      hasUnknownNames |= add.input() instanceof Input.Texts && add.options().asksForLinesOrEvents();
    } else if (job.retryOf() != null && job.sequence() > since) {
      // A retry by 1.0.0 gave its documents the first attempt's sequence, so they do not look
      // newer.
      hasUnknownNames |= store.isOfFormat1(job);
    }
  }
}
