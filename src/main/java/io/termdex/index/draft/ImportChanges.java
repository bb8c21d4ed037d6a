package io.termdex.index.draft;

import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.TablePart;
import io.termdex.storage.checksum.Compressed;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a draft changes in the import log. The lists that grow with a folder wait in scratch files.
 */
public final class ImportChanges implements Closeable {
  private static final Pattern NAME_OF_A_PATH = Pattern.compile("(?!https?:)[a-z][a-z0-9]*:/");

  /** Entries in the order of their sources, which are read once after the last has been added. */
  private static final class Spool implements Closeable {
    private final Path scratch;
    private @Nullable Path file;
    private ImportLog.@Nullable Appender out;

    Spool(Path scratch) {
      this.scratch = scratch;
    }

    void add(ImportLog.Entry entry) throws IOException {
      if (out == null) {
        file = Files.createTempFile(scratch, "imports", "");
        out = new ImportLog.Appender(new BufferedOutputStream(Files.newOutputStream(file)));
      }
      out.add(entry);
    }

    boolean isEmpty() {
      return file == null;
    }

    ImportLog read() throws IOException {
      IOUtils.close(out);
      out = null;
      return file == null
          ? ImportLog.empty()
          : ImportLog.of(new BufferedInputStream(Files.newInputStream(file)));
    }

    @Override
    public void close() throws IOException {
      IOUtils.close(out, () -> IOUtils.deleteFilesIfExist(file));
    }
  }

  private final Spool imported;
  private final Spool removed;
  private final Spool revised;
  private final IOSupplier<ImportLog> openEarlier;
  private @Nullable ImportLog earlier;

  private final Set<String> overwritten = new HashSet<>();
  private final Set<String> removedTables = new HashSet<>();
  private final Set<String> withOwnRivals = new HashSet<>();
  private final Set<String> renamed = new HashSet<>();
  private final Map<String, ImportLog.Displaced> displaced = new HashMap<>();

  /**
   * The greatest source that has lost a record with an id of its own, other than by being
   * displaced. Records of earlier files that it had displaced may have to be read again.
   */
  private String lastWithRecordGone = "";

  private @Nullable AppliedDelete deletion;

  ImportChanges(Path scratch, IOSupplier<ImportLog> openEarlier) {
    this.imported = new Spool(scratch);
    this.removed = new Spool(scratch);
    this.revised = new Spool(scratch);
    this.openEarlier = openEarlier;
  }

  /** Whether both are imported files, and a fresh import would read the first after the second. */
  public static boolean isReadAfter(String source, String other) {
    return isOfPath(source) && isOfPath(other) && source.compareTo(other) > 0;
  }

  private static boolean isOfPath(String source) {
    return NAME_OF_A_PATH.matcher(source).lookingAt();
  }

  /** A source's entry before this draft. Ask once for a source, and in their order. */
  public ImportLog.@Nullable Entry earlier(String source) throws IOException {
    if (earlier == null) {
      earlier = openEarlier.get();
    }
    return earlier.take(source);
  }

  /**
   * Adds or replaces an entry without its file having been read. Call it in the order of the keys.
   */
  public void revise(ImportLog.Entry entry) throws IOException {
    revised.add(entry);
  }

  /** Drops the entry of a file's old name, in any order. If the name is also added, that stays. */
  public void noteRenamed(String oldName) {
    renamed.add(oldName);
  }

  /** Drops all entries of a table, and visits each. */
  public void removeTable(String folder, IOConsumer<ImportLog.Entry> visitor) throws IOException {
    removedTables.add(folder);
    try (ImportLog log = openEarlier.get()) {
      log.passOverBefore(ImportLog.keyInTable(folder, ""));
      String end = ImportLog.afterTable(folder);
      for (var entry = log.takeBefore(end); entry != null; entry = log.takeBefore(end)) {
        visitor.accept(entry);
      }
    }
  }

  /**
   * Notes that a record of {@code source} was deleted because a record of {@code winner} has the
   * same id.
   */
  public void noteDisplaced(String source, String winner) {
    if (isReadAfter(winner, source)) {
      displaced.putIfAbsent(source, ImportLog.Displaced.BY_LATER_FILE);
    } else if (isReadAfter(source, winner)) {
      displaced.put(source, ImportLog.Displaced.WRONGLY);
    } else if (source.equals(winner)) {
      withOwnRivals.add(source);
    }
  }

  /**
   * Notes that a record was deleted because its file has changed or gone. It may have displaced an
   * earlier file's record with the same id, which should then come back.
   */
  void noteRecordGone(String source) {
    if (source.compareTo(lastWithRecordGone) > 0 && isOfPath(source)) {
      lastWithRecordGone = source;
    }
  }

