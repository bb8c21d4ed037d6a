package io.termdex.job.run;

import static io.termdex.job.run.RenamedFile.isWithin;
import static java.util.Objects.requireNonNull;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.Replacer;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.JobResult;
import io.termdex.index.manifest.TablePart;
import io.termdex.input.Change;
import io.termdex.input.ChangeSet;
import io.termdex.input.Fingerprints;
import io.termdex.job.retry.Mending;
import io.termdex.job.run.ReadFile.LeftOut;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.mapreduce.report.SegmentOutput.SliceOutcome;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies one job's files and changes to a draft, and counts what they did. */
final class JobEffects implements Closeable {
  /**
   * What all jobs of a publication work on.
   *
   * @param mending null unless the job is a retry
   * @param firstNew the number of the first document that the publication adds
   */
  record Shared(
      Draft draft, Replacer replacer, SkipReader skips, @Nullable Mending mending, long firstNew) {}

  private final Draft draft;
  private final Replacer replacer;
  private final SkipReader skips;
  private final @Nullable Mending mending;
  private final long firstNew;
  private final int number;
  private final JobId id;
  private final SkipLog log;
  private final Change.Summary summary;
  private final Change.Rules rules;
  private final @Nullable Fingerprints fingerprints;
  private final JobRenames renames;
  private final Set<String> tableFolders = new HashSet<>();

  /** The sources within files, such as a request's texts, of which nothing could be read. */
  private final Set<String> unreadSources = new HashSet<>();

  /**
   * The number of its first document, or of the first that it would have had. It is set by its
   * first file.
   */
  private long start = -1;

  private final Map<String, Long> readAs = new HashMap<>();
  private long documents;
  private long tokens;
  private long longTokens;
  private long replaced;
  private long deleted;
  private long missing;

  /**
   * Reads ahead what must be known before the job's files.
   *
   * @param number its place among the publication's jobs
   * @param preview a reader that stands at this job's changes
   */
  JobEffects(Shared shared, int number, JobId id, SkipLog log, ChangeSet.Reader preview)
      throws IOException {
    this.draft = shared.draft();
    this.replacer = shared.replacer();
    this.skips = shared.skips();
    this.mending = shared.mending();
    this.firstNew = shared.firstNew();
    this.number = number;
    this.id = id;
    this.log = log;
    List<Change.Rename> renamed = new ArrayList<>();
    this.summary =
        preview.nextJob(
            change -> {
              if (change instanceof Change.Unread unread) {
                log.add(unread.skip());
              } else if (change instanceof Change.Rename rename) {
                renamed.add(rename);
              } else if (change instanceof Change.Revise revise
                  && revise.entry().table() instanceof TablePart.Version version) {
                tableFolders.add(version.folder());
              }
            });

    this.rules = summary.rules();
    this.fingerprints = rules.loggedAs() == null ? null : new Fingerprints(rules.loggedAs());
    this.renames = new JobRenames(draft, replacer, number, renamed);
    this.missing = summary.missing();
  }

  boolean hasStarted() {
    return start >= 0;
  }

  boolean isImport() {
    return fingerprints != null;
  }

  void addFile(ReadFile read) throws IOException {
    InputFile file = read.file();
    if (!hasStarted()) {
      start = read.start();
    }
    boolean isReadable = read.isReadable();
    if (!isReadable) {
      draft.discard(read.start(), read.end());
    } else if (mending != null && file.layout() == null) {
      mending.dropKnown(file, read.start(), read.end());
    }
    LeftOut leftOut = read.logSkips(skips, log, rules);
    if (isReadable) {
      longTokens += read.slices().stream().mapToLong(SliceOutcome::longTokens).sum();
    } else if (file.layout() != null) {
      Skip cause = requireNonNull(leftOut.first());
      throw new JobFailedException(
          cause.code(),
          "Nothing was published, as a table's version would lack %s. %s"
              .formatted(file.source(), cause.detail()));
    }
    long documentsBefore = documents;
    long tokensBefore = tokens;
    countLive(read);
    // A log that has only half a line after its rotation is empty, and must not keep its old lines.
    boolean gaveNothing =
        documents == documentsBefore
            && leftOut.first() != null
            && !read.isUnfinished(leftOut.first());
    if (!rules.filesAreSources()) {
      noteUnreadSources(read, leftOut);
    } else if (!isReadable || (gaveNothing && file.resume() == null && file.layout() == null)) {
      refuse(file, leftOut);
    } else {
      replaceOlderVersion(file, leftOut.ids());
      logAsRead(read);
      Optional.ofNullable(read.slices().get(0).readAs())
          .ifPresent(way -> readAs.merge(way, 1L, Long::sum));
      renames.noteRead(file, leftOut.ids(), tokens - tokensBefore);
    }
  }

