package io.termdex.job.run;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.DraftDocuments;
import io.termdex.index.manifest.ImportLog;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Origin;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells which of a renamed file's old documents a job has read again under the new name. The others
 * stay under the old name: those are the lines and entries that only a retry could read.
 */
final class RenamedFile {
  private static final long NO_LINE = Long.MAX_VALUE;

  /** An old document whose first line was skipped, and where the next documents start. */
  private static final class Neighbours {
    final long document;
    long nextOldLine = NO_LINE;
    long nextNewLine = NO_LINE;

    Neighbours(long document) {
      this.document = document;
    }
  }

  private final Draft draft;
  private final DraftDocuments documents;
  private final ImportLog.Entry old;
  private final InputFile renamed;
  private final Set<String> skipped;
  private final Set<Long> partlyReadEvents = new HashSet<>();

  /**
   * Call it before any old document is deleted for the rename.
   *
   * @param skipped the ids of the entries and lines that were skipped under the new name
   * @param jobStart the number of the job's first document
   */
  RenamedFile(
      Draft draft, ImportLog.Entry old, InputFile renamed, Set<String> skipped, long jobStart)
      throws IOException {
    this.draft = draft;
    this.documents = draft.documents();
    this.old = old;
    this.renamed = renamed;
    this.skipped = skipped;
    if (!skipped.isEmpty()) {
      findPartlyReadEvents(jobStart);
    }
  }

  /** Whether a file is one of these, or inside an archive that is. */
  static boolean isWithin(Set<String> files, String name) {
    return !files.isEmpty() && Origin.withContainers(name).anyMatch(files::contains);
  }

  boolean wasReadAgain(long older) throws IOException {
    DocumentFile file = documents.file(older);
    String rawName = underNewName(file.rawName());
    Set<String> only = renamed.only();
    return (only.isEmpty() || isWithin(only, rawName) || isWithin(only, underNewName(file.name())))
        && !isWithin(skipped, rawName)
        && (!startsOnSkippedLine(older) || partlyReadEvents.contains(older));
  }

  /**
   * If only the first line of an event is skipped, its other lines become a document under the new
   * name. To keep the old event would count them twice. The index does not say where an event ends,
   * so such a document is known by starting before the next old one.
   */
  private void findPartlyReadEvents(long jobStart) throws IOException {
    Map<String, NavigableMap<Long, Neighbours>> byFileAndLine = new HashMap<>();
    draft.eachLiveOf(
        old.source(),
        older -> {
          if (older < jobStart && !documents.hasOwnId(older) && startsOnSkippedLine(older)) {
            byFileAndLine
                .computeIfAbsent(underNewName(rawNameOf(older)), absent -> new TreeMap<>())
                .put(documents.line(older), new Neighbours(older));
          }
        });
    if (byFileAndLine.isEmpty()) {
      return;
    }
    draft.eachLiveOf(
        old.source(),
        older -> {
          var lines = byFileAndLine.get(underNewName(rawNameOf(older)));
          long line = documents.line(older);
          var before = older < jobStart && lines != null ? lines.lowerEntry(line) : null;
          if (before != null) {
            before.getValue().nextOldLine = Math.min(before.getValue().nextOldLine, line);
          }
        });
    draft.eachLiveOf(
        renamed.source(),
        added -> {
          var lines = byFileAndLine.get(rawNameOf(added));
          long line = documents.line(added);
          var before = added >= jobStart && lines != null ? lines.lowerEntry(line) : null;
          if (before != null) {
            before.getValue().nextNewLine = Math.min(before.getValue().nextNewLine, line);
          }
        });
    for (NavigableMap<Long, Neighbours> lines : byFileAndLine.values()) {
      lines.forEach(
          (line, event) -> {
            if (event.nextNewLine < Math.min(event.nextOldLine, resumeLineAfter(line))) {
              partlyReadEvents.add(event.document);
            }
          });
    }
  }

  /** A document before the checkpoint's resume point ends there, whatever was appended since. */
  private long resumeLineAfter(long line) {
    Checkpoint read = old.checkpoint();
    Checkpoint.Resume resume = read == null ? null : read.resume();
    return resume != null && line <= resume.linesBefore() ? resume.linesBefore() + 1 : NO_LINE;
  }

  private boolean startsOnSkippedLine(long older) throws IOException {
    DocumentFile file = documents.file(older);
    return skipped.contains(
        underNewName(file.rawName()) + file.numberMark() + documents.line(older));
  }

  private String rawNameOf(long document) throws IOException {
    return documents.file(document).rawName();
  }

  private String underNewName(String oldName) {
    return renamed.source() + oldName.substring(old.source().length());
  }
}
