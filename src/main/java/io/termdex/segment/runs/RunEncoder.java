package io.termdex.segment.runs;

import io.termdex.analysis.Joiners;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.runs.Occurrence.Origin;
import java.io.IOException;

/**
 * Encodes a term's occurrences as runs, in their final form. Each step is a short loop of its own,
 * which the JIT compiler compiles quickly, and which has few branches to mispredict.
 */
public final class RunEncoder {
  /** Hadoop's merge holds a record of every mapper at once, so runs must stay small. */
  static final int MAX_OCCURRENCES = 8192;

  /** No occurrence takes more than 16 bytes, with its document, its count and its joiner. */
  private static final int MAX_BYTES = 16 * MAX_OCCURRENCES;

  /** A group's first byte has three bits for the width of its joiners, so 7 stands for 13 bits. */
  static final int WIDE_JOINERS = 7;

  static final int WIDE_JOINER_BITS = 13;
  static final int JOINER_WIDTH_BITS = 3;

  /** Takes each run, which lies at the start of an array that is then reused. */
  @FunctionalInterface
  public interface Sink {
    void take(byte[] run, int length) throws IOException;
  }

  private final Sink sink;
  private final RunHeader header = new RunHeader();
  private final byte[] run = new byte[MAX_BYTES];
  private final byte[] blocks = new byte[MAX_BYTES];
  private final byte[] body = new byte[MAX_BYTES];

  /** The documents of one block, and where each starts among the occurrences. */
  private final int[] documents = new int[RunHeader.BLOCK_DOCUMENTS + 1];

  private final int[] starts = new int[RunHeader.BLOCK_DOCUMENTS + 1];
  private final int[] numbers = new int[MAX_OCCURRENCES];
  private final int[] places = new int[MAX_OCCURRENCES];
  private final int[] palette = new int[MAX_OCCURRENCES];

  /** For each joiner, its place in the palette plus 1, or 0. */
  private final char[] placeOfJoiner = new char[Joiners.LIMIT];

  private long[] occurrences = {};
  private Origin origin = new Origin(0, 0, false);
  private boolean hasPositions;

  public RunEncoder(Sink sink) {
    this.sink = sink;
  }

  /** Sets the array of {@link Occurrence}s that the next calls of {@link #encode} read. */
  public void takeFrom(long[] packed, Origin countedFrom) {
    occurrences = packed;
    origin = countedFrom;
  }

  /** Encodes some of the occurrences, which are all of one term and in order. */
  public void encode(PostingsField field, int from, int to) throws IOException {
    hasPositions = field.hasPositions();
    boolean isInDocument = origin.isInDocument() && documentAt(from) == 0;
    while (from < to) {
      int end = runEnd(from, to, isInDocument);
      sink.take(run, encodeRun(from, end));
      isInDocument = end < to && documentAt(end) == documentAt(end - 1);
      from = end;
    }
  }

  /**
   * Where the run that starts at {@code from} ends. That is at the end of a document, unless one
   * document has too many occurrences for a run. A run that continues a document holds no other.
   */
  private int runEnd(int from, int to, boolean isInDocument) {
    int limit = Math.min(to, from + MAX_OCCURRENCES);
    int end = isInDocument ? from + 1 : limit;
    if (isInDocument) {
      while (end < limit && documentAt(end) == documentAt(from)) {
        end++;
      }
    } else if (end < to && documentAt(end) != documentAt(from)) {
      while (documentAt(end) == documentAt(end - 1)) {
        end--;
      }
    }
    return end;
  }

  /** Returns the run's length. */
  private int encodeRun(int from, int to) {
    int gap = origin.document() + documentAt(from) + 1;
    int count = findDocuments(from, to);
    if (starts[count] == to) {
      return encodeBlock(count, gap, run, 0);
    }
    int length = 0;
    int documentCount = 0;
    int largestCount = 0;
    for (int last = documents[0] - 1; count > 0; count = findDocuments(starts[count], to)) {
      length = encodeBlock(count, documents[0] - last, blocks, length);
      last = documents[count - 1];
      documentCount += count;
      largestCount = Math.max(largestCount, header.largestCount);
    }
    header.gap = gap;
    header.documents = documentCount;
    header.occurrences = to - from;
    header.span = documentAt(to - 1) - documentAt(from);
    header.largestCount = largestCount;
    return withHeader(blocks, length, run, 0);
  }

  /** Finds the documents of the next block, and returns their number. */
  private int findDocuments(int from, int to) {
    int count = 0;
    int last = -1;
    for (int index = from; index < to && count <= RunHeader.BLOCK_DOCUMENTS; index++) {
      int document = documentAt(index);
      // Each occurrence is noted as the next document, but only a new document moves on.
      documents[count] = document;
      starts[count] = index;
      count += (last - document) >>> (Integer.SIZE - 1);
      last = document;
    }
    if (count > RunHeader.BLOCK_DOCUMENTS) {
      return RunHeader.BLOCK_DOCUMENTS;
    }
    starts[count] = to;
    return count;
  }

