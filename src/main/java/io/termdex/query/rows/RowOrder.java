package io.termdex.query.rows;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IORunnable;

/** Which documents are rows, and in which order they are written. */
public abstract class RowOrder {
  final Scope scope;
  final Criterion criterion;
  final long limit;

  RowOrder(Scope scope, Criterion criterion, long limit) {
    this.scope = scope;
    this.criterion = criterion;
    this.limit = limit;
  }

  /** The first hits in index order. */
  public static RowOrder ofIndex(Scope scope, Criterion criterion, long limit) {
    return new RowOrder(scope, criterion, limit) {
      @Override
      void write(Row row, IOFunction<OutputStream, RowFormat> formats, OutputStream out)
          throws IOException {
        RowFormat format = formats.apply(out);
        format.start();
        visit(row, format::write);
        format.drain();
      }
    };
  }

  /** Writes the rows in their order, by formats that read {@code row}. */
  abstract void write(Row row, IOFunction<OutputStream, RowFormat> formats, OutputStream out)
      throws IOException;

  /** Moves a row to each of the documents, in whatever order is quickest. */
  void visit(Row row, IORunnable visitor) throws IOException {
    long[] left = {limit};
    scope.walk(
        criterion,
        hits -> {
          for (int docId; left[0] > 0 && (docId = hits.next()) != NO_MORE_DOCS; left[0]--) {
            visit(row, hits.segment(), docId, visitor);
          }
          return left[0] > 0;
        });
  }

  /** The time limit applies to the search for each next row. */
  static void visit(Row row, SegmentView segment, int docId, IORunnable visitor)
      throws IOException {
    row.moveTo(segment, docId);
    visitor.run();
    segment.deadline().restart();
  }
}
