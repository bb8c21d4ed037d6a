package io.termdex.query.fields;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.ListsMatches;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Column;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a segment whose field meets a condition. Its approximation passes over the
 * blocks that their summaries rule out, and over what {@link BlockMatches} has found to fail.
 */
final class ColumnMatches extends TwoPhaseIterator implements ListsMatches {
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
    return blocks.takesAll || blocks.open().meets(blocks.document);
  }

  @Override
  public int listFollowing(int[] docIds, int from, int end) {
    int before = Math.min(end, blocks.end);
    if (blocks.takesAll) {
      return ListsMatches.listAll(blocks.document + 1, before, docIds, from);
    }
    return blocks.matches == null
        ? from
        : blocks.matches.listMarked(blocks.document + 1, before, docIds, from);
  }

  @Override
  public float matchCost() {
    return MATCH_COST;
  }

  private static final class Blocks extends DocIdSetIterator {
    private final Column column;
    private final ValueCondition condition;
    private Verdict verdict = Verdict.NONE;
    private @Nullable BlockMatches matches;
    private @Nullable BlockMatches earlier;
    private int number;
    private int end;
    boolean takesAll;
    int document = -1;

    Blocks(Column column, ValueCondition condition) {
      this.column = column;
      this.condition = condition;
    }

    BlockMatches open() throws IOException {
      if (matches == null) {
        matches = new BlockMatches(condition, column.block(number), verdict);
        if (earlier != null) {
          matches.learnFrom(earlier);
        }
        earlier = matches;
      }
      return matches;
    }

    @Override
    public int advance(int target) throws IOException {
      int next = target < end && matches != null ? matches.firstPossible(target) : target;
      document = next < end ? next : enterBlockFrom(next);
      return document;
    }

    private int enterBlockFrom(int target) throws IOException {
      matches = null;
      for (number = column.firstBlockFrom(target); number < column.blocks().size(); number++) {
        BlockSummary block = column.blocks().get(number);
        verdict = condition.on(block);
        if (verdict == Verdict.SOME && block.entries() == 1) {
          verdict = condition.test(column.block(number).at(0)) ? Verdict.ALL : Verdict.NONE;
        }
        if (verdict != Verdict.NONE) {
          takesAll = verdict == Verdict.ALL && block.documents() == block.end() - block.start();
          end = block.end();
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