  private void countLive(ReadFile read) throws IOException {
    // Few documents are discarded, so this way few lengths have to be read from storage.
    tokens += read.slices().stream().mapToLong(SliceOutcome::tokens).sum();
    for (long document = read.start(); document < read.end(); document++) {
      if (draft.isLive(document)) {
        documents++;
      } else {
        tokens -= draft.documents().length(document);
      }
    }
  }

  private void noteUnreadSources(ReadFile read, LeftOut leftOut) throws IOException {
    unreadSources.addAll(leftOut.ids());
    for (long document = read.start();
        document < read.end() && !unreadSources.isEmpty();
        document = draft.documents().stretchEnd(document)) {
      if (draft.isLive(document)) {
        unreadSources.remove(draft.documents().source(document));
      }
    }
  }

  /** A file of which nothing could be read keeps its older version, unless the job is exact. */
  private void refuse(InputFile file, LeftOut leftOut) throws IOException {
    if (rules.isExact() && !leftOut.mayPass() && leftOut.first() != null) {
      ImportLog.Entry before = draft.imports().earlier(file.source());
      if (before != null) {
        removeDocuments(before);
      }
      draft.imports().add(requireNonNull(fingerprints).refused(file, leftOut.first()));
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
    if (!isImport()) {
      draft.imports().noteUpload(source);
    }
    replacer.replaceSource(
        source,
        number,
        start,
        older -> {
          boolean usually = isImport() || !draft.documents().hasOwnId(older);
          return wasReadAgain.test(draft.documents().file(older))
              && (mending == null ? usually : mending.replaces(older, usually));
        });
  }

  private void logAsRead(ReadFile read) throws IOException {
    InputFile file = read.file();
    long last = read.end() - 1;
    boolean isLogged = file.layout() != null || !file.partlyRead().firstSkipped().isEmpty();
    if (fingerprints == null || !file.only().isEmpty() || isLogged) {
      return;
    }
    Checkpoint checkpoint = read.checkpoint();
    // The last record may be half written. Its id could then be cut short and displace another
    // record, which only reading the whole file again would restore.
    if (checkpoint != null
        && checkpoint.resume() != null
        && last >= read.start()
        && draft.documents().hasOwnId(last)
        && draft.documents().line(last) > checkpoint.resume().linesBefore()) {
      checkpoint = checkpoint.withoutResume();
    }
    ImportLog.Entry entry = fingerprints.read(file, checkpoint);
    ImportLog.Entry before = file.resume() == null ? null : draft.imports().earlier(file.source());
    draft.imports().add(before == null ? entry : entry.displaced(before.displaced()));
  }

  /**
   * Applies the renames and the other changes. Call it after the job's last file. Renames come
   * first, because the import log takes revised entries only in order.
   */
  void complete(ChangeSet.Reader changes) throws IOException {
    missing += renames.apply(start);
    changes.nextJob(this::apply);
    renames.logAllLeftBehind();
    Optional.ofNullable(rules.oldestKept()).ifPresent(draft::noteAgeLimit);
  }

  private void apply(Change change) throws IOException {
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
      renames.logLeftBehindBefore(revise.entry().key());
      draft.imports().revise(revise.entry());
    }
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

  void countReplaced() {
    replaced++;
  }

  boolean yieldsForItsRename(long document, long rival) throws IOException {
    return renames.yields(document, rival, start);
  }

  /** Whether, of two records with one id, that of the last file by name stays. */
  boolean prefersLastFile(String source, String other) {
    return rules.isExact() || areOfOneTable(source, other);
  }

  /**
   * Whether both sources lie in a table of this job. There, of two rows with one id, the later
   * file's must always win: each new version reads the files that lost rows again, so the rows
   * would otherwise take turns.
   */
  private boolean areOfOneTable(String source, String other) {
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

  /** Stores its list of skips, and returns a result whose generation is not yet set. */
  JobResult finish(StorageWriter writer) throws IOException {
    log.store(writer, id);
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

  @Override
  public void close() throws IOException {
    log.close();
  }
}
