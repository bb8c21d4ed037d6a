package io.termdex.job.retry;

import static java.util.stream.Collectors.groupingBy;

import io.termdex.RefusedException;
import io.termdex.index.Snapshot;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.Input;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.Documents;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PartlyRead;
import io.termdex.source.text.SecondCharset;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that have changed an index since one that is being retried. A retry is an ordinary job,
 * so it may read only what these have neither written nor deleted. There are two exceptions: it
 * redoes another retry of the same job that had another charset, and it mends a file to which later
 * imports have only added.
 *
 * <p>That is checked three times: when the retry is asked for, so that the answer is a 409; when it
 * is planned, since waiting jobs have run by then; and when it is published, since only then are
 * its records' ids known.
 */
public final class LaterJobs {
  /** The sequence of the last attempt that took effect. Documents with a higher one are newer. */
  private final long since;

  private final long firstSequence;
  private final JobRequest retry;

  /** Whether the retry has the charset of the last attempt that took effect. */
  private final boolean keepsCharset;

  private final List<Selector> deletions = new ArrayList<>();

  /** The last of the later jobs that uploaded each name. */
  private final Map<String, JobRecord> uploads = new HashMap<>();

  /**
   * Whether the retry may read a source of this name. The other names of later uploads are not
   * kept.
   */
  private final Predicate<String> mayBeRetried;

  private final List<Input.Pass> passes = new ArrayList<>();
  private boolean hasUnknownNames;
  private boolean hasAny;

  /**
   * Whether a later job may have changed a document in a way that the index no longer shows, such
   * as by deleting it.
   */
  private boolean hasUntraceable;

  /** How this retry treats each later one, by that one's sequence. */
  private final Map<Long, OtherRetry> retries = new HashMap<>();

  private enum OtherRetry {
    /** Another retry of the same job, whose documents this one replaces. */
    REDONE,
    /** Another retry of the same job, whose documents stay. */
    KEPT,
    OF_ANOTHER_JOB
  }

  /** Earlier attempts and other retries of the same job do not count as later jobs. */
  private final Set<JobId> sameJob = new HashSet<>();

  /**
   * Reads the records of the jobs since {@code retried}.
   *
   * @param waiting unfinished jobs that will take effect before the retry
   */
  public LaterJobs(JobStore store, JobId retried, JobRequest retry, List<JobRecord> waiting)
      throws IOException {
    this(store, attemptsAt(store, retried, retry), retry, waiting);
  }

  /** The attempts are a job, the job that it retries, and so on back. */
  private LaterJobs(
      JobStore store, List<JobRecord> attempts, JobRequest retry, List<JobRecord> waiting)
      throws IOException {
    this.retry = retry;
    mayBeRetried =
        readsPaths(retry)
            ? name -> name.contains(":/")
            : Set.copyOf(store.uploadedNames(attempts.get(0).id()).orElse(List.of()))::contains;
    JobRecord first = attempts.get(attempts.size() - 1);
    JobRecord lastEffect = attempts.stream().filter(JobRecord::tookEffect).findFirst().orElse(null);
    attempts.forEach(attempt -> sameJob.add(attempt.id()));
    firstSequence = first.sequence();
    since = lastEffect == null ? firstSequence : lastEffect.sequence();
    keepsCharset = lastEffect != null && hasCharsetOf(lastEffect.request());
    UUID index = first.indexUuid();
    store.eachEndedSince(
        first.id(),
        job -> {
          if (job.sequence() > firstSequence && job.indexUuid().equals(index)) {
            addJob(job, store);
          }
        });
    for (JobRecord job : waiting) {
      addJob(job, store);
    }
  }

  /**
   * The files, among those that a job skipped, that a later job has read again. Reading on in a
   * grown log does not count.
   */
  public static List<String> readAgain(
      JobStore store, Storage storage, JobRecord job, Snapshot index) throws IOException {
    // Only jobs after this one matter, so a job that it retries may have expired.
    var later = new LaterJobs(store, List.of(job), job.request(), List.of());
    List<SkipLog.SkippedFile> skips = SkipLog.retryable(storage, job.id());
    Set<String> skippedAgain = later.skippedByUploads(storage);
    Set<String> found = new TreeSet<>();
    for (var ofSource :
        skips.stream().collect(groupingBy(skip -> skip.origin().source())).entrySet()) {
      var writers =
          new SourceWriters(
              ofSource.getKey(),
              ofSource.getValue().stream().map(skip -> skip.origin().file()).toList(),
              index);
      for (SkipLog.SkippedFile skip : ofSource.getValue()) {
        String file = skip.origin().file();
        // A file that was sent again with nothing in it has no document to show that it was read.
        boolean wasSentWhole =
            later.uploads.containsKey(ofSource.getKey())
                && !skippedAgain.contains(file)
                && !skippedAgain.contains(ofSource.getKey());
        if (wasSentWhole || later.haveReadAgain(skip, writers.of(file))) {
          found.add(file);
        }
      }
    }
    return List.copyOf(found);
  }

