package io.termdex.input;

import io.termdex.index.Index;
import io.termdex.index.Sources;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.TablePart;
import io.termdex.source.Contents;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.Listing;
import io.termdex.source.fs.PathLister;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The changes of a mirror's pass. It removes whatever a fresh import would lack, so it has no need
 * to tell a renamed file from one that has gone and one that has come.
 */
final class PassComparison extends Comparison {
  private static final int UNREADABLE_SHOWN = 20;

  private final Input.Pass pass;
  private final ReadOptions options;
  private final Predicate<String> isDropped;
  private final ChangeSet found;
  private final List<Skip> unreadable = new ArrayList<>();
  private final List<String> outOfReach = new ArrayList<>();
  private @Nullable Skip forbidden;
  private Found.@Nullable Unreadable lastUnreadable;

  /** Files before this one are read again if a later file has displaced records of theirs. */
  private final String restoresBefore;

  private @Nullable String firstDisplaced;
  private String lastOutdated = "";

  private PassComparison(
      Input.Pass pass,
      ReadOptions options,
      Contents contents,
      Predicate<String> isDropped,
      String restoresBefore,
      Path scratch,
      ChangeSet found) {
    super(pass, options, contents, scratch, found::add);
    this.pass = pass;
    this.options = options;
    this.isDropped = isDropped;
    this.restoresBefore = restoresBefore;
    this.found = found;
  }

  /**
   * Of two records with one id, the later file's counts. If that file goes or changes, the earlier
   * file must be read again, but the listing has passed it by then. So that case takes two rounds.
   */
  static Survey survey(
      Input.Pass pass,
      ReadOptions options,
      Contents contents,
      PathLister lister,
      Index index,
      Path scratch)
      throws IOException {
    String log = index.manifest().importLog();
    Predicate<String> isDropped = under(pass.droppedPaths(), index, log);
    String restoresBefore = "";
    while (true) {
      var round =
          new PassComparison(
              pass, options, contents, isDropped, restoresBefore, scratch, new ChangeSet(scratch));
      Survey survey = null;
      try {
        round.merge(lister, index, log);
        if (!restoresBefore.isEmpty() || !round.mayUncoverRecords()) {
          survey = round.finish(log);
          return survey;
        }
        restoresBefore = round.lastOutdated;
      } finally {
        if (survey == null) {
          round.found.close();
        }
      }
    }
  }

  private boolean mayUncoverRecords() {
    return firstDisplaced != null && firstDisplaced.compareTo(lastOutdated) < 0;
  }

  private Survey finish(@Nullable String log) throws IOException {
    boolean changesIndex = !found.isEmpty();
    var rules = new Change.Rules(true, options, true, pass.oldestKept());
    found.add(new Change.Summary(rules, unchanged, hidden, 0, tables, log));
    return new Survey(found, changesIndex, unreadable, forbidden);
  }

  @Override
  void onFile(InputFile file, ImportLog.@Nullable Entry before) throws IOException {
    if (pass.isTooOld(file.modifiedAt())) {
      if (before != null) {
        remove(before);
      }
    } else if (before == null) {
      changes.accept(new Change.Read(file));
    } else if (before.refusal() != null && fingerprints.wasRefused(file, before)) {
      unchanged++;
      noteUnreadable(before.refusal().toSkip(file.source()));
    } else if (lacksRecords(before)
        || !(passOverIfUnchanged(file, before) || resumeIfGrown(file, before))) {
      changes.accept(new Change.Read(file));
      onOutdated(file.source());
    } else if (before.displaced() == ImportLog.Displaced.BY_LATER_FILE) {
      onDisplaced(file.source());
    }
  }

  /** A table's data files may lie anywhere, so sources do not come in order. */
  @Override
  void onDisplaced(String source) {
    if (firstDisplaced == null || source.compareTo(firstDisplaced) < 0) {
      firstDisplaced = source;
    }
  }

  @Override
  void onOutdated(String source) {
    if (source.compareTo(lastOutdated) > 0) {
      lastOutdated = source;
    }
  }

