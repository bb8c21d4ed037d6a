package io.termdex.query.rows;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Column;
import io.termdex.value.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Tells which fields have a block around a document. A segment may have thousands of fields, and
 * the answer holds until the next block of any of them starts or ends.
 */
final class FieldsAround {
  private final List<String> names = new ArrayList<>();
  private int segmentNumber = -1;
  private int start;
  private int end;

  /**
   * Returns the names in order.
   *
   * @param known names that may be left out, now and in later calls
   */
  List<String> of(SegmentView segment, int docId, Set<String> known) throws IOException {
    if (segment.number() != segmentNumber || docId < start || docId >= end) {
      find(segment, docId, known);
    }
    return names;
  }

  private void find(SegmentView segment, int docId, Set<String> known) throws IOException {
    names.clear();
    segmentNumber = segment.number();
    start = docId;
    end = Integer.MAX_VALUE;
    for (String name : segment.columns().names()) {
      if (!Shape.isField(name) || known.contains(name)) {
        continue;
      }
      Column column = segment.column(name);
      int number = column.firstBlockFrom(docId);
      if (number < column.blocks().size()) {
        BlockSummary block = column.blocks().get(number);
        boolean isAround = block.start() <= docId;
        end = Math.min(end, isAround ? block.end() : block.start());
        if (isAround) {
          names.add(name);
        }
      }
    }
    Collections.sort(names);
  }
}
