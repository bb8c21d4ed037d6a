package io.termdex.job.run;

import static java.util.Objects.requireNonNull;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.Replacer;
import io.termdex.index.manifest.ImportLog;
import io.termdex.input.Change;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Takes the documents of one job's renamed files from their old names. */
final class JobRenames {
  /** A renamed file, as it was read under its new name. */
  private record Arrival(InputFile file, Set<String> skipped, long tokens) {}

  private final Draft draft;
  private final Replacer replacer;
  private final int job;
  private final List<Change.Rename> renames;
  private final Map<String, Change.Rename> renamesByNewName = new HashMap<>();
  private final Map<String, Arrival> arrivals = new HashMap<>();

  /** The entries of old names that keep some documents, by key, until they are logged. */
  private final NavigableMap<String, ImportLog.Entry> leftBehind = new TreeMap<>();

  JobRenames(Draft draft, Replacer replacer, int job, List<Change.Rename> renames) {
    this.draft = draft;
    this.replacer = replacer;
    this.job = job;
    this.renames = renames;
    renames.forEach(rename -> renamesByNewName.put(rename.newName(), rename));
  }

  /** Call this for each file that the job has read. */
  void noteRead(InputFile file, Set<String> skipped, long tokens) {
    if (renamesByNewName.containsKey(file.source())) {
      arrivals.put(file.source(), new Arrival(file, skipped, tokens));
    }
  }

  /**
   * Returns how many old names have gone from their paths and still have documents.
   *
   * @param start the number of the job's first document
   */
  long apply(long start) throws IOException {
    long missing = 0;
    for (Change.Rename rename : renames) {
      if (emptyOldName(rename, start)) {
        draft.imports().noteRenamed(rename.entry().source());
      } else if (rename.isGone()) {
        missing++;
      }
    }
    return missing;
  }

  /** The import log takes revised entries only in order, so call this before revising a key. */
  void logLeftBehindBefore(String key) throws IOException {
    log(leftBehind.headMap(key));
  }

  void logAllLeftBehind() throws IOException {
    log(leftBehind);
  }

  private void log(Map<String, ImportLog.Entry> entries) throws IOException {
    for (ImportLog.Entry entry : entries.values()) {
      draft.imports().revise(entry);
    }
    entries.clear();
  }

  /**
   * Deletes a renamed file's old documents, except the lines and entries that were not read under
   * the new name. Returns true if none are left.
   */
  private boolean emptyOldName(Change.Rename rename, long start) throws IOException {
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
          job,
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
  boolean yields(long document, long rival, long start) throws IOException {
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
}