  private boolean lacksRecords(ImportLog.Entry entry) {
    return switch (entry.displaced()) {
      case NO -> false;
      case BY_LATER_FILE -> entry.source().compareTo(restoresBefore) < 0;
      case WRONGLY -> true;
      case UNKNOWN -> options.withoutIdsUnasked().takesOwnIds();
    };
  }

  @Override
  void onUnreadable(Found.Unreadable what) {
    lastUnreadable = what;
    noteUnreadable(what.skip());
    if (what.skip().mayPass()) {
      forbidden = forbidden == null ? what.skip() : forbidden;
      // The log's entries for it come next, so those before it no longer matter.
      outOfReach.removeIf(
          folder -> folder.compareTo(what.key()) < 0 && !what.key().startsWith(folder));
      outOfReach.add(what.key().endsWith("/") ? what.key() : what.key() + "/");
    }
  }

  private void noteUnreadable(Skip skip) {
    if (unreadable.size() < UNREADABLE_SHOWN) {
      unreadable.add(skip);
    }
  }

  @Override
  void onRefused(Found.Table table, UnreadableException cause) {
    Found.Unreadable refused = table.refused(cause);
    onUnreadable(refused);
    if (forbidden == null && pass.paths().contains(table.path())) {
      forbidden = refused.skip();
    }
  }

  @Override
  boolean mustReread(ImportLog.Entry dataFile) {
    return lacksRecords(dataFile);
  }

  /** A table that cannot be read keeps its last version, since a writer may be halfway through. */
  @Override
  void onUnlistedTable(ImportLog.Entry entry, String path, Listing listing) throws IOException {
    TablePart part = Objects.requireNonNull(entry.table());
    if (lastUnreadable != null
        && lastUnreadable.key().equals(part.folder())
        && !lastUnreadable.skip().code().equals("link")) {
      forbidden = forbidden == null ? lastUnreadable.skip() : forbidden;
    } else if (mayStillBeThere(path)
        ? part instanceof TablePart.DataFile && pass.isTooOld(entry.modifiedAt())
        : isMirrored(path, listing)) {
      remove(entry);
    }
  }

  @Override
  void onUnlisted(ImportLog.Entry entry, Listing listing) throws IOException {
    if (mayStillBeThere(entry.source())
        ? pass.isTooOld(entry.modifiedAt())
        : isMirrored(entry.source(), listing)) {
      remove(entry);
    }
  }

  private boolean mayStillBeThere(String path) {
    String asFolder = path + "/";
    return outOfReach.stream().anyMatch(asFolder::startsWith)
        || pass.failedPaths().stream()
            .anyMatch(failed -> Sources.mayStartWith(asFolder, failed + "/"));
  }

  private boolean isMirrored(String path, Listing listing) {
    return listing.covers(path) || isDropped.test(path);
  }

  private void remove(ImportLog.Entry entry) throws IOException {
    changes.accept(new Change.Remove(entry));
    onOutdated(entry.source());
  }

  /**
   * Returns a test for the sources under a mirror's dropped paths. Those may be gone or forbidden
   * by now, so they are not listed. A path counts as a glob only if the import log has nothing
   * under it as typed.
   */
  private static Predicate<String> under(List<String> paths, Index index, @Nullable String logName)
      throws IOException {
    Predicate<String> isUnder = source -> false;
    for (String path : paths) {
      String folder = path.endsWith("/") ? path : path + "/";
      Predicate<String> asTyped = source -> (source + "/").startsWith(folder);
      try (ImportLog log = ImportLog.open(index.folder(), logName)) {
        ImportLog.Entry entry = log.takeBefore(null);
        while (entry != null && !asTyped.test(entry.source())) {
          entry = log.takeBefore(null);
        }
        isUnder =
            isUnder.or(
                entry != null ? asTyped : source -> Sources.mayStartWith(source + "/", folder));
      }
    }
    return isUnder;
  }
}
