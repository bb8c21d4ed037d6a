package io.termdex.segment.rows;

/** The names and columns of a split's files. Columns are stored in the order given here. */
public final class SplitFiles {
  public static final int VERSION = 1;

  // Each kind of file has a version of its own in its header, so that one can change alone, and a
  // compaction can copy an older file into a segment beside newer ones.
  public static final int DOCUMENTS_VERSION = 1;
  public static final int FIELDS_VERSION = 1;
  public static final int TEXT_VERSION = 1;

  public static final String DOCUMENTS_CODEC = "TermdexDocuments";
  public static final String FIELDS_CODEC = "TermdexFields";
  public static final String TEXT_CODEC = "TermdexText";

  /** Marks a file whose ids count rows. It shares a column, so that all tables have one layout. */
  public static final long HAS_ROWS = 1L << 62;

  public enum DocumentColumn {
    /** How many tokens it has. */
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

  public static String documentsFile(int split) {
    return "split-" + split + ".docs";
  }

  public static String textFile(int split) {
    return "split-" + split + ".text";
  }

  public static String fieldsFile(int split) {
    return "split-" + split + ".fields";
  }
}
