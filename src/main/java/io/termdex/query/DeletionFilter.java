package io.termdex.query;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import io.termdex.index.DocumentFilter;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.Sources;
import io.termdex.index.ValueMatch;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import io.termdex.segment.Documents;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FilteredDocIdSetIterator;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.BitSetIterator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Applies the filters of a deletion, as a lookup would. A job has no time limit. */
@Service
public class DeletionFilter implements DocumentFilter {
  private final Views views;

  public DeletionFilter(Indexes indexes, QueryLimits limits) {
    this.views = new Views(indexes, limits);
  }

  @Override
  public Passing bind(
      Snapshot index,
      Sources within,
      List<String> filters,
      @Nullable ValueMatch values,
      Instant now)
      throws IOException {
    if (values == ValueMatch.WHOLE) {
      throw RefusedException.invalid("invalid_parameter", "values=whole is not supported.");
    }
    Deadline never = Deadline.never();
    Scope scope = new Scope(index.reader(), within, never);
    View view = new View(index, new Documents(index.reader()), scope, never, List.of(), 1, null);
    views.applyFilters(view, filters);
    return new Passing() {
      @Override
      public DocIdSetIterator in(int segment, @Nullable BitSet among) throws IOException {
        BitSet passing = requireNonNull(scope.documents(index.reader().leaves().get(segment)));
        return new FilteredDocIdSetIterator(new BitSetIterator(passing, passing.length())) {
          @Override
          protected boolean match(int document) {
            return among == null || among.get(document);
          }
        };
      }

      @Override
      public void close() {}
    };
  }
}
