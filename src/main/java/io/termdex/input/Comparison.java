package io.termdex.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.index.Index;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.JobResult;
import io.termdex.index.manifest.TablePart;
import io.termdex.source.Contents;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.Listing;
import io.termdex.source.fs.PathLister;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds what has changed under some paths, in one merge of their listing with the import log. It
 * opens a file only if that is known and has changed. Each instance runs once.
 */
abstract sealed class Comparison permits ImportComparison, PassComparison {
  /** How much of large files one comparison reads again, though they seem only to have grown. */
  private static final long SPARE_CHECK_BYTES = 32L << 20;

  /** To check this many old bytes takes about as long as to index one new byte. */
  private static final int CHECKED_PER_ADDED_BYTE = 16;

  /** How long a large file that has grown may be spared a full check. */
  private static final Duration LONGEST_UNCHECKED = Duration.ofDays(1);

  final Fingerprints fingerprints;
  final Contents contents;
  final IOConsumer<Change> changes;
  private final Input.Listed input;
  private final ReadOptions forTasks;
  private final Path scratch;
  final List<JobResult.Table> tables = new ArrayList<>();
  long unchanged;
  long hidden;
  private long spareCheckBytes = SPARE_CHECK_BYTES;

  /** The table that the listing has met last, and the one that the import log has. */
  private Found.@Nullable Table listedTable;

  private TablePart.@Nullable Version loggedTable;

  /**
   * Gives {@code changes} each change as soon as it is found.
   *
   * @param loggedAs the options that the import log records
   */
  Comparison(
      Input.Listed input,
      ReadOptions loggedAs,
      Contents contents,
      Path scratch,
      IOConsumer<Change> changes) {
    this.scratch = scratch;
    this.input = input;
    this.forTasks = input.forTasks(loggedAs);
    this.fingerprints = new Fingerprints(loggedAs);
    this.contents = contents;
    this.changes = changes;
  }

  abstract void onFile(InputFile file, ImportLog.@Nullable Entry before) throws IOException;

  abstract void onUnreadable(Found.Unreadable found) throws IOException;

  /** Takes an imported file that was not listed. It may lie outside the paths. */
  abstract void onUnlisted(ImportLog.Entry entry, Listing listing) throws IOException;

  /**
   * Takes an entry of a table that was not listed, or could not be read.
   *
   * @param path what the table was found by when it was imported
   */
  abstract void onUnlistedTable(ImportLog.Entry entry, String path, Listing listing)
      throws IOException;

  abstract void onRefused(Found.Table table, UnreadableException cause) throws IOException;

  /** Whether a table's data file is to be read although the index has it. */
  abstract boolean mustReread(ImportLog.Entry dataFile);

  /**
   * Whether the index is to move to this version. If not, the table counts as unlisted.
   *
   * @param preview gives a second reader of the import log, which has not yet passed the table
   */
  boolean isWanted(Found.Table table, IOSupplier<ImportLog> preview) throws IOException {
    return true;
  }

  /**
   * Called for a file that is not read again, and has lost records to later files with the same
   * ids.
   */
  void onDisplaced(String source) {}

  /**
   * Called for a file whose records leave the index. Records of earlier files that they had
   * displaced may then have to come back.
   */
  void onOutdated(String source) {}

  /** Walks the listing and the import log together, and returns the finished listing. */
  @CanIgnoreReturnValue
  final Listing merge(PathLister lister, Index index, @Nullable String logName) throws IOException {
    IOSupplier<ImportLog> logs = () -> ImportLog.open(index.folder(), logName);
    try (ImportLog log = logs.get();
        var previews = new LogPreviews(logs)) {
      Listing listing = lister.list(input.paths(), input.readsHidden());
      var ofTables =
          new TableComparison.Shared(
              lister.allowedFiles(),
              new OtherTables(logs, lister.goneFiles()),
              fingerprints,
              this::mustReread,
              this::onDisplaced,
              this::onOutdated,
              input::isTooOld,
              scratch,
              changes);
      for (Found found = listing.next(); found != null; found = listing.next()) {
        takeUnlistedBefore(found.key(), listing, log);
        if (found instanceof Found.File listed && !isOfListedTable(found.key())) {
          onFile(listed.file(), log.take(found.key()));
        } else if (found instanceof Found.Table table
            && isWanted(table, () -> previews.at(table.key()))) {
          onTable(table, ofTables, previews.at(table.key()), log);
        } else if (found instanceof Found.Unreadable unreadable) {
          onUnreadable(unreadable);
        } else if (found instanceof Found.PassedOver passed && passed.isHidden()) {
          hidden++;
        }
      }
      takeUnlistedBefore(null, listing, log);
      return listing;
    }
  }

  private void onTable(
      Found.Table table, TableComparison.Shared shared, ImportLog preview, ImportLog log)
      throws IOException {
    try {
      unchanged += new TableComparison(shared, table).run(preview, log);
    } catch (UnreadableException e) {
      onRefused(table, e);
      return;
    }
    listedTable = table;
    tables.add(
        new JobResult.Table(table.path(), table.version().format(), table.version().number()));
  }

