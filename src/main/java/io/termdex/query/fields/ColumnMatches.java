package io.termdex.query.fields;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import java.util.BitSet;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;

/**
 * The documents of a segment whose field meets a condition. Its approximation passes over the
 * blocks that are ruled out, and each dictionary entry is tried once at most.
 */
final class ColumnMatches extends TwoPhaseIterator {
  private static final float MATCH_COST = 50;

  private final Blocks blocks;
  private final Deadline deadline;

  ColumnMatches(SegmentView segment, String field, ValueCondition condition) throws IOException {
    super(new Blocks(segment.column(field), condition));
    this.blocks = (Blocks) approximation;
    this.deadline = segment.deadline();
  }

  @Override
  public boolean matches() throws IOException {
    deadline.step();
    if (blocks.takesAll) {
      return true;
    }
    ColumnBlock block = blocks.column.block(blocks.number);
    for (int value = block.firstValue(blocks.document), end = block.firstValue(blocks.document + 1);
        value < end;
        value++) {
      int ordinal = block.ordinal(value);
      if (!blocks.tried.get(ordinal)) {
        blocks.tried.set(ordinal);
        blocks.met.set(
            ordinal, blocks.verdict == Verdict.ALL || blocks.condition.test(block.entry(ordinal)));
      }
      if (blocks.met.get(ordinal)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public float matchCost() {
    return MATCH_COST;
  }

  private static final class Blocks extends DocIdSetIterator {
    final Column column;
    final ValueCondition condition;
    final BitSet tried = new BitSet();
    final BitSet met = new BitSet();
    Verdict verdict = Verdict.NONE;
    boolean takesAll;
    int number;
    int document = -1;
    private int end;

    Blocks(Column column, ValueCondition condition) {
      this.column = column;
      this.condition = condition;
    }

    @Override
    public int advance(int target) throws IOException {
      document = target < end ? target : enterBlockFrom(target);
      return document;
    }

    private int enterBlockFrom(int target) throws IOException {
      for (number = column.firstBlockFrom(target); number < column.blocks().size(); number++) {
        BlockSummary block = column.blocks().get(number);
        verdict = condition.on(block);
        if (verdict == Verdict.SOME && block.distinct() == 1) {
          verdict = condition.test(column.block(number).entry(0)) ? Verdict.ALL : Verdict.NONE;
        }
        if (verdict != Verdict.NONE) {
          takesAll = verdict == Verdict.ALL && block.documents() == block.end() - block.start();
          end = block.end();
          tried.clear();
          return Math.max(target, block.start());
        }
      }
      return NO_MORE_DOCS;
    }

    @Override
    public int nextDoc() throws IOException {
      return advance(document + 1);
    }

    @Override
    public int docID() {
      return document;
    }

    @Override
    public long cost() {
      return column.blocks().stream().mapToLong(BlockSummary::documents).sum();
    }
  }
}
