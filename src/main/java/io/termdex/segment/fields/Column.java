package io.termdex.segment.fields;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One field's values in one segment, by docID. It keeps one block open at a time. For one thread.
 */
public final class Column {
  /** About how much heap one block's summary takes. */
  private static final int BYTES_PER_SUMMARY = 256;

  private final LongConsumer drawing;
  private final List<BlockSummary> blocks = new ArrayList<>();
  private final SplitTexts texts;
  private @Nullable ColumnBlock open;
  private int openNumber = -1;
  private long largestOpened;

  /** Makes a column that tells {@code drawing} of each growth of its memory before it happens. */
  Column(LongConsumer drawing, SplitTexts texts) {
    this.texts = texts;
    this.drawing = drawing;
  }

  /** The blocks that have a value of this field, in order. */
  public List<BlockSummary> blocks() {
    return blocks;
  }

  public ColumnBlock block(int number) throws IOException {
    if (open == null || openNumber != number) {
      long bytes = blocks.get(number).heapBytesWhenOpen();
      if (bytes > largestOpened) {
        drawing.accept(bytes - largestOpened);
        largestOpened = bytes;
      }
      open = blocks.get(number).open(texts);
      openNumber = number;
    }
    return open;
  }

  /** The block that covers a document, or null if no document around it has a value. */
  public @Nullable ColumnBlock blockOf(int document) throws IOException {
    if (open != null && document >= open.summary().start() && document < open.summary().end()) {
      return open;
    }
    int number = firstBlockFrom(document);
    return number < blocks.size() && blocks.get(number).start() <= document ? block(number) : null;
  }

  /** The number of the first block that ends after a document. */
  public int firstBlockFrom(int document) {
    int low = 0;
    for (int high = blocks.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (blocks.get(middle).end() <= document) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public List<BytesRef> values(int document) throws IOException {
    ColumnBlock block = blockOf(document);
    if (block == null) {
      return List.of();
    }
    List<BytesRef> values = new ArrayList<>(1);
    for (int value = block.firstValue(document), end = block.firstValue(document + 1);
        value < end;
        value++) {
      values.add(block.entry(block.ordinal(value)));
    }
    return values;
  }

  void append(BlockSummary block) {
    drawing.accept(BYTES_PER_SUMMARY);
    blocks.add(block);
  }
}
