package io.termdex.query.fields;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.query.postings.TextRegion;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The values of a field, as a region in the text where a phrase may be found. An occurrence lies in
 * a value if it starts within that value's positions. A value whose positions are not stored is
 * analyzed instead.
 *
 * @param holdsPhrase what a value meets if it has the phrase
 */
public record FieldRegion(String field, ValueCondition holdsPhrase) implements TextRegion {
  @Override
  public TextRegion.@Nullable Test in(SegmentView segment) throws IOException {
    return segment.columns().names().contains(field) ? new Values(segment.column(field)) : null;
  }

  private final class Values implements TextRegion.Test {
    private final Column column;
    private @Nullable ColumnBlock block;
    private @Nullable BlockMatches analyzed;
    private int blockEnd;

    Values(Column column) {
      this.column = column;
    }

    @Override
    public boolean accepts(int docId, int start) throws IOException {
      if (docId >= blockEnd) {
        block = column.blockOf(docId);
        analyzed = block == null ? null : new BlockMatches(holdsPhrase, block, Verdict.SOME);
        blockEnd = block == null ? 0 : block.summary().end();
      }
      if (block == null || analyzed == null) {
        return false;
      }
      for (int value = block.firstValue(docId), end = block.firstValue(docId + 1);
          value < end;
          value++) {
        int first = block.firstPosition(value);
        if (first < 0
            ? analyzed.entryMeets(block.ordinal(value))
            : start >= first && start - first < block.positionCount(value)) {
          return true;
        }
      }
      return false;
    }
  }
}
