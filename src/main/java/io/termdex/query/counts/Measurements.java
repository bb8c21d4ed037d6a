package io.termdex.query.counts;

import io.termdex.query.fields.Measure;
import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a {@link Measure} reads for each row of a batch. */
final class Measurements {
  final long[] majors;
  final int[] minors;

  private final Measure measure;
  private final boolean wantsMinors;
  private final Reading reading = new Reading();
  private final @Nullable Form[] forms = new Form[Rows.MOST];
  private @Nullable Form onlyForm;
  private @Nullable ColumnBlock current;
  private boolean reportsUnreadable;
  private boolean hasMetUnreadable;
  private long lastReported = -1;

  Measurements(Measure measure, boolean wantsMinors, CountWorkspace workspace) {
    this.measure = measure;
    this.wantsMinors = wantsMinors;
    majors = workspace.longs(Rows.MOST);
    minors = workspace.ints(Rows.MOST);
  }

  /**
   * Says whether an unreadable value is reported, which refuses the question or counts in {@code
   * leftOut}. Of several passes over the same values, only one may report them.
   */
  void setReportsUnreadable(boolean reports) {
    reportsUnreadable = reports;
  }

  boolean hasMetUnreadable() {
    return hasMetUnreadable;
  }

  void read(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals) throws IOException {
    if (current != block) {
      current = block;
      onlyForm = onlyFormOf(block.summary());
    }
    if (onlyForm != null) {
      readAsStored(rows, block, ordinals);
      return;
    }
    for (int row = 0; row < rows.size; row++) {
      Value value = block.at(ordinals[row]);
      if (measure.tryToRead(value, reading)) {
        forms[row] = reading.form();
        majors[row] = reading.major();
        minors[row] = reading.minor();
      } else {
        forms[row] = null;
        if (value.form() != Form.WORDS) {
          meetUnreadable(segment.address(rows.docIds[row]));
        }
      }
    }
  }

  /**
   * The form of all rows if they are known to share one, or else null. It is never a wide number.
   */
  @Nullable Form onlyForm() {
    return onlyForm;
  }

  /** Null if the row has no value of the measure's kind. */
  @Nullable Form form(int row) {
    return onlyForm != null ? onlyForm : forms[row];
  }

  /** How a number is spelled makes no difference here. */
  private @Nullable Form onlyFormOf(BlockSummary block) throws IOException {
    if (!measure.takesAsStored(block)) {
      return null;
    } else if (measure.kind() == Kind.NUMBER) {
      return Form.PLAIN_NUMBER;
    }
    return block.tally().hasOnly(Form.DAY)
        ? Form.DAY
        : block.tally().hasOnly(Form.MOMENT) ? Form.MOMENT : null;
  }

  private void readAsStored(Rows rows, ColumnBlock block, int[] ordinals) throws IOException {
    if (rows.areConsecutive && block.hasEntryForEachValue()) {
      block.readMajors(ordinals[0], rows.size, majors);
    } else {
      block.readMajors(ordinals, rows.size, majors);
    }
    if (wantsMinors) {
      block.readMinors(ordinals, rows.size, minors);
    }
  }

  /** A document in several groups has several rows, which follow one another. */
  private void meetUnreadable(Address document) throws IOException {
    hasMetUnreadable = true;
    if (reportsUnreadable && document.packed() != lastReported) {
      lastReported = document.packed();
      measure.meetUnreadable(document);
    }
  }
}
