package io.termdex.query.fields;

import io.termdex.query.view.Collector;
import io.termdex.query.view.SegmentHits;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;

/**
 * Takes hits block by block of a field's column, and passes over those that lie in no block. Within
 * a block, a value is known by its ordinal, so it has to be read only once.
 */
abstract class BlockCollector implements Collector {
  private final String field;

  BlockCollector(String field) {
    this.field = field;
  }

  /**
   * Starts a block that has a hit, and returns whether it wants the hits one by one.
   *
   * @param takesAll whether all the block's documents are hits
   */
  abstract boolean enter(ColumnBlock block, boolean takesAll) throws IOException;

  abstract void add(ColumnBlock block, int docId, SegmentHits hits) throws IOException;

  void leave(ColumnBlock block) throws IOException {}

  @Override
  public final boolean collect(SegmentHits hits) throws IOException {
    Column column = hits.segment().column(field);
    int docId = hits.next();
    for (int number; (number = column.firstBlockFrom(docId)) < column.blocks().size(); ) {
      BlockSummary summary = column.blocks().get(number);
      if (docId < summary.start()) {
        docId = hits.advance(summary.start());
        continue;
      }
      hits.segment().deadline().check();
      ColumnBlock block = column.block(number);
      if (enter(block, hits.isEveryDocument())) {
        for (; docId < summary.end(); docId = hits.next()) {
          add(block, docId, hits);
        }
        leave(block);
      } else {
        docId = hits.advance(summary.end());
      }
    }
    return true;
  }
}
