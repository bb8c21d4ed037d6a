package io.termdex.segment.runs;

import io.termdex.segment.postings.PostingsField;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.Version;

/** What the writer and the reader of a partition agree on. */
final class PartitionFile {
  static final String CODEC = "TermdexPostings";
  static final int VERSION = 1;

  /** The files of Lucene's dictionary, in the order in which they follow the runs. */
  static final List<String> DICTIONARY_FILES = List.of("_0.tim", "_0.tip", "_0.tmd");

  static final int TRAILER_BYTES = (DICTIONARY_FILES.size() + 2) * Long.BYTES;

  private PartitionFile() {}

  /**
   * What Lucene's dictionary needs to know of its segment. It would allocate a bit for each
   * document, for a count that we never read, so we claim to have one document.
   */
  static org.apache.lucene.index.SegmentInfo segment(Directory files) {
    return new org.apache.lucene.index.SegmentInfo(
        files,
        Version.LATEST,
        Version.LATEST,
        "_0",
        /* maxDoc= */ 1,
        /* isCompoundFile= */ false,
        /* hasBlocks= */ false,
        /* codec= */ null,
        Map.of(),
        new byte[StringHelper.ID_LENGTH],
        Map.of(),
        /* indexSort= */ null);
  }

  static boolean hasPositions(FieldInfo field) {
    return PostingsField.ofNumber(field.number).hasPositions();
  }
}
