package io.termdex.input;

import io.termdex.index.Index;
import io.termdex.index.Sources;
import io.termdex.index.manifest.ImportLog;
import io.termdex.source.Contents;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.Listing;
import io.termdex.source.fs.PathLister;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
      ChangeSet found) {
    super(pass, options, contents, found::add);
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
              pass, options, contents, isDropped, restoresBefore, new ChangeSet(scratch));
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
    found.add(new Change.Summary(rules, unchanged, hidden, 0, log));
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
      lastOutdated = file.source();
    } else if (firstDisplaced == null && before.displaced() == ImportLog.Displaced.BY_LATER_FILE) {
      firstDisplaced = file.source();
    }
  }

  private boolean lacksRecords(ImportLog.Entry entry) {
    return switch (entry.displaced()) {
      case NO -> false;
      case BY_LATER_FILE -> entry.source().compareTo(restoresBefore) < 0;
      case WRONGLY -> true;
      case UNKNOWN -> options.forListedFiles().takesOwnIds();
    };
  }

  @Override
  void onUnreadable(Found.Unreadable what) {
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
  void onUnlisted(ImportLog.Entry entry, Listing listing) throws IOException {
    String asFolder = entry.source() + "/";
    boolean mayStillBeThere =
        outOfReach.stream().anyMatch(asFolder::startsWith)
            || pass.failedPaths().stream()
                .anyMatch(path -> Sources.mayStartWith(asFolder, path + "/"));
    if (mayStillBeThere
        ? pass.isTooOld(entry.modifiedAt())
        : listing.covers(entry.source()) || isDropped.test(entry.source())) {
      remove(entry);
    }
  }

  private void remove(ImportLog.Entry entry) throws IOException {
    changes.accept(new Change.Remove(entry));
    lastOutdated = entry.source();
  }

  /**
   * Tells the sources under paths that may be gone or forbidden by now. As in a listing, a path is
   * a glob only if nothing has that very name.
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