  /** Encodes the documents that were found, and returns the offset after them. */
  private int encodeBlock(int count, int gap, byte[] target, int at) {
    int from = starts[0];
    int to = starts[count];
    int firstPosition = documents[0] == 0 ? origin.position() : 0;
    if (to - from == 1) {
      long only = occurrences[from];
      int position = hasPositions ? firstPosition + Occurrence.position(only) : 0;
      header.setSingle(gap, position, Occurrence.joiner(only));
      return header.write(target, at);
    }
    header.gap = gap;
    header.documents = count;
    header.occurrences = to - from;
    header.span = documents[count - 1] - documents[0];
    header.largestCount = to - from - count + 1;
    int length = writeGaps(count);
    if (count > 1 && header.hasRepeats()) {
      length = writeCounts(count, length);
    }
    if (hasPositions) {
      int paletteSize = findPositions(from, to);
      numbers[0] += firstPosition;
      length = writeGroups(to - from, writePalette(paletteSize, takeOffFloor(to - from), length));
    }
    return withHeader(body, length, target, at);
  }

  private int writeGaps(int count) {
    for (int index = 1; index < count - 1; index++) {
      numbers[index - 1] = documents[index] - documents[index - 1] - 1;
    }
    return BitPacking.writeGroups(numbers, count - 2, body, 0);
  }

  private int writeCounts(int count, int at) {
    int largest = 0;
    for (int index = 0; index < count; index++) {
      numbers[index] = starts[index + 1] - starts[index] - 1;
      largest = Math.max(largest, numbers[index]);
    }
    header.largestCount = largest + 1;
    return BitPacking.writeGroups(numbers, count, body, at);
  }

  /** Works out the gaps between positions and the places of joiners. Returns the palette's size. */
  private int findPositions(int from, int to) {
    int size = 0;
    long before = ~occurrences[from];
    for (int index = 0; index < to - from; index++) {
      long occurrence = occurrences[from + index];
      numbers[index] = Occurrence.positionGap(before, occurrence);
      before = occurrence;
      int joiner = Occurrence.joiner(occurrence);
      if (placeOfJoiner[joiner] == 0) {
        palette[size++] = joiner;
        placeOfJoiner[joiner] = (char) size;
      }
      places[index] = placeOfJoiner[joiner] - 1;
    }
    return size;
  }

  /**
   * In records and log lines a word has much the same position each time, such as 40 to 43, which
   * takes fewer bits as 0 to 3. So this subtracts the least position, the floor, from all of them,
   * if that saves more than storing it costs. Returns the floor, or 0.
   */
  private int takeOffFloor(int count) {
    int least = numbers[0];
    int greatest = least;
    for (int index = 1; index < count && least >= greatest / 2; index++) {
      least = Math.min(least, numbers[index]);
      greatest = Math.max(greatest, numbers[index]);
    }
    int savedBits =
        Integer.numberOfLeadingZeros(greatest - least) - Integer.numberOfLeadingZeros(greatest);
    if (least < greatest / 2 || savedBits * count <= Short.SIZE) {
      return 0;
    }
    for (int index = 0; index < count; index++) {
      numbers[index] -= least;
    }
    return least;
  }

  /**
   * Writes the floor and the block's distinct joiners, and empties the palette for the next block.
   */
  private int writePalette(int size, int floor, int at) {
    at = BitPacking.writeVInt(2 * size + (floor > 0 ? 1 : 0), body, at);
    if (floor > 0) {
      at = BitPacking.writeVInt(floor, body, at);
    }
    for (int place = 0; place < size; place++) {
      at = BitPacking.writeVInt(palette[place], body, at);
      placeOfJoiner[palette[place]] = 0;
    }
    return at;
  }

  private int writeGroups(int count, int at) {
    for (int from = 0; from < count; from += BitPacking.GROUP) {
      int to = Math.min(from + BitPacking.GROUP, count);
      int positionBits = BitPacking.width(numbers, from, to);
      int joinerWidth = Math.min(BitPacking.width(places, from, to), WIDE_JOINERS);
      body[at] = (byte) (positionBits << JOINER_WIDTH_BITS | joinerWidth);
      at = BitPacking.write(numbers, from, to, positionBits, body, at + 1);
      at = BitPacking.write(places, from, to, joinerBits(joinerWidth), body, at);
    }
    return at;
  }

  /** The bits of each joiner in a group, from the group's first byte. */
  static int joinerBits(int widths) {
    int width = widths & WIDE_JOINERS;
    return width == WIDE_JOINERS ? WIDE_JOINER_BITS : width;
  }

  private int withHeader(byte[] content, int length, byte[] target, int at) {
    header.bodyLength = length;
    int contentAt = header.write(target, at);
    System.arraycopy(content, 0, target, contentAt, length);
    return contentAt + length;
  }

  private int documentAt(int index) {
    return Occurrence.document(occurrences[index]);
  }
}
