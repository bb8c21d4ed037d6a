package io.termdex.query.rows;

import io.termdex.memory.Allowance;
import io.termdex.query.fields.SortOrder;
import io.termdex.query.fields.SortedBatches;
import io.termdex.query.view.Address;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IORunnable;

/**
 * Puts any number of rows in the order of a field, within a question's memory. Reading a batch of
 * hits in its order would decompress a chunk of text for each, so they are written to memory in
 * index order, and sent from there.
 */
public final class SortedRows extends RowOrder {
  /** The rows that are first tried at once, to learn their size. */
  private static final int FIRST_ROWS = 256;

  private static final int MOST_SPOOL_BYTES = 256 << 20;

  private final SortedBatches batches;
  private final View view;
  private final Allowance memory;
  private int rowsAtOnce = FIRST_ROWS;
  private boolean isStarted;

  public SortedRows(Scope scope, Criterion criterion, long limit, SortOrder order) {
    super(scope, criterion, limit);
    batches = new SortedBatches(scope, criterion, order);
    view = scope.view();
    memory = view.memory();
  }

  @Override
  void visit(Row row, IORunnable visitor) throws IOException {
    if (limit == Long.MAX_VALUE) {
      super.visit(row, visitor);
      return;
    }
    batches.forEach(
        limit,
        batch -> {
          Arrays.sort(batch);
          for (long address : batch) {
            visit(row, address, visitor);
          }
        });
  }

  @Override
  void write(Row row, IOFunction<OutputStream, RowFormat> formats, OutputStream out)
      throws IOException {
    RowFormat direct = formats.apply(out);
    var spool = new Spool(memory, (int) Math.min(MOST_SPOOL_BYTES, memory.most() / 8));
    RowFormat spooled = formats.apply(spool);
    batches.forEach(
        limit,
        batch -> {
          // An unreadable value refuses the sort before its first batch, so the header waits until
          // now.
          if (!isStarted) {
            isStarted = true;
            direct.start();
            direct.drain();
          }
          for (int from = 0; from < batch.length; ) {
            int to = Math.min(batch.length, from + rowsAtOnce);
            if (to - from == 1) {
              visit(row, batch[from++], direct::write);
              direct.drain();
              rowsAtOnce = 2;
            } else if (send(Arrays.copyOfRange(batch, from, to), row, spooled, spool, out)) {
              from = to;
            }
          }
          spool.release();
        });
  }

  /** Returns false, and sends none, if the rows do not fit in the spool. */
  private boolean send(long[] addresses, Row row, RowFormat spooled, Spool spool, OutputStream out)
      throws IOException {
    long[] inIndexOrder = addresses.clone();
    Arrays.sort(inIndexOrder);
    int[] starts = new int[addresses.length + 1];
    spool.clear();
    for (int i = 0; i < addresses.length; i++) {
      visit(row, inIndexOrder[i], spooled::write);
      spooled.drain();
      if (spool.hasOverflowed()) {
        rowsAtOnce = Math.max(1, i / 2);
        return false;
      }
      starts[i + 1] = spool.size();
    }
    rowsAtOnce = (int) (0.9 * spool.capacity() / spool.size() * addresses.length) + 1;
    memory.awaitClient();
    var buffered = new BufferedOutputStream(out, JsonOutput.BUFFER_BYTES);
    for (long address : addresses) {
      int i = Arrays.binarySearch(inIndexOrder, address);
      spool.copy(starts[i], starts[i + 1], buffered);
    }
    buffered.flush();
    view.deadline().restart();
    return true;
  }

  private void visit(Row row, long packed, IORunnable visitor) throws IOException {
    Address document = view.address(packed);
    visit(row, document.segment(), document.docId(), visitor);
  }
}
