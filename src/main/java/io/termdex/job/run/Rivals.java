package io.termdex.job.run;

import static java.util.Objects.requireNonNull;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.ImportChanges;
import io.termdex.index.draft.Replacer;
import io.termdex.job.retry.Mending;
import io.termdex.segment.documents.DocumentFile;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides which of two documents with one id stays, and credits that to the later one's job. */
final class Rivals implements Replacer.Referee {
  private final Draft draft;
  private final List<JobEffects> jobs;
  private final @Nullable Mending mending;
  private final long firstNew;
  private final NavigableMap<Long, JobEffects> jobsByFirstDocument = new TreeMap<>();

  /** Make it before the draft has new documents. The list of jobs may still grow. */
  Rivals(Draft draft, List<JobEffects> jobs, @Nullable Mending mending) {
    this.draft = draft;
    this.jobs = jobs;
    this.mending = mending;
    this.firstNew = draft.documentCount();
  }

  void noteStart(JobEffects job, long firstDocument) {
    jobsByFirstDocument.put(firstDocument, job);
  }

  @Override
  public void replacedBySource(int job) {
    jobs.get(job).countReplaced();
  }

  @Override
  public long loserOf(long earlier, long later) throws IOException {
    long loser = decide(earlier, later);
    if (draft.documents().hasOwnId(loser)) {
      long winner = loser == earlier ? later : earlier;
      draft
          .imports()
          .noteDisplaced(draft.documents().source(loser), draft.documents().source(winner));
    }
    return loser;
  }

  private long decide(long earlier, long later) throws IOException {
    JobEffects job = jobOf(later);
    boolean isOneJob = earlier >= firstNew && jobOf(earlier).equals(job);
    if (job.yieldsForItsRename(later, earlier)) {
      return job.takeBack(later);
    }
    if (isOneJob) {
      return job.yieldsForItsRename(earlier, later)
          ? job.takeBack(earlier)
          : job.dropDuplicate(earlier);
    }
    DocumentFile stored = draft.documents().file(earlier);
    DocumentFile added = draft.documents().file(later);
    if ((mending != null && mending.cameLater(earlier, later))
        || (job.prefersLastFile(stored.source(), added.source())
            && ImportChanges.isReadAfter(stored.source(), added.source()))) {
      return job.dropDuplicate(later);
    }
    job.countReplaced();
    return earlier;
  }

  private JobEffects jobOf(long document) {
    return requireNonNull(jobsByFirstDocument.floorEntry(document)).getValue();
  }
}
