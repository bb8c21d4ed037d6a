package io.termdex.query.view;

import static java.util.Objects.requireNonNullElse;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.index.Sources;
import io.termdex.query.view.Criterion.Candidates;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a request counts: the live ones that come from its sources and pass its
 * filter. The filter runs beside each walk, so it is tried only on documents that the walk reaches.
 */
public final class Scope {
  /** Gives a segment's live documents that are in a scope. */
  @FunctionalInterface
  public interface Members {
    BitSet of(SegmentView segment) throws IOException;
  }

  private final View view;
  private final @Nullable Members members;
  private final @Nullable Criterion filter;

  private Scope(View view, @Nullable Members members, @Nullable Criterion filter) {
    this.view = view;
    this.members = members;
    this.filter = filter;
  }

  /** All live documents. */
  public static Scope of(View view) {
    return new Scope(view, null, null);
  }

  public static Scope of(View view, Sources sources) {
    return sources.isAll()
        ? of(view)
        : of(view, once(view, segment -> SourceDocuments.find(segment, sources)));
  }

  public static Scope of(View view, Members members) {
    return new Scope(view, members, null);
  }

  /** Adds the filter, of which a scope has one. */
  public Scope narrowedBy(Criterion passing) {
    return new Scope(view, members, passing);
  }

  /**
   * The same documents, for a question that walks each segment many times. The filter then runs
   * once, and its result takes up to a bit for each document.
   */
  public Scope remembered() {
    return filter == null ? this : of(view, once(view, this::gather));
  }

  public View view() {
    return view;
  }

  /** Gives a collector the documents in scope that meet a criterion, in index order. */
  public void walk(Criterion criterion, Collector collector) throws IOException {
    walkFrom(0, criterion, collector);
  }

  /** As {@link #walk}, from a {@link Address#packed packed} address on. */
  public void walkFrom(long start, Criterion criterion, Collector collector) throws IOException {
    List<SegmentView> segments = view.segments();
    int first = (int) start;
    for (int number = Address.segmentOf(start); number < segments.size(); number++, first = 0) {
      view.deadline().check();
      SegmentView segment = segments.get(number);
      Candidates candidates =
          first >= 0 && first < segment.reader().maxDoc() ? criterion.in(segment) : null;
      if (candidates != null
          && !collector.collect(new SegmentHits(this, segment, candidates, first))) {
        break;
      }
    }
    view.turnTo(null);
  }

  /** One segment's part of a {@link #walk}. */
  public SegmentHits hits(SegmentView segment, Criterion criterion) throws IOException {
    return hitsAmong(segment, requireNonNullElse(criterion.in(segment), DocIdSetIterator::empty));
  }

  public SegmentHits hitsAmong(SegmentView segment, Candidates candidates) {
    return new SegmentHits(this, segment, candidates, 0);
  }

  public boolean hasAny(Criterion criterion) throws IOException {
    boolean[] isFound = {false};
    walk(
        criterion,
        hits -> {
          isFound[0] = hits.next() != NO_MORE_DOCS;
          return !isFound[0];
        });
    return isFound[0];
  }

  public Counts totals(Criterion criterion) throws IOException {
    Counts[] sum = {Counts.NONE};
    walk(
        criterion,
        hits -> {
          sum[0] = sum[0].plus(hits.totals());
          return true;
        });
    return sum[0];
  }

  public boolean hasFilter() {
    return filter != null;
  }

  /** Whether every document of a segment is live and counts. */
  public boolean takesAllOf(SegmentView segment) {
    return !isNarrowed() && !segment.reader().hasDeletions();
  }

  /** The documents of a segment that count if they pass the filter, or null for all. */
  public @Nullable BitSet accepted(SegmentView segment) throws IOException {
    return members == null ? segment.reader().getLiveDocs() : members.of(segment);
  }

  /** Whether any live document may be left out. */
  public boolean isNarrowed() {
    return members != null || filter != null;
  }

  DocIdSetIterator filtered(SegmentView segment, Candidates candidates) throws IOException {
    if (filter == null) {
      return candidates.iterator();
    }
    Candidates passing = filter.in(segment);
    if (passing == null) {
      return DocIdSetIterator.empty();
    }
    return candidates instanceof Criterion.Everything
        ? passing.iterator()
        : ConjunctionUtils.intersectIterators(List.of(passing.iterator(), candidates.iterator()));
  }

  private BitSet gather(SegmentView segment) throws IOException {
    var gathered = new GrowingDocumentSet(segment);
    SegmentHits hits = hits(segment, Criterion.EVERYTHING);
    for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
      gathered.add(docId);
    }
    return gathered.finish();
  }

  /** Keeps each segment's members until the request ends. */
  private static Members once(View view, Members finding) {
    @Nullable BitSet[] bySegment = new BitSet[view.segments().size()];
    return segment -> {
      BitSet found = bySegment[segment.number()];
      if (found == null) {
        found = finding.of(segment);
        view.memory().draw(found.ramBytesUsed());
        bySegment[segment.number()] = found;
      }
      return found;
    };
  }
}