  static RefusedException notRetryable(String detail) {
    return new RefusedException(RefusedException.Kind.CONFLICT, "not_retryable", detail);
  }

  /** Refuses, and says how to get what the retry would have given. */
  static RefusedException startOver(JobRequest request, String reason) {
    String advice = "Send the request again.";
    if (request instanceof JobRequest.Add) {
      String again =
          readsPaths(request)
              ? "Import the paths again with the same options and force=true"
              : "Send the upload again";
      advice = again + ", and retry that job if it skips anything.";
    }
    return notRetryable(reason + " " + advice);
  }

  /**
   * Refuses if a later job may have changed any document. This is for retries whose documents
   * cannot be told from their files' names: records, inline texts, or a deletion.
   */
  public void requireNone() {
    if (hasUntraceable) {
      throw startOver(
          retry,
          "Later jobs have changed the index, and a retry might overwrite or undo what they did.");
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
    Set<String> names = file.only().isEmpty() ? Set.of(file.source()) : file.only();
    var writers = new SourceWriters(file.source(), names, index);
    for (String name : names) {
      RefusedException conflict =
          conflictOver(file.source(), name, file.partlyRead(), writers.of(name));
      if (conflict != null) {
        throw conflict;
      }
    }
  }

  /** Refuses if a later job wrote the stored document that has the id of one of the retry's. */
  void requireNotNewer(DocumentFile stored, DocumentFile retried) {
    if (hasAny && stored.sequence() > since) {
      throw touched(retried.name());
    }
  }

  /** Whether it was written before the first attempt. */
  boolean isOlder(DocumentFile stored) {
    return stored.sequence() < firstSequence;
  }

  boolean isRedone(DocumentFile stored) {
    return retries.get(stored.sequence()) == OtherRetry.REDONE;
  }

  /** Whether the retry gives the same text for the lines of a file that were not skipped. */
  boolean decodesAsBefore(boolean wasReadAsUtf8) {
    Charset stated = retry instanceof JobRequest.Add add ? add.options().statedCharset() : null;
    return keepsCharset
        || (wasReadAsUtf8 && (stated == null || SecondCharset.mixesWithUtf8(stated)));
  }

  private RefusedException touched(String file) {
    return startOver(
        retry,
        "A later job has written or deleted '%s', and a retry would undo that.".formatted(file));
  }

  boolean haveDeleted() {
    return !deletions.isEmpty();
  }

  /** Why a file, which is the source itself or an entry of it, must not be read. Null if it may. */
  @Nullable RefusedException conflictOver(
      String source, String file, PartlyRead earlier, NavigableSet<Long> writers) {
    if (hasUnknownNames
        || uploads.containsKey(source)
        || deletions.stream().anyMatch(deletion -> deletion.mayMatch(source, file))) {
      return touched(file);
    }

    // An import that does more than read on from a checkpoint leaves no older document.
    boolean hasOnlyGrown =
        readsPaths(retry)
            && earlier.firstSkipped().containsKey(source)
            && writers.floor(since) != null;
    RefusedException conflict = null;
    for (long writer : writers.tailSet(since, false)) {
      OtherRetry other = retries.get(writer);
      if (other == OtherRetry.KEPT) {
        conflict =
            notRetryable(
                "Another retry has read '%s'. To replace what it wrote, retry again with another charset, and name the file with document=."
                    .formatted(file));
      } else if (other != OtherRetry.REDONE
          // With no charset, an event that another retry has made whole would fall apart again.
          && (!hasOnlyGrown || (other != null && charsetOf(retry) == null))) {
        return touched(file);
      }
    }
    return conflict;
  }

  /**
   * The files and entries that were skipped, whole or in part, by the last upload of their source.
   */
  private Set<String> skippedByUploads(Storage storage) throws IOException {
    Set<String> skipped = new HashSet<>();
    for (JobRecord upload : Set.copyOf(uploads.values())) {
      JobResult result = upload.view(1).result();
      if (result != null && result.skipped() > 0) {
        SkipLog.retryable(storage, upload.id()).stream()
            .map(SkipLog.SkippedFile::origin)
            .filter(origin -> upload.equals(uploads.get(origin.source())))
            .forEach(origin -> skipped.add(origin.file()));
      }
    }
    return skipped;
  }

  private boolean haveReadAgain(SkipLog.SkippedFile skip, NavigableSet<Long> writers) {
    boolean keepsOlderLines = skip.line() > 0 && writers.floor(since) != null;
    return writers.tailSet(since, false).stream()
        .anyMatch(writer -> !keepsOlderLines || retries.containsKey(writer));
  }

  /**
   * Whether the index has good lines of the very source that lost some. If every line was skipped,
   * it has at most those of an older version.
   */
  boolean hasGoodLines(String source, PartlyRead earlier, Snapshot index) throws IOException {
    boolean[] has = {false};
    for (LiveSegmentReader segment : index.segments()) {
      Documents documents = segment.documents();
      new DocumentFinder(segment)
          .withSource(
              source,
              found -> {
                DocumentFile file = documents.file(found);
                has[0] =
                    has[0]
                        || (SourceWriters.isLive(segment, found)
                            && !isRedone(file)
                            && (!isOlder(file)
                                || documents.line(found)
                                    < earlier.firstSkipped().getOrDefault(file.rawName(), 0L)));
              });
    }
    return has[0];
  }

  private static List<JobRecord> attemptsAt(JobStore store, JobId retried, JobRequest retry)
      throws IOException {
    List<JobRecord> attempts = new ArrayList<>();
    for (JobId id = retried; id != null; ) {
      JobRecord attempt = ended(store, id, retry);
      attempts.add(attempt);
      id = attempt.retryOf();
    }
    return attempts;
  }

  private static JobRecord ended(JobStore store, JobId attempt, JobRequest retry)
      throws IOException {
    return store
        .ended(attempt)
        .orElseThrow(
            () ->
                startOver(
                    retry,
                    "The job that this retry goes back to has expired (termdex.jobs.retention), so what was deleted since is no longer known."));
  }

  private static boolean readsPaths(JobRequest request) {
    return request instanceof JobRequest.Add add && add.input() instanceof Input.Listed;
  }

  private static @Nullable String charsetOf(JobRequest request) {
    return request instanceof JobRequest.Add add ? add.options().charset() : null;
  }

  private boolean hasCharsetOf(JobRequest other) {
    return Strings.CI.equals(charsetOf(retry), charsetOf(other));
  }

  /**
   * Whether this retry replaces what another wrote, because it has another charset. A retry that
   * named its files with {@code document=} is replaced only by one that names files too.
   */
  private boolean redoes(JobRequest other) {
    return charsetOf(retry) != null
        && !keepsCharset
        && !hasCharsetOf(other)
        && (namesFiles(retry) || !namesFiles(other));
  }

  private static boolean namesFiles(JobRequest request) {
    return request instanceof JobRequest.Add add && !Boolean.FALSE.equals(add.namesFiles());
  }

  /** Call this for a job before its retries. */
  private void addJob(JobRecord job, JobStore store) throws IOException {
    if (sameJob.contains(job.retryOf())) {
      sameJob.add(job.id());
    }
    if (job.state() != JobState.FAILED && job.state() != JobState.CANCELLED) {
      noteChanges(job, store);
      if (job.retryOf() != null && job.sequence() > since) {
        OtherRetry own = redoes(job.request()) ? OtherRetry.REDONE : OtherRetry.KEPT;
        retries.put(job.sequence(), sameJob.contains(job.id()) ? own : OtherRetry.OF_ANOTHER_JOB);
      }
    }
  }

  private void noteChanges(JobRecord job, JobStore store) throws IOException {
    if (job.request() instanceof JobRequest.Delete delete) {
      hasAny = true;
      hasUntraceable = true;
      deletions.add(delete.selector());
    } else if (job.request() instanceof JobRequest.Add add && !sameJob.contains(job.id())) {
      hasAny = true;
      // One import after another is safe: an id that the later one took and dropped again is free
      // for the other files under the paths.
      hasUntraceable |= !(readsPaths(retry) && readsPaths(add));
      JobResult result = job.view(1).result();
      if (add.input() instanceof Input.Pass pass && (result == null || result.deleted() > 0)) {
        passes.add(pass);
      }
      // A file that was sent again with nothing in it leaves no document to show for it.
      if (add.input() instanceof Input.Uploads) {
        store
            .uploadedNames(job.id())
            .ifPresentOrElse(
                names ->
                    names.stream().filter(mayBeRetried).forEach(name -> uploads.put(name, job)),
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
