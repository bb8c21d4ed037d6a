package io.termdex.input;

import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.RowSet;
import io.termdex.index.manifest.TablePart;
import io.termdex.source.document.Constant;
import io.termdex.source.document.TableLayout;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.TableVersion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.apache.lucene.internal.hppc.LongHashSet;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the changes that take an index from the version of a table that it holds to another. A data
 * file never changes, so it is read once. Later versions only delete its rows, or drop it.
 *
 * <p>A table gives its files in any order. So the files that the index holds are first noted as
 * hashes, the others are then sorted on disk, and last those are merged with the import log.
 */
final class TableComparison {
  /**
   * What the tables of one job have in common.
   *
   * @param mustReread tells a file whose rows are to be read even if the table has not changed
   * @param onDisplaced hears of the first file of an unchanged table that has lost rows to others
   * @param onOutdated hears of the files whose rows in the index go, in whole or in part
   * @param isTooOld tells by its time a file whose rows are not wanted
   */
  record Shared(
      AllowedFiles files,
      OtherTables others,
      Fingerprints fingerprints,
      Predicate<ImportLog.Entry> mustReread,
      Consumer<String> onDisplaced,
      Consumer<String> onOutdated,
      LongPredicate isTooOld,
      Path scratch,
      IOConsumer<Change> changes) {}

  /** A data file that the index lacks, or holds as it was in another version. */
  private record Pending(
      InputFile file, Map<String, Constant> constants, TablePart.DataFile part) {}

  private final Shared shared;
  private final Found.Table table;
  private final TableVersion version;

  private TablePart.@Nullable Version held;
  private boolean mayBeCurrent = true;
  private @Nullable String firstDisplaced;

  /** Hashes of the table's files that the index has. */
  private final LongHashSet known = new LongHashSet();

  /** Hashes of the known files whose rows need not be read again. */
  private final LongHashSet reusable = new LongHashSet();

  /** For each reusable file, a hash of its name, its partition values and its deletes. */
  private final LongHashSet states = new LongHashSet();

  /** Hashes of the version's files. */
  private final LongHashSet live = new LongHashSet();

  /** Hashes of the live files that are new to the index. */
  private final LongHashSet added = new LongHashSet();

  /** Whether an added file lies outside the table's folder. */
  private boolean borrows;

  private long newestTooOld;
  private long unchanged;

  TableComparison(Shared shared, Found.Table table) {
    this.shared = shared;
    this.table = table;
    this.version = table.version();
  }

  /**
   * Hands on the changes, and returns how many files are unchanged.
   *
   * @param preview a second reader of the import log, which has not yet passed the table
   * @throws UnreadableException before it hands on any change, or takes any entry from {@code log}
   */
  long run(ImportLog preview, ImportLog log) throws IOException {
    noteEntries(preview);
    if (isCurrent()) {
      if (firstDisplaced != null) {
        shared.onDisplaced.accept(firstDisplaced);
      }
      log.passOverBefore(ImportLog.afterTable(table.key()));
      return known.size();
    }
    TableSchema schema = version.schema();
    if (held == null || !held.uuid().equals(version.uuid()) || !schema.readsLike(held.schema())) {
      reusable.clear();
    }
    try (var pending = new SortedSpool<>(Pending.class, shared.scratch)) {
      version.eachFile(file -> examine(file, pending));
      shared.others.claim(table, added, borrows);
      for (String folder : shared.others.earlierFolders(table)) {
        shared.changes.accept(new Change.RemoveTable(folder));
        shared.onOutdated.accept(folder + Character.MAX_VALUE);
      }
      var now =
          new TablePart.Version(
              table.key(),
              table.path(),
              version.uuid(),
              version.id(),
              schema,
              live.size(),
              newestTooOld);
      shared.changes.accept(new Change.Revise(ImportLog.Entry.of(now)));
      var unused = log.take(ImportLog.keyInTable(table.key(), ""));
      pending.drainTo(file -> apply(file, schema, log));
      removeDropped(ImportLog.afterTable(table.key()), log);
    }
    return unchanged;
  }