  /** Once a table is read, no data file of it counts on its own as well. */
  private boolean isOfListedTable(String source) {
    return listedTable != null && listedTable.mayBeDataFile(source);
  }

  private void takeUnlistedBefore(@Nullable String key, Listing listing, ImportLog log)
      throws IOException {
    for (var entry = log.takeBefore(key); entry != null; entry = log.takeBefore(key)) {
      if (entry.table() != null) {
        loggedTable = entry.table() instanceof TablePart.Version version ? version : loggedTable;
        onUnlistedTable(entry, Objects.requireNonNull(loggedTable).path(), listing);
      } else if (isOfListedTable(entry.source())) {
        changes.accept(new Change.Remove(entry));
        onOutdated(entry.source());
      } else {
        onUnlisted(entry, listing);
      }
    }
  }

  /** Counts a file as unchanged if reading it would give what the index holds, and says if so. */
  final boolean passOverIfUnchanged(InputFile file, ImportLog.Entry before) throws IOException {
    if (!fingerprints.isUnchanged(file, before)) {
      return false;
    }
    Checkpoint read = before.checkpoint();
    // Another file that has taken its place may be a mere copy, as after a restore.
    if (read != null && (!before.tag().equals(file.tag()) || isOverdue(read.uncheckedSince()))) {
      if (!contents.hasContent(file, read)) {
        return false;
      }
      changes.accept(new Change.Revise(before.confirmed(file.tag(), read)));
    }
    unchanged++;
    return true;
  }

  /** If the file has only grown, adds a change that reads its new end, and returns true. */
  final boolean resumeIfGrown(InputFile file, ImportLog.Entry before) throws IOException {
    Checkpoint read = before.checkpoint();
    if (read == null
        || read.resume() == null
        || before.state() != ImportLog.State.WHOLE
        || !fingerprints.hasSameOptions(before)) {
      return false;
    }
    boolean inFull = checksInFull(file, before, read);
    if (!contents.canResume(file, read, inFull, forTasks)) {
      return false;
    }
    long since = inFull ? Checkpoint.CHECKED : uncheckedSince(file, before, read);
    changes.accept(new Change.Read(file.resumedAfter(read.withUncheckedSince(since))));
    return true;
  }

  /** Whether the file still starts with what was read, so that reading can go on from there. */
  final boolean canResume(InputFile file, ImportLog.Entry before, Checkpoint read)
      throws IOException {
    return contents.canResume(file, read, checksInFull(file, before, read), forTasks);
  }

  /**
   * A large file that has grown in place is usually compared only at the ends of its old content,
   * so that a pass over live logs stays quick. That misses an edit in the middle. So all of it is
   * compared where that costs little, where its time has gone back, and within a day of being
   * spared.
   */
  private boolean checksInFull(InputFile file, ImportLog.Entry before, Checkpoint read) {
    long added = file.length() - read.length();
    if (!read.isLarge()
        || added <= 0
        || before.tag().isEmpty()
        || !before.tag().equals(file.tag())
        || added >= read.length() / CHECKED_PER_ADDED_BYTE
        || file.modifiedAt() < before.modifiedAt()
        || isOverdue(uncheckedSince(file, before, read))) {
      return true;
    }
    if (read.length() > spareCheckBytes) {
      return false;
    }
    spareCheckBytes -= read.length();
    return true;
  }

  /** The {@link Checkpoint#uncheckedSince} that a file gets if only its ends are compared now. */
  private static long uncheckedSince(InputFile grown, ImportLog.Entry before, Checkpoint read) {
    if (read.uncheckedSince() != Checkpoint.CHECKED) {
      return read.uncheckedSince();
    }
    long now = System.currentTimeMillis();
    // On HDFS the time of an open file stands still, however much is written to it.
    return grown.modifiedAt() > before.modifiedAt() ? Math.min(now, grown.modifiedAt()) : now;
  }

  private static boolean isOverdue(long uncheckedSince) {
    return uncheckedSince != Checkpoint.CHECKED
        && System.currentTimeMillis() - uncheckedSince >= LONGEST_UNCHECKED.toMillis();
  }

  /**
   * A second reader of the import log, for looking ahead at a table's entries. It only moves
   * forward, so it is opened again if the same table, or one nested in it, is asked for next.
   */
  private static final class LogPreviews implements Closeable {
    private final IOSupplier<ImportLog> logs;
    private @Nullable ImportLog log;
    private String lastFolder = "";

    LogPreviews(IOSupplier<ImportLog> logs) {
      this.logs = logs;
    }

    ImportLog at(String folder) throws IOException {
      if (log == null || folder.startsWith(lastFolder)) {
        close();
        log = logs.get();
      }
      lastFolder = folder;
      return log;
    }

    @Override
    public void close() throws IOException {
      IOUtils.close(log);
    }
  }
}
