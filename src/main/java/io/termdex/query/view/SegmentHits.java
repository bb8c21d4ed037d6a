package io.termdex.query.view;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.query.view.Criterion.Candidates;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents of one segment that meet a criterion and lie in a scope, in order. Every question
 * reads its documents through this one loop.
 */
public final class SegmentHits {
  private static final int COUNTED_AT_ONCE = 2048;

  private final Scope scope;
  private final SegmentView segment;
  private final Candidates candidates;
  private final Deadline deadline;
  private final int first;

  private @Nullable DocIdSetIterator approximation;
  private @Nullable TwoPhaseIterator confirmation;
  private @Nullable BitSet accepted;
  private int current = -1;

  SegmentHits(Scope scope, SegmentView segment, Candidates candidates, int first) {
    this.scope = scope;
    this.segment = segment;
    this.candidates = candidates;
    this.deadline = segment.deadline();
    this.first = first;
  }

  public SegmentView segment() {
    return segment;
  }

  /** The next hit's docID, or {@link DocIdSetIterator#NO_MORE_DOCS}. */
  @CanIgnoreReturnValue
  public int next() throws IOException {
    return approximation == null ? advance(first) : confirm(approximation, approximation.nextDoc());
  }

  /** The last hit that was found, or -1 before the first. */
  public int docId() {
    return current;
  }

  /**
   * Lists the {@link #docId last hit} and those after it that lie before a docID, as many as fit.
   * The last hit is then the first that was not listed.
   *
   * @return how many were listed
   */
  public int fill(int[] docIds, int end) throws IOException {
    boolean isUnfiltered = candidates instanceof Criterion.Everything && !scope.hasFilter();
    int count = 0;
    while (current < end && count < docIds.length) {
      docIds[count++] = current;
      int listed = count;
      if (isUnfiltered) {
        listed =
            ListsMatches.listAll(
                current + 1, Math.min(end, segment.reader().maxDoc()), docIds, count);
      } else if (confirmation instanceof ListsMatches matches) {
        listed = matches.listFollowing(docIds, count, end);
      }
      if (listed == count) {
        next();
      } else {
        int last = docIds[listed - 1];
        count = accepted == null ? listed : keepAccepted(accepted, docIds, count, listed);
        advance(last + 1);
      }
    }
    return count;
  }

  /** As {@link #fill(int[], int)}, and lists how often the word occurs in each. */
  public int fill(int[] docIds, int[] occurrences, int end) throws IOException {
    int count = 0;
    for (; current < end && count < docIds.length; next()) {
      docIds[count] = current;
      occurrences[count++] = occurrences();
    }
    return count;
  }

  /** The first hit from a docID on, which must lie after the last hit. */
  @CanIgnoreReturnValue
  public int advance(int target) throws IOException {
    DocIdSetIterator documents = approximation == null ? start() : approximation;
    return confirm(documents, documents.advance(target));
  }

  /**
   * As {@link #next} after a hit, but it may leave out those with no more occurrences than a count.
   */
  public int nextPromising(int lastHit, long countToBeat) throws IOException {
    int target = candidates.firstPromising(lastHit + 1, countToBeat);
    return target == lastHit + 1 ? next() : advance(target);
  }

  /** How often the word occurs in the last hit. Ask once at most for each. */
  public int occurrences() throws IOException {
    return candidates.occurrences();
  }

  public float score() throws IOException {
    return candidates.score();
  }

  /** The totals of the whole segment, if they are known without a walk. */
  public @Nullable Counts knownTotals() throws IOException {
    return scope.isNarrowed() ? null : candidates.liveTotals();
  }

  /** The known totals, or else those of the hits that have not been read yet. */
  public Counts totals() throws IOException {
    Counts known = knownTotals();
    if (known != null) {
      return known;
    }
    long documents = 0;
    long occurrences = 0;
    while (next() != NO_MORE_DOCS) {
      documents++;
      occurrences += occurrences();
    }
    return new Counts(documents, occurrences);
  }

  /** Counts the hits from the {@link #docId last one} on, or all if none has been read. */
  public long count() throws IOException {
    int[] docIds = new int[COUNTED_AT_ONCE];
    long count = 0;
    if (current < 0) {
      next();
    }
    while (current != NO_MORE_DOCS) {
      count += fill(docIds, NO_MORE_DOCS);
    }
    return count;
  }

  private static int keepAccepted(BitSet accepted, int[] docIds, int from, int to) {
    int kept = from;
    for (int at = from; at < to; at++) {
      docIds[kept] = docIds[at];
      kept += accepted.get(docIds[at]) ? 1 : 0;
    }
    return kept;
  }

  private DocIdSetIterator start() throws IOException {
    accepted = scope.accepted(segment);
    DocIdSetIterator all = scope.filtered(segment, candidates);
    confirmation = TwoPhaseIterator.unwrap(all);
    approximation = confirmation == null ? all : confirmation.approximation();
    return approximation;
  }

  private int confirm(DocIdSetIterator documents, int from) throws IOException {
    for (int docId = from; docId != NO_MORE_DOCS; ) {
      deadline.step();
      if (accepted != null && !accepted.get(docId)) {
        int nextAccepted = accepted.nextSetBit(docId);
        docId = nextAccepted == NO_MORE_DOCS ? NO_MORE_DOCS : documents.advance(nextAccepted);
      } else if (confirmation == null || confirmation.matches()) {
        current = docId;
        return docId;
      } else {
        docId = documents.nextDoc();
      }
    }
    current = NO_MORE_DOCS;
    return NO_MORE_DOCS;
  }
}
