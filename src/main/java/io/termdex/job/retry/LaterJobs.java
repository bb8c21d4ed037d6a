package io.termdex.job.retry;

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
import org.apache.lucene.util.Bits;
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
  private final Set<String> uploadedNames = new HashSet<>();

  /**
   * Whether the retry may read a source of this name. The other names of later uploads are not
   * kept.
   */
  private final Predicate<String> mayBeRetried;

  private final List<Input.Pass> passes = new ArrayList<>();
  private boolean hasUnknownNames;
  private boolean hasAny;

  /** Whether any may have deleted a document, or written it for good, and left no sign of it. */
  private boolean hasUntraceable;

  /** Of all later retries, by sequence. */
  private final Map<Long, Standing> retries = new HashMap<>();

  private enum Standing {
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
    this.retry = retry;
    mayBeRetried =
        readsPaths(retry)
            ? name -> name.contains(":/")
            : Set.copyOf(store.uploadedNames(retried).orElse(List.of()))::contains;
    JobRecord first = ended(store, retried);
    JobRecord lastEffect = first.tookEffect() ? first : null;
    sameJob.add(first.id());
    while (first.retryOf() != null) {
      first = ended(store, first.retryOf());
      lastEffect = lastEffect == null && first.tookEffect() ? first : lastEffect;
      sameJob.add(first.id());
    }
    firstSequence = first.sequence();
    since = lastEffect == null ? firstSequence : lastEffect.sequence();
    keepsCharset = lastEffect != null && hasCharsetOf(lastEffect.request());
    UUID index = first.indexUuid();
    store.eachEndedSince(
        first.id(),
        job -> {
          if (job.sequence() > firstSequence && job.indexUuid().equals(index)) {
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
   * For a retry whose documents cannot be told from its files' names: records, inline texts, or a
   * deletion.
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
    for (String name : file.only().isEmpty() ? Set.of(file.source()) : file.only()) {
      RefusedException conflict = conflictOver(file.source(), name, file.partlyRead(), index);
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
    return retries.get(stored.sequence()) == Standing.REDONE;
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
      String source, String file, PartlyRead earlier, Snapshot index) throws IOException {
    if (hasUnknownNames
        || uploadedNames.contains(source)
        || deletions.stream().anyMatch(deletion -> deletion.mayMatch(source, file))) {
      return touched(file);
    }
    NavigableSet<Long> writers = writersOf(source, file, index);
    // An import that does more than read on from a checkpoint leaves no older document.
    boolean hasOnlyGrown =
        readsPaths(retry)
            && earlier.firstSkipped().containsKey(source)
            && writers.floor(since) != null;
    RefusedException conflict = null;
    for (long writer : writers.tailSet(since, false)) {
      Standing standing = retries.get(writer);
      if (standing == Standing.KEPT) {
        conflict =
            notRetryable(
                "Another retry has read '%s'. To replace what it wrote, retry again with another charset, and name the file with document=."
                    .formatted(file));
      } else if (standing != Standing.REDONE
          // With no charset, an event that another retry has made whole would fall apart again.
          && (!hasOnlyGrown || (standing != null && charsetOf(retry) == null))) {
        return touched(file);
      }
    }
    return conflict;
  }

  /**
   * Whether one of them has read a skipped file again. Reading on in a grown log does not count.
   */
  public boolean haveReadAgain(SkipLog.SkippedFile skip, Snapshot index) throws IOException {
    String source = skip.origin().source();
    NavigableSet<Long> writers = writersOf(source, skip.origin().file(), index);
    boolean keepsOlderLines = skip.line() > 0 && writers.floor(since) != null;
    return uploadedNames.contains(source)
        || writers.tailSet(since, false).stream()
            .anyMatch(writer -> !keepsOlderLines || retries.containsKey(writer));
  }

  /** The sequences of the jobs whose documents a file has. */
  private static NavigableSet<Long> writersOf(String source, String file, Snapshot index)
      throws IOException {
    NavigableSet<Long> writers = new TreeSet<>();
    for (LiveSegmentReader segment : index.segments()) {
      Documents documents = segment.documents();
      DocumentFinder finder = new DocumentFinder(segment);
      finder.withSource(
          source,
          found -> {
            if (isLive(segment, found) && documents.file(found).isWithin(file)) {
              writers.add(documents.file(found).sequence());
            }
          });
      finder.withId(
          file,
          found -> {
            if (isLive(segment, found)) {
              writers.add(documents.file(found).sequence());
            }
          });
    }
    return writers;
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
                        || (isLive(segment, found)
                            && !isRedone(file)
                            && (!isOlder(file)
                                || documents.line(found)
                                    < earlier.firstSkipped().getOrDefault(file.rawName(), 0L)));
              });
    }
    return has[0];
  }

  private static boolean isLive(LiveSegmentReader segment, int document) {
    Bits live = segment.getLiveDocs();
    return live == null || live.get(document);
  }

  private JobRecord ended(JobStore store, JobId attempt) throws IOException {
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
   * A charset that was given for certain files gives way only to one that is given for them too.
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
  private void take(JobRecord job, JobStore store) throws IOException {
    if (sameJob.contains(job.retryOf())) {
      sameJob.add(job.id());
    }
    if (job.state() != JobState.FAILED && job.state() != JobState.CANCELLED) {
      note(job, store);
      if (job.retryOf() != null && job.sequence() > since) {
        Standing own = redoes(job.request()) ? Standing.REDONE : Standing.KEPT;
        retries.put(job.sequence(), sameJob.contains(job.id()) ? own : Standing.OF_ANOTHER_JOB);
      }
    }
  }

  private void note(JobRecord job, JobStore store) throws IOException {
    if (job.request() instanceof JobRequest.Delete delete) {
      hasAny = true;
      hasUntraceable = true;
      deletions.add(delete.selector());
    } else if (job.request() instanceof JobRequest.Add add && !sameJob.contains(job.id())) {
      hasAny = true;
      // An import that takes an id and drops it again leaves it to the other files under the paths.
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
