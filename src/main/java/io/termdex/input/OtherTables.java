package io.termdex.input;

import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.TablePart;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Found;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOPredicate;
import org.apache.lucene.internal.hppc.LongHashSet;
import org.apache.lucene.util.IOSupplier;

/**
 * What the rest of an index means for a table that has new files. The index may hold the same table
 * under an earlier folder. And it may hold the same files for another table, as with a shallow
 * clone, though a row's id can stand for only one of them.
 */
final class OtherTables {
  private final IOSupplier<ImportLog> logs;
  private final IOPredicate<String> isGone;
  private final List<TablePart.Version> versions = new ArrayList<>();

  /**
   * Hashes of the data files that lie outside their table's folder. Most new files are not among
   * them, and then the import log need not be searched for a clash.
   */
  private final LongHashSet borrowed = new LongHashSet();

  /** Hashes of the files that this job reads for the tables so far. */
  private final LongHashSet claimed = new LongHashSet();

  private boolean isLoaded;

  OtherTables(IOSupplier<ImportLog> logs, IOPredicate<String> isGone) {
    this.logs = logs;
    this.isGone = isGone;
  }

  /** The folders where this table was before it moved, or where its name used to lead. */
  Set<String> earlierFolders(Found.Table table) throws IOException {
    load();
    Set<String> folders = new HashSet<>();
    for (TablePart.Version other : versions) {
      if (!other.folder().equals(table.key())
          && (other.path().equals(table.path())
              || (other.uuid().equals(table.version().uuid()) && isGone.test(other.folder())))) {
        folders.add(other.folder());
      }
    }
    return folders;
  }

  /**
   * Takes a table's new files, or refuses the table if the index has one of them for something
   * else.
   *
   * @param files their hashes
   * @param borrows whether any lies outside the table's folder
   */
  void claim(Found.Table table, LongHashSet files, boolean borrows) throws IOException {
    Set<String> earlierFolders = earlierFolders(table);
    boolean mayClash = borrows;
    for (long file : files.toArray()) {
      if (claimed.contains(file)) {
        throw shared("another table under these paths");
      }
      mayClash |= borrowed.contains(file);
    }
    if (mayClash) {
      try (ImportLog log = logs.get()) {
        for (var entry = log.takeBefore(null); entry != null; entry = log.takeBefore(null)) {
          TablePart part = entry.table();
          if (files.contains(Fingerprints.hash(entry.source()))
              && (part == null
                  ? !table.mayBeDataFile(entry.source())
                  : !earlierFolders.contains(part.folder()))) {
            throw shared(part == null ? entry.source() : "the table " + part.folder());
          }
        }
      }
    }
    claimed.addAll(files);
  }

  private static UnreadableException shared(String other) {
    return UnreadableException.ofTable(
        "The table shares data files with %s, and an index can hold a file's rows only once. Add it to another index."
            .formatted(other));
  }

  private void load() throws IOException {
    if (isLoaded) {
      return;
    }
    try (ImportLog log = logs.get()) {
      for (var entry = log.takeBefore(null); entry != null; entry = log.takeBefore(null)) {
        if (entry.table() instanceof TablePart.Version version) {
          versions.add(version);
        } else if (entry.table() != null && !entry.source().startsWith(entry.table().folder())) {
          borrowed.add(Fingerprints.hash(entry.source()));
        }
      }
    }
    isLoaded = true;
  }
}
