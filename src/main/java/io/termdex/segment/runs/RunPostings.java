package io.termdex.segment.runs;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.analysis.Joiners;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.lucene.index.Impacts;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reads a term's runs as one posting list. A block's documents are decoded when it is entered, its
 * counts when one is first asked for, and its positions one group at a time.
 */
final class RunPostings extends ImpactsEnum implements OccurrenceBlocks {
  /** The most that a block's gaps and counts take. */
  private static final int DOCUMENT_BYTES = 2 * (Integer.BYTES * RunHeader.BLOCK_DOCUMENTS + 4);

  /**
   * 0, 1, 2 and so on. It serves as {@link #offsets} in a block that skips no document, and as
   * {@link #starts} where each document has one occurrence.
   */
  private static final int[] CONSECUTIVE =
      IntStream.rangeClosed(0, RunHeader.BLOCK_DOCUMENTS).toArray();

  private static final int SCAN_STEP = 16;

  /** While a block is read whole, this bit marks an occurrence that has the wrong joiner. */
  private static final long UNWANTED = Long.MIN_VALUE;

  private final IndexInput runs;
  private final BlockCursor blocks;
  private final TermEntry term = new TermEntry();
  private @Nullable BlockImpacts impacts;
  private boolean hasPositions;

  /** How far each of the block's documents lies from its first. */
  private int[] offsets = CONSECUTIVE;

  private final int[] decodedOffsets = new int[RunHeader.BLOCK_DOCUMENTS + 1];
  private int first;
  private int documentCount;
  private int index;
  private int document;

  /** Where each of the block's documents starts among its occurrences, and where the last ends. */
  private int[] starts = CONSECUTIVE;

  private final int[] decodedStarts = new int[RunHeader.BLOCK_DOCUMENTS + 1];
  private boolean hasStarts;

  /** The count of a document that goes on past its block, once it has been added up. */
  private int summedDocument;

  private int summedCount;

  /** The offset, within the block's body, of the first part that has not been read. */
  private int unread;

  private final BlockPositions positions = new BlockPositions();
  private int documentOfPositions;
  private int occurrence;
  private int decodedEnd;
  private int position;

  RunPostings(IndexInput runs) {
    this.runs = runs;
    this.blocks = new BlockCursor(runs.clone());
  }

  @SuppressWarnings("ReferenceEquality")
  boolean reads(IndexInput file) {
    return runs == file;
  }

  void start(TermEntry entry, boolean withPositions) {
    term.copyFrom(entry);
    hasPositions = withPositions;
    blocks.start(term);
    impacts = null;
    document = -1;
    documentCount = 0;
    summedDocument = -1;
    documentOfPositions = -1;
  }

  @Override
  public int docID() {
    return document;
  }

  @Override
  public int nextDoc() throws IOException {
    document = ++index < documentCount ? first + offsets[index] : enterBlockWith(document + 1);
    return document;
  }

  @Override
  public int advance(int target) throws IOException {
    document = target > blocks.last ? enterBlockWith(target) : findFrom(index + 1, target);
    return document;
  }

  @Override
  public int freq() throws IOException {
    if (!hasStarts) {
      decodeStarts();
    }
    return index + 1 < documentCount ? starts[index + 1] - starts[index] : countOfLast();
  }

  @Override
  public int nextPosition() throws IOException {
    if (!hasPositions) {
      return -1;
    }
    if (documentOfPositions != document) {
      startPositions();
    }
    if (occurrence >= decodedEnd) {
      decodeMorePositions();
    }
    position += positions.gaps[occurrence++ & (BitPacking.GROUP - 1)];
    return position;
  }

  /** The joiner before the token at the last position, or null if it has none with a code. */
  @Override
  public @Nullable BytesRef getPayload() {
    return hasPositions ? positions.joiner(blocks.window, occurrence - 1) : null;
  }

  @Override
  public int startOffset() {
    return -1;
  }

  @Override
  public int endOffset() {
    return -1;
  }

  @Override
  public long cost() {
    return term.docFreq;
  }

  @Override
  public void advanceShallow(int target) throws IOException {
    impacts().advance(target);
  }

  @Override
  public Impacts getImpacts() throws IOException {
    impacts().advance(Math.max(0, document));
    return impacts();
  }

  @Override
  public int nextBlock(int target) throws IOException {
    return blocks.advance(target) ? blocks.header.occurrences : 0;
  }

  @Override
  public int lastDocument() {
    return blocks.last;
  }

