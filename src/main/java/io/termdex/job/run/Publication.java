package io.termdex.job.run;

import static io.termdex.job.run.RenamedFile.isWithin;
import static java.util.Objects.requireNonNull;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.ImportChanges;
import io.termdex.index.draft.Replacer;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.JobResult;
import io.termdex.index.manifest.TablePart;
import io.termdex.input.Change;
import io.termdex.input.ChangeSet;
import io.termdex.input.Fingerprints;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.retry.Mending;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.mapreduce.report.SegmentOutput.Read;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Applies a batch's new segments and its other changes to a draft, and credits each effect to its
 * job. Job by job, each file that was read replaces what came from its source before, and then the
 * job's renames and removals follow. Last, of any documents that share an id, one stays.
 */
final class Publication implements Closeable, Replacer.Referee {
  private final Draft draft;
  private final Replacer replacer;
  private final SkipReader skips;
  private final ChangeSet.Reader changes;
  private final @Nullable LaterJobs sinceRetried;
  private final @Nullable Mending mending;
  private final long firstNew;
  private final List<JobEffects> jobs = new ArrayList<>();
  private final NavigableMap<Long, JobEffects> jobsByFirstDocument = new TreeMap<>();
  private int completedJobs;

  /**
   * The slices seen so far of the current file, which may go on in the next segment, and its first
   * document.
   */
  private final List<Read> slices = new ArrayList<>();

  private long fileStart;

  /**
   * Starts with no jobs.
   *
   * @param changes those of all the batch's jobs in turn
   * @param sinceRetried null unless the batch is a retry, which is always built alone
   */
  Publication(
      Draft draft, SkipReader skips, ChangeSet.Reader changes, @Nullable LaterJobs sinceRetried) {
    this.draft = draft;
    this.skips = skips;
    this.changes = changes;
    this.sinceRetried = sinceRetried;
    this.mending = sinceRetried == null ? null : new Mending(draft, sinceRetried);
    this.firstNew = draft.documentCount();
    this.replacer = new Replacer(draft, this);
  }

  /**
   * Call this for each job, in order, before the first segment.
   *
   * @param preview a second reader of the changes, for what must be known before the job's files
   */
  void addJob(JobId id, SkipLog log, ChangeSet.Reader preview) throws IOException {
    List<Change.Rename> renames = new ArrayList<>();
    Set<String> tableFolders = new HashSet<>();
    Change.Summary summary =
        preview.nextJob(
            change -> {
              if (change instanceof Change.Unread unread) {
                log.add(unread.skip());
              } else if (change instanceof Change.Rename rename) {
                renames.add(rename);
              } else if (change instanceof Change.Revise revise
                  && revise.entry().table() instanceof TablePart.Version version) {
                tableFolders.add(version.folder());
              }
            });
    jobs.add(new JobEffects(jobs.size(), id, log, summary, renames, tableFolders));
  }

  void addSegment(SegmentOutput segment) throws IOException {
    long docBase = draft.documentCount();
    draft.append(segment.info());
    for (var discard : segment.discards()) {
      draft.discard(docBase + discard.from(), docBase + discard.to());
    }
    for (Read read : segment.reads()) {
      FileSlice slice = read.input().slice();
      if (slices.isEmpty()) {
        fileStart = docBase + read.documents().from();
      }
      slices.add(read);
      if (slice.endsReading()) {
        completeJobsBefore(read.input().request());
        jobs.get(completedJobs).addFile(slice.file(), docBase + read.documents().to());
        slices.clear();
      }
    }
  }

  /** Returns each job's result, whose generation is not yet set, and stores its list of skips. */
  List<JobResult> finish(StorageWriter writer) throws IOException {
    if (sinceRetried != null
        && draft.anyMatch(firstNew, draft.documentCount(), draft.documents()::hasOwnId)) {
      sinceRetried.requireNone();
    }
    completeJobsBefore(jobs.size());
    // The import log has each source once.
    replacer.finish(/* areSourcesDistinct= */ jobs.size() == 1 && jobs.get(0).fingerprints != null);
    List<JobResult> results = new ArrayList<>();
    for (JobEffects job : jobs) {
      job.log.store(writer, job.id);
      results.add(job.result());
    }
    return results;
  }

  private void completeJobsBefore(int number) throws IOException {
    for (; completedJobs < number; completedJobs++) {
      JobEffects job = jobs.get(completedJobs);
      job.applyRenames();
      changes.nextJob(job::apply);
      job.logLeftBehind(job.leftBehind);
      Optional.ofNullable(job.rules.oldestKept()).ifPresent(draft::noteAgeLimit);
    }
  }

