package io.termdex.input;

import io.termdex.index.Index;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.TablePart;
import io.termdex.source.Contents;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.Listing;
import io.termdex.source.fs.PartlyRead;
import io.termdex.source.fs.PathLister;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.function.IOPredicate;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The changes of an import, which removes a file only if its content lives on under another name.
 */
final class ImportComparison extends Comparison implements Closeable {
  private final Input.Import input;
  private final ReadOptions loggedAs;
  private final @Nullable RetriedFiles retried;
  private final Renames renames;

  /** The last file that has gone, until the next imported one shows whether it was compressed. */
  private ImportLog.@Nullable Entry justGone;

  private boolean hasImportedBefore;
  private boolean hasImportedElsewhere;

  /** How many files have left the paths, and were not found under another name. */
  private long missing;

  ImportComparison(
      Input.Import input,
      ReadOptions options,
      InputFolder stored,
      Contents contents,
      Path scratch,
      IOConsumer<Change> changes)
      throws IOException {
    super(input, loggedAs(input, options), contents, scratch, changes);
    this.input = input;
    this.loggedAs = loggedAs(input, options);
    this.retried = input.retryOfSkips() == null ? null : new RetriedFiles(stored.files());
    this.renames = new Renames(contents, scratch);
  }

  private static ReadOptions loggedAs(Input.Import input, ReadOptions options) {
    return input.retryOfSkips() == null ? options : input.retryOfSkips().importOptions();
  }

  Change.Summary run(PathLister lister, Index index) throws IOException {
    String log = index.manifest().importLog();
    hasImportedBefore = log != null;
    Listing listing = merge(lister, index, log);
    noteGone(null);
    if (hasImportedElsewhere && renames.hasArrivals()) {
      noteMovedIn(listing, lister.goneFiles(), index, log);
    }
    renames.find(
        fingerprints,
        rename -> {
          missing -= rename.isGone() && listing.covers(rename.entry().source()) ? 1 : 0;
          changes.accept(rename);
        });
    var rules = new Change.Rules(true, loggedAs, false, null);
    if (retried == null) {
      return new Change.Summary(rules, unchanged, hidden, missing, tables, log);
    }
    for (Skip skip : retried.vanished()) {
      changes.accept(new Change.Unread(skip));
    }
    return new Change.Summary(rules, 0, 0, 0, tables, log);
  }

  @Override
  void onFile(InputFile file, ImportLog.@Nullable Entry before) throws IOException {
    if (before != null) {
      removeIfCompressedInto(before);
    }
    if (retried != null) {
      InputFolder.File wanted = retried.find(file.source());
      if (wanted != null) {
        retry(file.narrowedTo(wanted.only()), wanted.partlyRead(), before);
      } else if (before != null && !fingerprints.hasStampOf(file, before)) {
        renames.departed(before, /* isGone= */ false);
      }
    } else if (before == null
        || input.readsUnchanged()
        || !(passOverIfUnchanged(file, before) || resumeIfGrown(file, before))) {
      readAnew(file, before);
    }
  }

  /**
   * Adds the change that retries a file. Its skipped lines can only be filled in if it still has
   * the content that was indexed.
   */
  private void retry(InputFile file, PartlyRead earlier, ImportLog.@Nullable Entry before)
      throws IOException {
    if (before == null || earlier.firstSkipped().isEmpty()) {
      readAnew(file.completing(earlier.withNoLinesStored()), before);
      return;
    }
    InputFile imported = asImported(file, before);
    if (imported == null) {
      // Reading it anew would delete the good lines of a log that has been rotated.
      skipAsChanged(
          file.source(),
          "The file is no longer the one that lost lines. Import its path again, and retry that job if it skips anything.");
    } else {
      changes.accept(new Change.Read(imported.completing(earlier)));
      renames.arrived(imported);
    }
  }

  /**
   * The file as far as the index holds it, or null if it has changed in other ways than by growing.
   */
  private @Nullable InputFile asImported(InputFile file, ImportLog.Entry before)
      throws IOException {
    if (before.state() != ImportLog.State.WHOLE || !fingerprints.hasSameOptions(before)) {
      return null;
    }
    if (fingerprints.hasStampOf(file, before) && before.hasTag(file.tag())) {
      return file;
    }
    Checkpoint read = before.checkpoint();
    if (read != null && canResume(file, before, read)) {
      return file.upTo(read.length());
    }
    return read != null && contents.hasContent(file, read) ? file : null;
  }

  private void readAnew(InputFile file, ImportLog.@Nullable Entry before) throws IOException {
    changes.accept(new Change.Read(file));
    boolean isAsBefore =
        before != null && fingerprints.hasStampOf(file, before) && before.hasTag(file.tag());
    if (before != null && !isAsBefore) {
      renames.departed(before, /* isGone= */ false);
    }
    // A file that has regained an old name looks as before, but its lines are under another name.
    boolean mayBeBack =
        before != null
            && (before.state() == ImportLog.State.LEFT_BEHIND
                || before.state() == ImportLog.State.PARTLY_DELETED);
    // A retry may read the rest of a file that was renamed before the first attempt.
    if (hasImportedBefore && (!isAsBefore || mayBeBack || retried != null)) {
      renames.arrived(file);
    }
  }

