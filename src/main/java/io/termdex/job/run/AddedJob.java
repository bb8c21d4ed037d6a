package io.termdex.job.run;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.Replacer;
import io.termdex.index.manifest.JobResult;
import io.termdex.job.store.JobInput;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.SkipLog;
import io.termdex.mapreduce.report.SegmentOutput.Read;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out what one job of a batch adds to a draft, leaves out and replaces, file by file. */
final class AddedJob implements Closeable, ListedFiles.OldNames {
  private final Renames renames;
  private final int number;
  private final JobRecord job;
  private final JobRequest.Add request;
  private final JobInput input;
  private final Draft draft;
  private final Replacer replacer;
  private final SkipLog log;
  private final @Nullable ListedFiles listed;
  private long firstDocument = -1;
  private long documents;
  private long tokens;
  private long longTokens;
  private long replaced;
  private long deleted;

  /** Whether the current file had a fault that may pass while the file stays as it is. */
  private boolean mayReadLater;

  /**
   * Starts with no files.
   *
   * @param number its place in the batch
   * @param listed null unless it reads from paths
   */
  AddedJob(
      int number,
      JobRecord job,
      JobInput input,
      Draft draft,
      Replacer replacer,
      SkipLog log,
      @Nullable ListedFiles listed) {
    this.number = number;
    this.job = job;
    this.request = (JobRequest.Add) job.request();
    this.input = input;
    this.draft = draft;
    this.replacer = replacer;
    this.log = log;
    this.listed = listed;
    this.renames = new Renames(draft);
  }

  /** Takes a file whose slices gave the documents from {@code from} to before {@code to}. */
  void addFile(List<Read> slices, long from, long to, SkipReader skips) throws IOException {
    firstDocument = firstDocument < 0 ? from : firstDocument;
    InputFile file = slices.get(0).input().slice().file();
    mayReadLater = false;
    if (!slices.stream().allMatch(Read::readable)) {
      draft.discard(from, to);
      logFirstCause(file, slices, skips);
      noteRefused(file);
      return;
    }
    long skipsBefore = log.count();
    long documentsBefore = documents;
    Set<String> skippedWithin = logSkips(file, slices, skips);
    for (long document = from; document < to; document++) {
      if (draft.isLive(document)) {
        documents++;
        tokens += draft.documents().length(document);
      }
    }
    // If nothing in a file could be read, its older version stays.
    if (file.kind() == InputFile.Kind.INLINE) {
      replaceInline(file.only(), skippedWithin, from, to);
    } else if (log.count() == skipsBefore || documents > documentsBefore) {
      replace(file, skippedWithin);
      if (listed != null && file.only().isEmpty() && listed.wasRead(file)) {
        renames.add(file, skippedWithin);
      }
    } else {
      noteRefused(file);
    }
  }

  private void noteRefused(InputFile file) throws IOException {
    if (listed != null && !mayReadLater) {
      listed.wasRefused(file);
    }
  }

  boolean readsPaths() {
    return listed != null;
  }

  /** Deletes what renamed files left under their old names. Call it after the last file. */
  void replaceOldNames() throws IOException {
    if (listed != null) {
      listed.finish(this);
    }
    Optional.ofNullable(request.pass())
        .map(JobRequest.Pass::oldestKept)
        .ifPresent(draft::noteAgeLimit);
  }

  /** Whether one of this job's documents gives way to a rival. See {@link Renames#yieldsTo}. */
  boolean yieldsTo(long document, long rival) throws IOException {
    return renames.yieldsTo(document, rival, firstDocument);
  }

  /** Takes one of this job's documents out of its counts. */
  void takeBack(long document) throws IOException {
    documents--;
    tokens -= draft.documents().length(document);
  }

  /** Counts an older document that this job has replaced. */
  void countReplaced() {
    replaced++;
  }

  /** Takes back one of this job's documents, since a later one of the job has its id. */
  void dropDuplicate(long document) throws IOException {
    takeBack(document);
    log.addLoser(
        draft.documents().id(document),
        "duplicate_id",
        "A later document of this job has the same id, and is kept instead of this one from %s."
            .formatted(draft.documents().file(document).name()));
  }