  @Override
  public void replacedBySource(int job) {
    jobs.get(job).replaced++;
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
        || ((job.rules.isExact() || job.areOfOneTable(stored.source(), added.source()))
            && ImportChanges.isReadAfter(stored.source(), added.source()))) {
      return job.dropDuplicate(later);
    }
    job.replaced++;
    return earlier;
  }

  private JobEffects jobOf(long document) {
    return requireNonNull(jobsByFirstDocument.floorEntry(document)).getValue();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(jobs.stream().map(job -> job.log).toList());
  }

  /**
   * What reading a file left out.
   *
   * @param ids of its entries and lines that were skipped
   * @param first the first skip, if there is any
   * @param mayPass whether the same bytes might be read at another time
   */
  private record LeftOut(Set<String> ids, @Nullable Skip first, boolean mayPass) {}

  /** A renamed file, as it was read under its new name. */
  private record Arrival(InputFile file, Set<String> skipped, long tokens) {}

  /** One job's part of the publication. */
  private final class JobEffects {
    final int number;
    final JobId id;
    final SkipLog log;
    final Change.Summary summary;
    final Change.Rules rules;
    final @Nullable Fingerprints fingerprints;
    final List<Change.Rename> renames;
    final Map<String, Change.Rename> renamesByNewName = new HashMap<>();

    /** The entries of old names that keep some documents, by key, until they are logged. */
    final NavigableMap<String, ImportLog.Entry> leftBehind = new TreeMap<>();

    final Set<String> tableFolders;
    final Map<String, Arrival> arrivals = new HashMap<>();

    /** The sources within files, such as a request's texts, of which nothing could be read. */
    final Set<String> unreadSources = new HashSet<>();

    /**
     * The number of its first document, or of the first that it would have had. It is set by its
     * first file.
     */
    long start = -1;

    final Map<String, Long> readAs = new HashMap<>();

    long documents;
    long tokens;
    long longTokens;
    long replaced;
    long deleted;
    long missing;

    JobEffects(
        int number,
        JobId id,
        SkipLog log,
        Change.Summary summary,
        List<Change.Rename> renames,
        Set<String> tableFolders) {
      this.tableFolders = tableFolders;
      this.number = number;
      this.id = id;
      this.log = log;
      this.summary = summary;
      this.rules = summary.rules();
      this.fingerprints = rules.loggedAs() == null ? null : new Fingerprints(rules.loggedAs());
      this.renames = renames;
      renames.forEach(rename -> renamesByNewName.put(rename.newName(), rename));
      this.missing = summary.missing();
    }

    /** Takes the file whose slices have just ended, before the document {@code end}. */
    void addFile(InputFile file, long end) throws IOException {
      if (start < 0) {
        start = fileStart;
        jobsByFirstDocument.put(start, this);
      }
      boolean isReadable = slices.stream().allMatch(Read::readable);
      if (!isReadable) {
        draft.discard(fileStart, end);
      } else if (mending != null && file.layout() == null) {
        mending.dropKnown(file, fileStart, end);
      }
      LeftOut leftOut = logSkips(file, isReadable);
      if (!isReadable && file.layout() != null) {
        Skip cause = requireNonNull(leftOut.first);
        throw new JobFailedException(
            cause.code(),
            "Nothing was published, as a table's version would lack %s. %s"
                .formatted(file.source(), cause.detail()));
      }
      long documentsBefore = documents;
      long tokensBefore = tokens;
      // Few documents are discarded, so this way few lengths have to be read from storage.
      tokens += slices.stream().mapToLong(Read::tokens).sum();
      for (long document = fileStart; document < end; document++) {
        if (draft.isLive(document)) {
          documents++;
        } else {
          tokens -= draft.documents().length(document);
        }
      }
      boolean gaveNothing = documents == documentsBefore && leftOut.first != null;
      if (!rules.filesAreSources()) {
        noteUnreadSources(leftOut, end);
      } else if (!isReadable || (gaveNothing && file.resume() == null && file.layout() == null)) {
        refuse(file, leftOut);
      } else {
        replaceOlderVersion(file, leftOut.ids);
        logAsRead(file, end);
        Optional.ofNullable(slices.get(0).readAs())
            .ifPresent(way -> readAs.merge(way, 1L, Long::sum));
        if (renamesByNewName.containsKey(file.source())) {
          arrivals.put(file.source(), new Arrival(file, leftOut.ids, tokens - tokensBefore));
        }
      }
    }

    /**
     * Of a file that is unreadable as a whole, one cause is enough, though each slice may give it.
     */
    private LeftOut logSkips(InputFile file, boolean isReadable) throws IOException {
      Set<String> ids = new HashSet<>();
      List<Skip> first = new ArrayList<>(1);
      boolean[] mayPass = {false};
      for (Read slice : slices) {
        if (isReadable) {
          longTokens += slice.longTokens();
          log.addUnlisted(slice.skips().unlisted());
        }
        skips.forEach(
            slice,
            skip -> {
              mayPass[0] |= skip.mayPass();
              Origin origin = skip.origin();
              if (isReadable
                  || (first.isEmpty() && skip.line() == 0 && origin.file().equals(file.source()))) {
                log.add(skip);
                boolean isWhole = skip.line() == 0 || !rules.filesAreSources();
                ids.add(origin.rawName() + (isWhole ? "" : origin.numberMark() + skip.line()));
                if (first.isEmpty()) {
                  first.add(skip);
                }
              }
            });
      }
      return new LeftOut(ids, first.isEmpty() ? null : first.get(0), mayPass[0]);
    }

    private void noteUnreadSources(LeftOut leftOut, long end) throws IOException {
      unreadSources.addAll(leftOut.ids);
      for (long document = fileStart;
          document < end && !unreadSources.isEmpty();
          document = draft.documents().stretchEnd(document)) {
        if (draft.isLive(document)) {
          unreadSources.remove(draft.documents().source(document));
        }
      }
    }

    /** A file of which nothing could be read keeps its older version, unless the job is exact. */
    private void refuse(InputFile file, LeftOut leftOut) throws IOException {
      if (rules.isExact() && !leftOut.mayPass && leftOut.first != null) {
        ImportLog.Entry before = draft.imports().earlier(file.source());
        if (before != null) {
          removeDocuments(before);
        }
        draft.imports().add(requireNonNull(fingerprints).refused(file, leftOut.first));
      }
    }

    private void replaceOlderVersion(InputFile file, Set<String> skipped) throws IOException {
      Checkpoint.Resume resume = file.resume();
      if (resume != null) {
        replacer.replaceLinesAfter(file.source(), resume.linesBefore(), number);
        return;
      }
      Set<String> only = file.only();
      replaceSource(
          file.source(),
          older ->
              (only.isEmpty() || isWithin(only, older.name()) || isWithin(only, older.rawName()))
                  && (rules.isExact()
                      || file.layout() != null
                      || !isWithin(skipped, older.rawName())));
    }

    /**
     * An upload leaves records with ids of their own alone, since people reuse names such as
     * batch.jsonl.
     */
    private void replaceSource(String source, Predicate<DocumentFile> wasReadAgain)
        throws IOException {
      boolean isImported = fingerprints != null;
      if (!isImported) {
        draft.imports().noteUpload(source);
      }
      replacer.replaceSource(
          source,
          number,
          start,
          older -> {
            boolean usually = isImported || !draft.documents().hasOwnId(older);
            return wasReadAgain.test(draft.documents().file(older))
                && (mending == null ? usually : mending.replaces(older, usually));
          });
    }

    private void logAsRead(InputFile file, long end) throws IOException {
      boolean isLogged = file.layout() != null || !file.partlyRead().firstSkipped().isEmpty();
      if (fingerprints == null || !file.only().isEmpty() || isLogged) {
        return;
      }
      Checkpoint read = slices.get(slices.size() - 1).checkpoint();
      // The last record may be half written. Its id could then be cut short and displace another
      // record, which only reading the whole file again would restore.
      if (read != null
          && read.resume() != null
          && end > fileStart
          && draft.documents().hasOwnId(end - 1)
          && draft.documents().line(end - 1) > read.resume().linesBefore()) {
        read = read.withoutResume();
      }
      ImportLog.Entry entry = fingerprints.read(file, read);
      ImportLog.Entry before =
          file.resume() == null ? null : draft.imports().earlier(file.source());
      draft.imports().add(before == null ? entry : entry.displaced(before.displaced()));
    }

    void apply(Change change) throws IOException {
      if (change instanceof Change.Replace replace && !unreadSources.contains(replace.source())) {
        replaceSource(replace.source(), older -> true);
      } else if (change instanceof Change.Remove remove) {
        removeDocuments(remove.entry());
        draft.imports().remove(remove.entry());
      } else if (change instanceof Change.RemoveRows rows) {
        removeRows(rows);
      } else if (change instanceof Change.RemoveTable table) {
        draft.imports().removeTable(table.folder(), this::removeDocuments);
      } else if (change instanceof Change.Revise revise) {
        logLeftBehind(leftBehind.headMap(revise.entry().key()));
        draft.imports().revise(revise.entry());
      }
    }

    /** Comes before the other changes, since the import log takes revised entries only in order. */
    void applyRenames() throws IOException {
      for (Change.Rename rename : renames) {
        if (emptyOldName(rename)) {
          draft.imports().noteRenamed(rename.entry().source());
        } else if (rename.isGone()) {
          missing++;
        }
      }
    }

    void logLeftBehind(Map<String, ImportLog.Entry> entries) throws IOException {
      for (ImportLog.Entry entry : entries.values()) {
        draft.imports().revise(entry);
      }
      entries.clear();
    }

    /** Tasks read every row of a data file, so a deleted one may be among the job's own. */
    private void removeRows(Change.RemoveRows change) throws IOException {
      draft.eachLiveOf(
          change.source(),
          document -> {
            if (change.rows().hasRow(draft.documents().line(document))) {
              if (document < firstNew) {
                deleted++;
                replacer.remove(document);
              } else {
                draft.discard(takeBack(document), document + 1);
              }
            }
          });
    }

    /** The documents of an overwritten file are an upload's, and stay. */
    private void removeDocuments(ImportLog.Entry entry) throws IOException {
      if (entry.state() != ImportLog.State.OVERWRITTEN) {
        deleted += replacer.removeSource(entry.source());
      }
    }

    /**
     * Deletes a renamed file's old documents, except the lines and entries that were not read under
     * the new name. Returns true if none are left.
     */
    private boolean emptyOldName(Change.Rename rename) throws IOException {
      ImportLog.Entry old = rename.entry();
      Arrival arrival = arrivals.get(rename.newName());
      // Versions before 3.0.0 kept no checkpoint. Length and time alone may agree by chance.
      if (arrival == null
          || (old.checkpoint() == null && replacer.tokensOf(old.source()) != arrival.tokens)) {
        return false;
      }
      boolean[] isEmpty = {true};
      if (old.state() != ImportLog.State.OVERWRITTEN) {
        var renamed = new RenamedFile(draft, old, arrival.file, arrival.skipped, start);
        replacer.replaceSource(
            old.source(),
            number,
            start,
            older -> {
              boolean wasRead = renamed.wasReadAgain(older);
              isEmpty[0] &= wasRead;
              return wasRead;
            });
      }
      if (!isEmpty[0]) {
        leftBehind.put(old.key(), old.in(ImportLog.State.LEFT_BEHIND));
      }
      return isEmpty[0];
    }

    /**
     * Whether a record only came back because its file was renamed, and so must give way to a rival
     * from another source. Of two renamed files, the one that was written first gives way.
     */
    boolean yieldsForItsRename(long document, long rival) throws IOException {
      Arrival own = arrivals.isEmpty() ? null : arrivals.get(draft.documents().source(document));
      if (own == null || draft.documents().source(rival).equals(own.file.source())) {
        return false;
      }
      Checkpoint before =
          requireNonNull(renamesByNewName.get(own.file.source())).entry().checkpoint();
      if (before != null
          && before.resume() != null
          && draft.documents().line(document) > before.resume().linesBefore()
          && before.resume().offset() == before.length()) {
        return false; // It was appended before the file was renamed, so it is new.
      }
      Arrival other = rival < start ? null : arrivals.get(draft.documents().source(rival));
      return other == null
          || own.file.modifiedAt() < other.file.modifiedAt()
          || (own.file.modifiedAt() == other.file.modifiedAt() && document < rival);
    }

    /**
     * Whether both sources lie in a table of this job. There, of two rows with one id, the later
     * file's must always win: each new version reads the files that lost rows again, so the rows
     * would otherwise take turns.
     */
    boolean areOfOneTable(String source, String other) {
      for (int end = source.indexOf('/');
          end >= 0 && source.regionMatches(0, other, 0, end + 1);
          end = source.indexOf('/', end + 1)) {
        if (tableFolders.contains(source.substring(0, end + 1))) {
          return true;
        }
      }
      return false;
    }

    /** Takes one of this job's documents out of its counts, and returns it. */
    long takeBack(long document) throws IOException {
      documents--;
      tokens -= draft.documents().length(document);
      return document;
    }

    long dropDuplicate(long document) throws IOException {
      log.addLoser(
          draft.documents().id(document),
          "duplicate_id",
          "A later document has the same id, and is kept instead of this one from %s."
              .formatted(draft.documents().file(document).name()));
      return takeBack(document);
    }

    JobResult result() {
      return new JobResult(
          documents,
          replaced,
          deleted,
          summary.unchanged(),
          summary.hidden(),
          missing,
          log.count(),
          tokens,
          longTokens,
          readAs,
          summary.tables(),
          0);
    }
  }
}
