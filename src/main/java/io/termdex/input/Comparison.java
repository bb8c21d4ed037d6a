package io.termdex.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.index.Index;
import io.termdex.index.manifest.ImportLog;
import io.termdex.source.Contents;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.Listing;
import io.termdex.source.fs.PathLister;
import java.io.IOException;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds what has changed under some paths, in one merge of their listing with the import log. It
 * opens a file only if that is known and has changed. Each instance runs once.
 */
abstract sealed class Comparison permits ImportComparison, PassComparison {
  final Fingerprints fingerprints;
  final Contents contents;
  final IOConsumer<Change> changes;
  private final Input.Listed input;
  private final ReadOptions forTasks;
  long unchanged;
  long hidden;

  /**
   * Will hand each change on as it is found.
   *
   * @param loggedAs the options that the import log records
   */
  Comparison(
      Input.Listed input, ReadOptions loggedAs, Contents contents, IOConsumer<Change> changes) {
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

  /** Returns the listing, which has come to its end. */
  @CanIgnoreReturnValue
  final Listing merge(PathLister lister, Index index, @Nullable String logName) throws IOException {
    try (ImportLog log = ImportLog.open(index.folder(), logName)) {
      Listing listing = lister.list(input.paths(), input.readsHidden());
      for (Found found = listing.next(); found != null; found = listing.next()) {
        takeUnlistedBefore(found.key(), listing, log);
        if (found instanceof Found.File listed) {
          onFile(listed.file(), log.take(found.key()));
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

  private void takeUnlistedBefore(@Nullable String key, Listing listing, ImportLog log)
      throws IOException {
    for (var entry = log.takeBefore(key); entry != null; entry = log.takeBefore(key)) {
      onUnlisted(entry, listing);
    }
  }

  /** Counts a file as unchanged if reading it would give what the index holds, and says if so. */
  final boolean passOverIfUnchanged(InputFile file, ImportLog.Entry before) throws IOException {
    if (!fingerprints.isUnchanged(file, before)) {
      return false;
    }
    Checkpoint read = before.checkpoint();
    if (read != null && !before.tag().equals(file.tag())) {
      // Another file has taken its place. It may be a mere copy, as after a restore.
      if (!contents.hasContent(file, read)) {
        return false;
      }
      changes.accept(new Change.Revise(before.withTag(file.tag())));
    }
    unchanged++;
    return true;
  }

  /** Has only a file's new end read if it has grown, and says if so. */
  final boolean resumeIfGrown(InputFile file, ImportLog.Entry before) throws IOException {
    Checkpoint read = before.checkpoint();
    if (read == null
        || read.resume() == null
        || before.state() != ImportLog.State.WHOLE
        || !fingerprints.hasSameOptions(before)
        || !contents.canResume(file, read, before.tag(), forTasks)) {
      return false;
    }
    changes.accept(new Change.Read(file.resumedAfter(read)));
    return true;
  }
}
