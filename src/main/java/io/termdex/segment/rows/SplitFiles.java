package io.termdex.segment.rows;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/** The names and columns of a split's files. Columns are stored in the order given here. */
public final class SplitFiles {
  /** Marks a file whose ids count rows. It shares a column, so that all tables have one layout. */
  public static final long HAS_ROWS = 1L << 62;

  /**
   * The files that a split has. Each kind has a version of its own in its header, so that one can
   * change alone, and a compaction can copy an older file into a segment beside newer ones.
   */
  public enum Kind {
    DOCUMENTS(".docs", "TermdexDocuments", 2),
    FIELDS(".fields", "TermdexFields", 2),
    TEXT(".text", "TermdexText", 1);

    private final String extension;
    private final String codec;
    private final int version;

    Kind(String extension, String codec, int version) {
      this.extension = extension;
      this.codec = codec;
      this.version = version;
    }

    public String fileName(int split) {
      return "split-" + split + extension;
    }

    public void writeHeader(IndexOutput out) throws IOException {
      CodecUtil.writeHeader(out, codec, version);
    }

    /** Fails unless a file is of this kind, in a version that can be read, and returns that. */
    @CanIgnoreReturnValue
    public int checkHeader(IndexInput header) throws IOException {
      return CodecUtil.checkHeader(header, codec, 1, version);
    }
  }

  public enum DocumentColumn {
    /** How many tokens it has. From version 2 on, this is 0, and lengths have rows of their own. */
    LENGTH,
    /** Its file's row. */
    FILE,
    /** Its line, from 1 within the split; 0 if it is a whole file. */
    LINE,
    /** The offset of its own id; 0 if it has none. */
    ID,
    /** Where its text starts among the split's texts. */
    TEXT_START,
    TEXT_LENGTH
  }

  public enum FileColumn {
    /** The offset of its name. */
    NAME,
    /** The offset of its name as it was before any charset was applied. */
    RAW_NAME,
    /** The offset of its source's name. */
    SOURCE,
    FIRST_DOCUMENT,
    /**
     * The sequence of the job that added the file: its place in the order of all jobs. {@link
     * #HAS_ROWS} may be added to it.
     */
    SEQUENCE
  }

  public enum ChunkColumn {
    /** Where it starts among the split's texts. */
    START,
    LENGTH,
    /** Where its frame is in the file. */
    OFFSET,
    COMPRESSED_LENGTH,
    /** The position of its first token, within the document that it starts in. */
    FIRST_POSITION,
    /** The line of that document, from 1, that it starts on. */
    FIRST_LINE
  }

  private SplitFiles() {}
}
