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
  private final CountWorkspace workspace;
  private final int[] ordinals;
  private @Nullable Rows paired;
  private @Nullable Column column;
  private int number;
  private boolean isInBlock;
  private @Nullable ColumnBlock block;

  /** For a block that is not dense: each document's first value, once many have been asked for. */
  private int[] firstValues = {};

  private boolean hasFirstValues;
  private int[] owners = {};

  FieldReader(String field, CountWorkspace workspace) {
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
      hasFirstValues = false;
    }
    if (block.summary().isDense()) {
      readOneEach(rows, block);
      receiver.accept(rows, block, ordinals);
      return;
    }
    if (paired == null) {
      paired = new Rows(workspace);
    }
    if (rows.areConsecutive) {
      pairByOwners(rows, block, paired, receiver);
    } else {
      pairByDocuments(rows, block, paired, receiver);
    }
  }

  private void readOneEach(Rows rows, ColumnBlock open) throws IOException {
    int start = open.summary().start();
    if (rows.areConsecutive) {
      open.readOrdinals(rows.docIds[0] - start, rows.size, ordinals);
    } else {
      for (int row = 0; row < rows.size; row++) {
        ordinals[row] = rows.docIds[row] - start;
      }
      open.turnIntoOrdinals(ordinals, rows.size);
    }
  }

  /** Documents that follow one another have values that do too. */
  private void pairByOwners(Rows rows, ColumnBlock open, Rows out, Receiver receiver)
      throws IOException {
    int firstOwner = rows.docIds[0] - open.summary().start();
    int first = open.firstValue(rows.docIds[0]);
    int end = open.firstValue(rows.docIds[0] + rows.size);
    for (int value = first; value < end; value += Rows.MOST) {
      int size = Math.min(Rows.MOST, end - value);
      open.readOwners(value, size, ordinals);
      for (int row = 0; row < size; row++) {
        out.set(row, rows, ordinals[row] - firstOwner);
      }
      open.readOrdinals(value, size, ordinals);
      out.size = size;
      receiver.accept(out, open, ordinals);
    }
  }

  private void pairByDocuments(Rows rows, ColumnBlock open, Rows out, Receiver receiver)
      throws IOException {
    if (!hasFirstValues && rows.areDense()) {
      findFirstValues(open);
    }
    int start = open.summary().start();
    int size = 0;
    for (int row = 0; row < rows.size; row++) {
      int docId = rows.docIds[row];
      int first = hasFirstValues ? firstValues[docId - start] : open.firstValue(docId);
      int end = hasFirstValues ? firstValues[docId - start + 1] : open.firstValue(docId + 1);
      for (int value = first; value < end; value++) {
        if (size == Rows.MOST) {
          pass(out, size, open, receiver);
          size = 0;
        }
        out.set(size, rows, row);
        ordinals[size++] = value;
      }
    }
    if (size > 0) {
      pass(out, size, open, receiver);
    }
  }

  private void pass(Rows out, int size, ColumnBlock open, Receiver receiver) throws IOException {
    open.turnIntoOrdinals(ordinals, size);
    out.size = size;
    receiver.accept(out, open, ordinals);
  }

  private void findFirstValues(ColumnBlock open) throws IOException {
    BlockSummary summary = open.summary();
    int documents = summary.end() - summary.start();
    owners = workspace.grow(owners, summary.values());
    firstValues = workspace.grow(firstValues, documents + 1);
    open.readOwners(0, summary.values(), owners);
    Arrays.fill(firstValues, 0, documents + 1, 0);
    for (int value = 0; value < summary.values(); value++) {
      firstValues[owners[value] + 1]++;
    }
    for (int document = 0; document < documents; document++) {
      firstValues[document + 1] += firstValues[document];
    }
    hasFirstValues = true;
  }
}