  private void noteEntries(ImportLog preview) throws IOException {
    ImportLog.Entry first = preview.take(ImportLog.keyInTable(table.key(), ""));
    held = first == null ? null : (TablePart.Version) first.table();
    String end = table.key() + Character.MAX_VALUE;
    for (var entry = preview.takeBefore(end); entry != null; entry = preview.takeBefore(end)) {
      long source = Fingerprints.hash(entry.source());
      if (entry.table() instanceof TablePart.DataFile part && part.folder().equals(table.key())) {
        known.add(source);
        boolean isWhole = isWhole(entry);
        mayBeCurrent &= isWhole;
        // A row that gave way to another with its id must return if the other has left the table.
        if (isWhole && entry.displaced() == ImportLog.Displaced.NO) {
          reusable.add(source);
          states.add(stateOf(entry.source(), part.constants(), part.deletes()));
        } else if (firstDisplaced == null) {
          firstDisplaced = entry.source();
        }
      } else if (entry.table() == null && table.mayBeDataFile(entry.source())) {
        // It was imported on its own, with the rows that the table has deleted.
        mayBeCurrent = false;
        reusable.remove(source);
      }
    }
  }

  private boolean isWhole(ImportLog.Entry entry) {
    return !shared.mustReread.test(entry)
        && entry.state() == ImportLog.State.WHOLE
        && shared.fingerprints.hasSameOptions(entry)
        && !shared.isTooOld.test(entry.modifiedAt());
  }

  private boolean isCurrent() {
    return mayBeCurrent
        && held != null
        && held.id().equals(version.id())
        && held.path().equals(table.path())
        && held.fileCount() == known.size()
        && (held.newestTooOld() == 0 || shared.isTooOld.test(held.newestTooOld()));
  }

  private void examine(TableVersion.DataFile file, SortedSpool<Pending> pending)
      throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("Interrupted while listing " + table.path());
    }
    String source = shared.files.idOf(file.location());
    long hash = Fingerprints.hash(source);
    long constants = Fingerprints.hash(new TreeMap<>(file.constants()).toString());
    long deletes = Fingerprints.hash(file.deletesId());
    if (!live.add(hash)) {
      throw UnreadableException.ofTable(
          "The table lists %s twice, so its rows have no ids of their own. Rewrite that file."
              .formatted(source));
    }
    if (reusable.contains(hash) && states.contains(stateOf(source, constants, deletes))) {
      unchanged++;
      return;
    }
    InputFile pinned = pin(file.location());
    if (shared.isTooOld.test(pinned.modifiedAt())) {
      live.remove(hash);
      newestTooOld = Math.max(newestTooOld, pinned.modifiedAt());
      return;
    }
    if (!known.contains(hash)) {
      added.add(hash);
      borrows |= !source.startsWith(table.key());
    }
    var part =
        new TablePart.DataFile(table.key(), constants, deletes, RowSet.of(file.deletedRows()));
    pending.add(source, new Pending(pinned, file.constants(), part));
  }

  private InputFile pin(String location) throws IOException {
    try {
      return shared.files.pin(location);
    } catch (FileNotFoundException e) {
      throw UnreadableException.missingFromTable(String.valueOf(e.getMessage()));
    }
  }

  private static long stateOf(String source, long constants, long deletes) {
    return Fingerprints.hash(constants + " " + deletes + " " + source);
  }

  private void apply(Pending pending, TableSchema schema, ImportLog log) throws IOException {
    InputFile file = pending.file;
    String key = ImportLog.keyInTable(table.key(), file.source());
    removeDropped(key, log);
    ImportLog.Entry before = log.take(key);
    if (before != null) {
      shared.onOutdated.accept(file.source());
    }
    RowSet toRemove = pending.part.deletedRows();
    if (before != null
        && reusable.contains(Fingerprints.hash(file.source()))
        && before.table() instanceof TablePart.DataFile earlier
        && earlier.constants() == pending.part.constants()
        && earlier.deletedRows().without(toRemove).isEmpty()) {
      toRemove = toRemove.without(earlier.deletedRows());
    } else {
      shared.changes.accept(
          new Change.Read(file.inTable(new TableLayout(schema, pending.constants))));
    }
    if (!toRemove.isEmpty()) {
      shared.changes.accept(new Change.RemoveRows(file.source(), toRemove));
    }
    shared.changes.accept(
        new Change.Revise(shared.fingerprints.read(file, null).asPartOf(pending.part)));
  }

  /** Removes the files before this key that the version no longer has. */
  private void removeDropped(String key, ImportLog log) throws IOException {
    for (var entry = log.takeBefore(key); entry != null; entry = log.takeBefore(key)) {
      if (!live.contains(Fingerprints.hash(entry.source()))) {
        shared.changes.accept(new Change.Remove(entry));
        shared.onOutdated.accept(entry.source());
      }
    }
  }
}