  /**
   * Removes the file that has just gone if {@code kept} is its compressed copy. An import that ran
   * during the compression may have read both app.log.1 and app.log.1.gz.
   */
  private void removeIfCompressedInto(ImportLog.Entry kept) throws IOException {
    ImportLog.Entry gone = justGone;
    if (gone != null
        && retried == null
        && kept.state() == ImportLog.State.WHOLE
        && kept.source().startsWith(gone.source() + ".")
        && gone.checkpoint() != null
        && kept.checkpoint() != null
        && gone.checkpoint().hasContentOf(kept.checkpoint())) {
      changes.accept(new Change.Remove(gone));
      justGone = null;
    }
  }

  @Override
  void onUnreadable(Found.Unreadable found) throws IOException {
    if (retried == null || retried.find(found.skip().origin().source()) != null) {
      changes.accept(new Change.Unread(found.skip()));
    }
  }

  @Override
  void onUnlisted(ImportLog.Entry entry, Listing listing) throws IOException {
    if (listing.wouldHaveFound(entry.source())) {
      removeIfCompressedInto(entry);
      noteGone(entry);
    } else {
      hasImportedElsewhere = true;
    }
  }

  /** A table that has gone counts as one missing file, and keeps its rows as a file would. */
  @Override
  void onUnlistedTable(ImportLog.Entry entry, String path, Listing listing) {
    if (entry.table() instanceof TablePart.Version && listing.wouldHaveFound(entry.source())) {
      missing++;
    }
  }

  /**
   * Fails the job if one of its paths names this table. A table that was found in a folder is only
   * skipped.
   */
  @Override
  void onRefused(Found.Table table, UnreadableException cause) throws IOException {
    if (input.paths().contains(table.path())) {
      throw cause.toRefusal(table.path());
    }
    onUnreadable(table.refused(cause));
  }

  @Override
  boolean mustReread(ImportLog.Entry dataFile) {
    return input.readsUnchanged()
        || (retried != null && retried.names().contains(dataFile.source()));
  }

  /**
   * A retry takes a table that was skipped whole. It reads a data file that lost rows only if that
   * changes nothing else, since its path may name a version that a later job has moved on from.
   */
  @Override
  boolean isWanted(Found.Table table, IOSupplier<ImportLog> preview) throws IOException {
    if (retried == null || retried.find(table.path()) != null) {
      return true;
    }
    Set<String> lostRows = new TreeSet<>();
    retried.names().stream().filter(table::mayBeDataFile).forEach(lostRows::add);
    ImportLog log = preview.get();
    ImportLog.Entry held = log.take(ImportLog.keyInTable(table.key(), ""));
    long wholeFiles = 0;
    String end = ImportLog.afterTable(table.key());
    for (var entry = log.takeBefore(end); entry != null; entry = log.takeBefore(end)) {
      if (retried.names().contains(entry.source())) {
        lostRows.add(entry.source());
      }
      if (entry.state() == ImportLog.State.WHOLE && fingerprints.hasSameOptions(entry)) {
        wholeFiles++;
      }
    }
    boolean isAsImported =
        held != null
            && held.table() instanceof TablePart.Version version
            && version.id().equals(table.version().id())
            && version.fileCount() == wholeFiles;
    for (String source : lostRows) {
      retried.find(source);
      if (!isAsImported) {
        skipAsChanged(
            source,
            "The table or its rows in the index have changed since. Import it again with force=true, and retry that job if it skips anything.");
      }
    }
    return isAsImported && !lostRows.isEmpty();
  }

  private void skipAsChanged(String source, String detail) throws IOException {
    changes.accept(new Change.Unread(new Skip(new Origin(source, source), 0, "changed", detail)));
  }

  /** A file may have come from a path of an earlier import, as when a log is archived. */
  private void noteMovedIn(
      Listing listing, IOPredicate<String> isGone, Index index, @Nullable String logName)
      throws IOException {
    MovedIn movedIn = renames.movedIn();
    try (ImportLog log = ImportLog.open(index.folder(), logName)) {
      for (var entry = log.takeBefore(null); entry != null; entry = log.takeBefore(null)) {
        if (entry.table() == null
            && movedIn.mayInclude(entry)
            && !listing.covers(entry.source())
            && isGone.test(entry.source())) {
          renames.departed(entry, /* isGone= */ true);
        }
      }
    }
  }

  private void noteGone(ImportLog.@Nullable Entry next) throws IOException {
    if (justGone != null) {
      missing++;
      renames.departed(justGone, /* isGone= */ true);
    }
    justGone = next;
  }

  @Override
  public void close() throws IOException {
    renames.close();
  }
}
