package io.termdex.job.retry;

import io.termdex.index.Snapshot;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.Documents;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Origin;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.lucene.util.Bits;

/**
 * Tells which jobs wrote the live documents of some files of one source. It walks the source's
 * documents once for all of them, since an archive may have thousands of skipped entries.
 */
final class SourceWriters {
  private final Map<String, NavigableSet<Long>> byFile = new HashMap<>();

  /** Each of the files is the source itself or an entry of it. */
  SourceWriters(String source, Collection<String> files, Snapshot index) throws IOException {
    files.forEach(file -> byFile.put(file, new TreeSet<>()));
    for (LiveSegmentReader segment : index.segments()) {
      Documents documents = segment.documents();
      var finder = new DocumentFinder(segment);
      int[] notedUpTo = {0};
      finder.withSource(
          source,
          found -> {
            if (found >= notedUpTo[0] && isLive(segment, found)) {
              note(documents.file(found));
              notedUpTo[0] = documents.stretchEnd(found);
            }
          });
      for (String file : files) {
        finder.withId(
            file,
            found -> {
              if (isLive(segment, found)) {
                of(file).add(documents.file(found).sequence());
              }
            });
      }
    }
  }

  /** The sequences of the jobs whose documents a file has. */
  NavigableSet<Long> of(String file) {
    return Objects.requireNonNull(byFile.get(file));
  }

  static boolean isLive(LiveSegmentReader segment, int document) {
    Bits live = segment.getLiveDocs();
    return live == null || live.get(document);
  }

  /** A stored file counts for its own name, and for each archive or mailbox around it. */
  private void note(DocumentFile stored) {
    for (String name : List.of(stored.name(), stored.rawName())) {
      for (int end = 1; end <= name.length(); end++) {
        if (end == name.length()
            || name.startsWith(Origin.ENTRY_MARK, end)
            || name.startsWith(Origin.MAIL_MARK, end)) {
          NavigableSet<Long> writers = byFile.get(name.substring(0, end));
          if (writers != null) {
            writers.add(stored.sequence());
          }
        }
      }
    }
  }
}