  /** Notes that a listed file has been read. Call it in the order of the sources. */
  public void add(ImportLog.Entry entry) throws IOException {
    imported.add(entry);
  }

  /**
   * Drops an entry of the earlier log. If its source is also added, the new entry stays. Call it in
   * the order of the sources.
   */
  public void remove(ImportLog.Entry entry) throws IOException {
    removed.add(entry);
  }

  /**
   * Notes an upload. If it has the name of an imported file, no mirror may remove it as that file.
   */
  public void noteUpload(String source) {
    if (isOfPath(source)) {
      overwritten.add(source);
    }
  }

  /** Notes a deletion, so that importing a path again brings back what was deleted. */
  void noteDeletion(AppliedDelete applied) {
    deletion = applied;
  }

  boolean changes(@Nullable String earlierLog) {
    return !imported.isEmpty()
        || !removed.isEmpty()
        || !revised.isEmpty()
        || !renamed.isEmpty()
        || !removedTables.isEmpty()
        || (earlierLog != null && (deletion != null || !overwritten.isEmpty()));
  }

  /** Writes the next log, as one merge of the earlier one with the changes. */
  void write(OutputStream file) throws IOException {
    try (ImportLog before = openEarlier.get();
        ImportLog added = imported.read();
        ImportLog dropped = removed.read();
        ImportLog changed = revised.read();
        var out = new ImportLog.Appender(Compressed.onto(file))) {
      for (var old = before.takeBefore(null); old != null; old = before.takeBefore(null)) {
        copyBefore(old.key(), added, changed, out);
        ImportLog.Entry newer = added.take(old.key());
        ImportLog.Entry kept = Objects.requireNonNullElse(changed.take(old.key()), old);
        if (newer != null) {
          // A file that could not be read has not taken an upload's place.
          boolean uploadStays =
              old.state() == ImportLog.State.OVERWRITTEN
                  && newer.state() == ImportLog.State.REFUSED;
          out.add(uploadStays ? old : withDisplacement(newer));
        } else if (dropped.take(old.key()) == null && !hasMoved(old)) {
          AppliedDelete.Loss loss =
              deletion == null || old.table() instanceof TablePart.Version
                  ? AppliedDelete.Loss.NONE
                  : deletion.lossOf(old.source());
          if (loss != AppliedDelete.Loss.ALL) {
            if (kept.displaced() == ImportLog.Displaced.BY_LATER_FILE
                && isReadAfter(lastWithRecordGone, kept.source())) {
              kept = kept.displaced(ImportLog.Displaced.WRONGLY);
            }
            out.add(withDisplacement(kept.in(stateOf(kept, loss))));
          }
        }
      }
      copyBefore(null, added, changed, out);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(imported, removed, revised, earlier);
  }

  private boolean hasMoved(ImportLog.Entry entry) {
    return entry.table() == null
        ? renamed.contains(entry.source())
        : removedTables.contains(entry.table().folder());
  }

  /** Copies the entries before a key from two logs, which have no key in common. */
  private void copyBefore(
      @Nullable String key, ImportLog one, ImportLog other, ImportLog.Appender to)
      throws IOException {
    for (var entry = one.takeBefore(key); entry != null; entry = one.takeBefore(key)) {
      copyBefore(entry.key(), other, to);
      to.add(withDisplacement(entry));
    }
    copyBefore(key, other, to);
  }

  private void copyBefore(@Nullable String key, ImportLog from, ImportLog.Appender to)
      throws IOException {
    for (var entry = from.takeBefore(key); entry != null; entry = from.takeBefore(key)) {
      to.add(withDisplacement(entry));
    }
  }

  private ImportLog.Entry withDisplacement(ImportLog.Entry entry) {
    // A table can delete one row of a file, and so uncover an earlier row with the same id.
    ImportLog.Displaced now =
        displaced.getOrDefault(
            entry.source(),
            entry.table() != null && withOwnRivals.contains(entry.source())
                ? ImportLog.Displaced.BY_LATER_FILE
                : null);
    return now == null || now.compareTo(entry.displaced()) < 0 ? entry : entry.displaced(now);
  }

  private ImportLog.State stateOf(ImportLog.Entry entry, AppliedDelete.Loss loss) {
    if (entry.state() == ImportLog.State.OVERWRITTEN || overwritten.contains(entry.source())) {
      return ImportLog.State.OVERWRITTEN;
    }
    return loss == AppliedDelete.Loss.SOME ? ImportLog.State.PARTLY_DELETED : entry.state();
  }
}
