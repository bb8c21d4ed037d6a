package io.termdex.segment.runs;

/**
 * Packs an occurrence of a term into one long: its document, its position and its joiner. The first
 * two are counted from an {@link Origin}, which leaves room for all three.
 */
public final class Occurrence {
  private static final int POSITION_SHIFT = Character.SIZE;
  private static final int DOCUMENT_SHIFT = POSITION_SHIFT + 28;
  private static final int LAST_POSITION = (1 << (DOCUMENT_SHIFT - POSITION_SHIFT)) - 1;
  private static final int LAST_DOCUMENT = (1 << (Long.SIZE - DOCUMENT_SHIFT)) - 1;

  /**
   * The document and position that a buffer's occurrences are counted from.
   *
   * @param position what the first document's positions are counted from
   * @param isInDocument whether the first document began earlier, and so needs runs of its own
   */
  public record Origin(int document, int position, boolean isInDocument) {
    /**
     * The origin for a buffer whose first occurrence is at this document and position.
     *
     * @param lastDocument the document of the last occurrence before the buffer, or -1
     */
    public static Origin at(int document, int position, int lastDocument) {
      boolean isInDocument = document == lastDocument || position > LAST_POSITION / 2;
      return new Origin(document, isInDocument ? position : 0, isInDocument);
    }

    /** Whether an occurrence at this later place can still be packed. */
    public boolean reaches(int laterDocument, int laterPosition) {
      return laterDocument - document <= LAST_DOCUMENT
          && laterPosition - firstPositionOf(laterDocument) <= LAST_POSITION;
    }

    /** The {@code base} to pass to {@link Occurrence#of} for the occurrences in a document. */
    public long baseOf(int laterDocument) {
      return ((long) (laterDocument - document) << DOCUMENT_SHIFT)
          - ((long) firstPositionOf(laterDocument) << POSITION_SHIFT);
    }

    public int firstPositionOf(int laterDocument) {
      return laterDocument == document ? position : 0;
    }
  }

  private Occurrence() {}

  public static long of(long base, int position, int joiner) {
    return base + ((long) position << POSITION_SHIFT) + joiner;
  }

  static int document(long occurrence) {
    return (int) (occurrence >>> DOCUMENT_SHIFT);
  }

  static int position(long occurrence) {
    return (int) (occurrence >>> POSITION_SHIFT) & LAST_POSITION;
  }

  static int joiner(long occurrence) {
    return (char) occurrence;
  }

  /** The distance from the occurrence before if both are in one document, or else the position. */
  static int positionGap(long before, long occurrence) {
    long ifSameDocument = (((before ^ occurrence) >>> DOCUMENT_SHIFT) - 1) >> (Long.SIZE - 1);
    return position(occurrence) - (position(before) & (int) ifSameDocument);
  }
}
