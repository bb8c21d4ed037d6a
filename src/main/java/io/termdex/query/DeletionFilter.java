package io.termdex.query;

import io.termdex.RefusedException;
import io.termdex.index.DocumentFilter;
import io.termdex.index.Snapshot;
import io.termdex.index.Sources;
import io.termdex.index.ValueMatch;
import io.termdex.memory.MemoryBudget;
import io.termdex.query.bind.Binder;
import io.termdex.query.bind.Purpose;
import io.termdex.query.bind.ValueExtent;
import io.termdex.query.fields.UnreadableValues;
import io.termdex.query.rank.Searcher;
import io.termdex.query.view.Address;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Applies the filters of a deletion, more strictly than a question does. For example, {@code
 * email:anna@example.com} also matches jo.anna@example.com. A delete that would select a document
 * by such a part of a value is refused, unless it says {@code values=part}.
 */
public final class DeletionFilter implements DocumentFilter {
  private final QueryLimits limits;

  public DeletionFilter(QueryLimits limits) {
    this.limits = limits;
  }

  @Override
  public Passing bind(
      Snapshot index,
      Sources within,
      List<String> filters,
      @Nullable ValueMatch values,
      Asker asker)
      throws IOException {
    View view =
        asker.isJob()
            ? View.of(index, asker.now(), Deadline.never(), MemoryBudget.forJob())
            : View.of(index, asker.now(), new Deadline(limits.time()), MemoryBudget.forQuestion());
    try {
      Scope sources = Scope.of(view, within);
      Binder binder = new Binder(sources, limits, UnreadableValues.Policy.REFUSE_DELETION);
      Searcher searcher = new Searcher(view);
      IOFunction<ValueExtent, Criterion> passing =
          extent -> searcher.matching(binder.filter(filters, Purpose.DELETION, extent));
      return new BoundFilters(
          sources,
          passing.apply(values == ValueMatch.WHOLE ? ValueExtent.WHOLE : ValueExtent.PART),
          values == null ? passing.apply(ValueExtent.PART_AND_WHOLE) : null);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(view);
      throw e;
    }
  }

  /**
   * @param byWholeValues if given, it must select the same documents as {@code wanted}
   */
  private record BoundFilters(Scope sources, Criterion wanted, @Nullable Criterion byWholeValues)
      implements Passing {
    @Override
    public DocIdSetIterator in(int number, @Nullable BitSet among) throws IOException {
      SegmentView segment = sources.view().segments().get(number);
      Scope scope = among == null ? sources : Scope.of(sources.view(), only -> among);
      SegmentHits selected = scope.hits(segment, wanted);
      SegmentHits twin = byWholeValues == null ? null : scope.hits(segment, byWholeValues);
      return new DocIdSetIterator() {
        private int docId = -1;

        @Override
        public int nextDoc() throws IOException {
          docId = selected.next();
          int inTwin = twin == null ? docId : twin.next();
          if (inTwin != docId) {
            throw selectsPart(segment.address(Math.min(docId, inTwin)));
          }
          return docId;
        }

        @Override
        public int advance(int target) throws IOException {
          return slowAdvance(target);
        }

        @Override
        public int docID() {
          return docId;
        }

        @Override
        public long cost() {
          return segment.reader().maxDoc();
        }
      };
    }

    @Override
    public void close() throws IOException {
      sources.view().close();
    }
  }

  private static RefusedException selectsPart(Address document) throws IOException {
    return new RefusedException(
        RefusedException.Kind.CONFLICT,
        "selects_part",
        "A condition matches only a part of a value in the document '%s'. Add values=whole to match whole values in any letter case, or values=part to match words within them too."
            .formatted(document.id()));
  }
}
