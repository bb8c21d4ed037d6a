package io.termdex.query.rows;

import io.termdex.query.fields.IndexFields;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Streams rows. If one of them has a value that was not stored, it refuses before the first. */
public final class RowsWriter {
  public enum Format {
    JSONL,
    CSV,
    TEXT
  }

  /** A format has up to two buffers, and a sort uses two formats at once. */
  private static final int BUFFER_BYTES = 4 * JsonOutput.BUFFER_BYTES;

  private final View view;
  private final IndexFields fields;
  private final RowOrder order;
  private final Row row;

  public RowsWriter(View view, IndexFields fields, RowOrder order) {
    this.view = view;
    this.fields = fields;
    this.order = order;
    row = new Row(view.memory());
  }

  /**
   * Writes all rows.
   *
   * @param chosen the columns, or null for all that the rows have
   */
  public void write(Format format, @Nullable List<RowColumn> chosen, OutputStream out)
      throws IOException {
    view.memory().draw(BUFFER_BYTES);
    IOFunction<OutputStream, RowFormat> formats = formatsOf(format, chosen);
    if (mayLackValues()) {
      RowFormat trial = formats.apply(OutputStream.nullOutputStream());
      order.visit(
          row,
          () -> {
            if (row.mayLackValues()) {
              trial.write();
            }
          });
    }
    order.write(row, formats, out);
  }

  private IOFunction<OutputStream, RowFormat> formatsOf(
      Format format, @Nullable List<RowColumn> chosen) throws IOException {
    if (format == Format.TEXT) {
      view.requireText();
      return out -> new TextRows(row, out);
    }
    if (format == Format.CSV) {
      List<RowColumn> columns = chosen == null ? allColumns() : chosen;
      return out -> new CsvColumns(row, columns, view.namesIndexes(), fields, out);
    }
    return chosen == null
        ? out -> new JsonDocuments(row, fields, out)
        : out -> new JsonColumns(row, chosen, view.namesIndexes(), fields, out);
  }

  private List<RowColumn> allColumns() throws IOException {
    var header = new Header(view.memory());
    order.visit(row, () -> header.add(row));
    return header.columns();
  }

  private boolean mayLackValues() throws IOException {
    for (SegmentView segment : view.segments()) {
      if (Row.mayLackValues(segment)) {
        return true;
      }
    }
    return false;
  }
}
