package io.termdex.query.counts;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs rows with the ordinals of their values in one field. A row is left out if its document has
 * no value, and repeated if it has several.
 */
final class FieldReader {
  @FunctionalInterface
  interface Receiver {
    void accept(Rows rows, ColumnBlock block, int[] ordinals) throws IOException;
  }

  private final String field;
  private final Workspace workspace;
  private final int[] ordinals;
  private @Nullable Rows paired;
  private @Nullable Column column;
  private int number;
  private boolean isInBlock;
  private @Nullable ColumnBlock block;

  /** Whether the next two hold all of the block. */
  private boolean isUnpacked;

  private int[] allOrdinals = {};
  private int[] firstValues = {};

  FieldReader(String field, Workspace workspace) {
    this.field = field;
    this.workspace = workspace;
    ordinals = workspace.ints(Rows.MOST);
  }

  void open(SegmentView segment) throws IOException {
    column = segment.column(field);
    number = 0;
    block = null;
  }

  /** Gets ready for rows from a document on, and returns the docID before which they must end. */
  int moveTo(int docId) {
    List<BlockSummary> blocks = requireNonNull(column).blocks();
    for (; number < blocks.size() && blocks.get(number).end() <= docId; number++) {
      block = null;
    }
    isInBlock = number < blocks.size() && blocks.get(number).start() <= docId;
    if (number == blocks.size()) {
      return NO_MORE_DOCS;
    }
    return isInBlock ? blocks.get(number).end() : blocks.get(number).start();
  }

  void read(Rows rows, Receiver receiver) throws IOException {
    if (!isInBlock) {
      return;
    }
    if (block == null) {
      block = requireNonNull(column).block(number);
      isUnpacked = false;
    }
    if (!isUnpacked && rows.areDense()) {
      unpack(block);
    }
    if (block.summary().isDense()) {
      readOneEach(rows, block);
      receiver.accept(rows, block, ordinals);
    } else {
      readAnyNumber(rows, block, receiver);
    }
  }

  private void unpack(ColumnBlock open) throws IOException {
    BlockSummary summary = open.summary();
    allOrdinals = workspace.grow(allOrdinals, summary.values());
    open.readOrdinals(allOrdinals);
    if (!summary.isDense()) {
      int documents = summary.end() - summary.start();
      firstValues = workspace.grow(firstValues, documents + 1);
      Arrays.fill(firstValues, 0, documents + 1, 0);
      for (int value = 0; value < summary.values(); value++) {
        firstValues[open.owner(value) - summary.start() + 1]++;
      }
      for (int document = 0; document < documents; document++) {
        firstValues[document + 1] += firstValues[document];
      }
    }
    isUnpacked = true;
  }

  private void readOneEach(Rows rows, ColumnBlock open) throws IOException {
    int start = open.summary().start();
    if (!isUnpacked) {
      for (int row = 0; row < rows.size; row++) {
        ordinals[row] = open.ordinal(rows.docIds[row] - start);
      }
    } else if (rows.areConsecutive) {
      System.arraycopy(allOrdinals, rows.docIds[0] - start, ordinals, 0, rows.size);
    } else {
      for (int row = 0; row < rows.size; row++) {
        ordinals[row] = allOrdinals[rows.docIds[row] - start];
      }
    }
  }

  private void readAnyNumber(Rows rows, ColumnBlock open, Receiver receiver) throws IOException {
    if (paired == null) {
      paired = new Rows(workspace);
    }
    Rows out = paired;
    int start = open.summary().start();
    int size = 0;
    for (int row = 0; row < rows.size; row++) {
      int docId = rows.docIds[row];
      int first = isUnpacked ? firstValues[docId - start] : open.firstValue(docId);
      int end = isUnpacked ? firstValues[docId - start + 1] : open.firstValue(docId + 1);
      for (int value = first; value < end; value++) {
        out.set(size, rows, row);
        ordinals[size++] = isUnpacked ? allOrdinals[value] : open.ordinal(value);
        if (size == Rows.MOST) {
          out.size = size;
          receiver.accept(out, open, ordinals);
          size = 0;
        }
      }
    }
    if (size > 0) {
      out.size = size;
      receiver.accept(out, open, ordinals);
    }
  }
}