  /** Stores the list of skips, and returns the job's result, whose generation is not yet set. */
  JobResult finish(StorageWriter writer) throws IOException {
    log.store(writer, job.id());
    return new JobResult(
        documents,
        replaced,
        deleted,
        listed == null ? 0 : listed.unchanged(),
        listed == null ? 0 : listed.hidden(),
        listed == null ? 0 : listed.missing(),
        log.count(),
        tokens,
        longTokens,
        0);
  }

  @Override
  public void close() throws IOException {
    log.close();
  }

  /** Every slice may have failed in the same way, and one reason is enough. */
  private void logFirstCause(InputFile file, List<Read> slices, SkipReader skips)
      throws IOException {
    long before = log.count();
    for (Read slice : slices) {
      skips.forEach(
          slice,
          skip -> {
            mayReadLater |= skip.mayPass();
            if (skip.origin().file().equals(file.source())
                && skip.line() == 0
                && log.count() == before) {
              log.add(skip);
            }
          });
    }
  }

  /** Returns the archive entries, inline documents or listed files' lines that were skipped. */
  private Set<String> logSkips(InputFile file, List<Read> slices, SkipReader skips)
      throws IOException {
    Set<String> skipped = new HashSet<>();
    for (Read slice : slices) {
      longTokens += slice.longTokens();
      log.addUnlisted(slice.skips().unlisted());
      skips.forEach(
          slice,
          skip -> {
            log.add(skip);
            mayReadLater |= skip.mayPass();
            if (skip.line() == 0 || file.kind() == InputFile.Kind.INLINE) {
              skipped.add(skip.origin().rawName());
            } else if (listed != null) {
              skipped.add(skip.origin().rawName() + skip.origin().numberMark() + skip.line());
            }
          });
    }
    return skipped;
  }

  private void replace(InputFile file, Set<String> skippedEntries) throws IOException {
    Set<String> only = file.only();
    replaceSource(
        file.source(),
        older ->
            (only.isEmpty() || isWithin(only, older.name()) || isWithin(only, older.rawName()))
                && !isWithin(skippedEntries, older.rawName()));
  }

  /** Spares what was skipped under the new name, and returns whether the old name is now empty. */
  @Override
  public boolean replace(String oldName, String newName) throws IOException {

    boolean[] spared = {false};
    replacer.replaceSource(
        oldName,
        number,
        firstDocument,
        older -> {
          boolean stays = renames.spares(older, oldName, newName);
          spared[0] |= stays;
          return !stays;
        });
    return !spared[0];
  }

  @Override
  public void remove(String name) throws IOException {
    deleted += replacer.removeSource(name);
  }

  /** Each inline document is a source of its own. */
  private void replaceInline(Set<String> only, Set<String> skipped, long from, long to)
      throws IOException {
    for (long document = from; document < to; document = draft.documents().stretchEnd(document)) {
      if (draft.isLive(document)) {
        replaceSource(draft.documents().source(document), older -> true);
      }
    }
    // A text with no lines gives no document, so only the request tells that it was sent.
    if (request.options().unit() == ReadOptions.Unit.LINE) {
      input.eachInline(
          document -> {
            if ((only.isEmpty() || only.contains(document.id()))
                && !skipped.contains(document.id())) {
              replaceSource(document.id(), older -> true);
            }
          });
    }
  }

  /**
   * An upload leaves records with ids of their own alone, since people reuse names such as
   * batch.jsonl.
   */
  private void replaceSource(String source, Predicate<DocumentFile> wasReadAgain)
      throws IOException {
    if (listed == null) {
      draft.imports().noteUpload(source);
    }
    replacer.replaceSource(
        source,
        number,
        firstDocument,
        older ->
            (listed != null || !draft.documents().hasOwnId(older))
                && wasReadAgain.test(draft.documents().file(older)));
  }

  /** Whether a file is one of these, or inside an archive that is. */
  private static boolean isWithin(Set<String> files, String name) {
    return !files.isEmpty() && Origin.withContainers(name).anyMatch(files::contains);
  }
}
