package io.termdex.job.run;

import io.termdex.index.draft.Draft;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Origin;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The files that one job has read under new names, and what becomes of their older documents. */
final class Renames {
  /**
   * A file that was read under a new name.
   *
   * @param skipped the entries and lines that were skipped, as what follows that name in their ids
   */
  private record Renamed(long modifiedAt, Set<String> skipped) {}

  private final Map<String, Renamed> byNewName = new HashMap<>();
  private final Draft draft;

  Renames(Draft draft) {
    this.draft = draft;
  }

  /**
   * @param skippedWithin the ids of the file's entries and lines that were skipped
   */
  void add(InputFile file, Set<String> skippedWithin) {
    Set<String> skipped = new HashSet<>();
    skippedWithin.forEach(name -> skipped.add(name.substring(file.source().length())));
    byNewName.put(file.source(), new Renamed(file.modifiedAt(), skipped));
  }

  /** Whether a document under a file's old name must stay, since it was skipped under the new. */
  boolean spares(long older, String oldName, String newName) throws IOException {
    Set<String> skipped = Objects.requireNonNull(byNewName.get(newName)).skipped;
    if (skipped.isEmpty()) {
      return false;
    }
    DocumentFile file = draft.documents().file(older);
    String entry = file.rawName().substring(oldName.length());
    return Origin.withContainers(entry).anyMatch(skipped::contains)
        || skipped.contains(entry + file.numberMark() + draft.documents().line(older));
  }

  /**
   * Whether a document only came back because its file was renamed, and so must give way to a rival
   * from another source. Of two renamed files, the one that was written first gives way.
   *
   * @param jobStart the number of the job's first document
   */
  boolean yieldsTo(long document, long rival, long jobStart) throws IOException {
    if (byNewName.isEmpty()) {
      return false;
    }
    String source = draft.documents().source(document);
    String rivalSource = draft.documents().source(rival);
    Renamed own = byNewName.get(source);
    if (own == null || rivalSource.equals(source)) {
      return false;
    }
    Renamed other = rival < jobStart ? null : byNewName.get(rivalSource);
    return other == null
        || own.modifiedAt < other.modifiedAt
        || (own.modifiedAt == other.modifiedAt && document < rival);
  }
}