  @Override
  public int readBlock(long[] occurrences, int joiner) throws IOException {
    decodeDocuments();
    if (!hasStarts) {
      decodeStarts();
    }
    int count = blocks.header.occurrences;
    boolean isPlain = !blocks.header.hasRepeats() && joiner == Joiners.NONE;
    for (int from = 0; from < count; from += BitPacking.GROUP) {
      positions.decodeGroup(blocks, unread, from / BitPacking.GROUP);
      int size = Math.min(BitPacking.GROUP, count - from);
      if (isPlain) {
        for (int at = 0; at < size; at++) {
          occurrences[from + at] = documentBits(from + at) | positions.gaps[at];
        }
      } else {
        for (int at = 0; at < size; at++) {
          boolean isWanted =
              joiner == Joiners.NONE || positions.joinerCode(blocks.window, at) == joiner;
          occurrences[from + at] = positions.gaps[at] | (isWanted ? 0 : UNWANTED);
        }
      }
    }
    if (isPlain) {
      return count;
    }
    for (int at = 0; at < documentCount; at++) {
      occurrences[starts[at]] |= documentBits(at);
    }
    return sumGaps(occurrences, count);
  }

  private long documentBits(int inBlock) {
    return (long) (first + offsets[inBlock]) << Integer.SIZE;
  }

  /**
   * Completes the later occurrences in each document, which have only their gap from the one
   * before, and drops those that are {@link #UNWANTED}. Returns how many are left.
   */
  private static int sumGaps(long[] occurrences, int count) {
    int kept = 0;
    long last = 0;
    for (int at = 0; at < count; at++) {
      long marked = occurrences[at];
      long read = marked & ~UNWANTED;
      long ifOnlyAGap = ((read >>> Integer.SIZE) - 1) >> (Long.SIZE - 1);
      last = read + (last & ifOnlyAGap);
      occurrences[kept] = last;
      kept += (int) (~marked >>> (Long.SIZE - 1));
    }
    return kept;
  }

  void boundBy(LeastLengths lengths) {
    impacts().lengths = lengths;
  }

  private BlockImpacts impacts() {
    if (impacts == null) {
      impacts = new BlockImpacts(runs.clone(), term);
    }
    return impacts;
  }

  @CanIgnoreReturnValue
  private int enterBlockWith(int target) throws IOException {
    if (!blocks.advance(target)) {
      return NO_MORE_DOCS;
    }
    decodeDocuments();
    return findFrom(0, target);
  }

  private int findFrom(int from, int target) {
    int wanted = target - first;
    // Offsets rise by at least 1, so the document lies no further on than this.
    int farthest = Math.min(from + Math.max(0, wanted - offsets[from]), documentCount - 1);
    if (farthest == from || offsets[farthest - 1] < wanted) {
      index = farthest;
      return first + offsets[farthest];
    }
    int found = from;
    while (found + SCAN_STEP < farthest && offsets[found + SCAN_STEP] <= wanted) {
      found += SCAN_STEP;
    }
    while (offsets[found] < wanted) {
      found++;
    }
    index = found;
    return first + offsets[found];
  }

  private void decodeDocuments() throws IOException {
    documentCount = blocks.header.documents;
    first = blocks.first;
    if (blocks.header.span == documentCount - 1) {
      offsets = CONSECUTIVE;
      unread = BitPacking.lengthOfZeros(documentCount - 2);
    } else {
      int body = blocks.showBody(DOCUMENT_BYTES);
      unread = BitPacking.readSums(blocks.window, body, documentCount - 2, decodedOffsets) - body;
      decodedOffsets[documentCount - 1] = blocks.header.span;
      offsets = decodedOffsets;
    }
    starts = CONSECUTIVE;
    hasStarts = !blocks.header.hasRepeats();
    positions.forget();
    decodedEnd = 0;
  }

  private void decodeStarts() throws IOException {
    if (documentCount == 1) {
      decodedStarts[1] = blocks.header.occurrences;
    } else {
      int body = blocks.showBody(DOCUMENT_BYTES);
      unread =
          BitPacking.readSums(blocks.window, body + unread, documentCount, decodedStarts) - body;
    }
    starts = decodedStarts;
    hasStarts = true;
  }

  @CanIgnoreReturnValue
  private int countOfLast() throws IOException {
    if (summedDocument != document) {
      summedDocument = document;
      summedCount = starts[index + 1] - starts[index];
      summedCount += blocks.isContinued() ? blocks.continuedCount() : 0;
    }
    return summedCount;
  }

  private void startPositions() throws IOException {
    if (!hasStarts) {
      decodeStarts();
    }
    documentOfPositions = document;
    occurrence = starts[index];
    position = 0;
  }

  /** Moves on to a later group of the block, or to the run that continues the document. */
  private void decodeMorePositions() throws IOException {
    if (occurrence == blocks.header.occurrences) {
      // The count can be added up only from the document's first block, so it is kept now.
      countOfLast();
      enterBlockWith(document);
      startPositions();
    }
    positions.decodeGroup(blocks, unread, occurrence / BitPacking.GROUP);
    decodedEnd = Math.min(blocks.header.occurrences, (occurrence | (BitPacking.GROUP - 1)) + 1);
  }
}
