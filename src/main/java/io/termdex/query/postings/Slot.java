package io.termdex.query.postings;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SingleTermsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One place of an {@link OpenPhraseQuery}, which any of many terms may fill. Their postings are
 * read one after another, so that only one is open at a time.
 *
 * @param pattern the terms that fit, or null if only the part's own does
 * @param joiner the punctuation with a code that must stand before the token, if any must
 */
record Slot(Phrase.Part part, @Nullable TermSetQuery pattern, @Nullable BytesRef joiner) {
  /** Takes a start, which has its docID in the upper half and its position in the lower. */
  @FunctionalInterface
  interface StartSink {
    void accept(long start) throws IOException;
  }

  static long start(int docId, int position) {
    return (long) docId << Integer.SIZE | position;
  }

  /** How often its terms occur. The counting stops once that is enough. */
  long occurrences(LeafReader segment, long enough) throws IOException {
    long sum = 0;
    for (TermsEnum terms = terms(segment); sum < enough && terms.next() != null; ) {
      sum += terms.totalTermFreq();
    }
    return sum;
  }

  /**
   * Gives each start that this slot allows, in no order. Where it {@link #hasSeparators has
   * separators}, their punctuation is not yet checked.
   */
  void gather(LeafReader segment, StartSink sink) throws IOException {
    boolean checksJoiner = joiner != null && !hasSeparators(segment);
    PostingsEnum postings = null;
    for (TermsEnum terms = terms(segment); terms.next() != null; ) {
      postings = terms.postings(postings, PostingsEnum.PAYLOADS);
      while (postings.nextDoc() != NO_MORE_DOCS) {
        for (int left = postings.freq(); left > 0; left--) {
          int position = postings.nextPosition() - part.offset();
          if (position >= 0 && (!checksJoiner || carriesJoiner(postings))) {
            sink.accept(start(postings.docID(), position));
          }
        }
      }
    }
  }

  /** Documents from before format 3 have the joiner as a term, and not as a payload. */
  boolean hasSeparators(LeafReader segment) throws IOException {
    return separators(segment) != null;
  }

  /** Keeps those of the ascending starts for which this slot is filled, and returns how many. */
  int keepAgreeing(LeafReader segment, long[] starts, int count) throws IOException {
    var filled = new BitSet(count);
    var joined = new BitSet(count);
    PostingsEnum postings = null;
    for (TermsEnum terms = terms(segment); terms.next() != null; ) {
      postings = terms.postings(postings, PostingsEnum.PAYLOADS);
      mark(postings, starts, count, filled, joined);
    }
    PostingsEnum separators = separators(segment);
    if (separators != null) {
      mark(separators, starts, count, joined, joined);
    }
    filled.and(joined);
    int kept = 0;
    for (int at = filled.nextSetBit(0); at >= 0; at = filled.nextSetBit(at + 1)) {
      starts[kept++] = starts[at];
    }
    return kept;
  }

  /** The postings and the starts each skip ahead to the other's next document. */
  private void mark(PostingsEnum postings, long[] starts, int count, BitSet filled, BitSet joined)
      throws IOException {
    for (int at = 0; at < count; ) {
      int docId = postings.advance(TokenBlocks.documentOf(starts[at]));
      at = ceiling(starts, at, count, start(docId, 0));
      if (at == count || TokenBlocks.documentOf(starts[at]) != docId) {
        continue;
      }
      int end = ceiling(starts, at, count, start(docId + 1, 0));
      for (int left = postings.freq(); left > 0 && at < end; left--) {
        long wanted = start(docId, 0) + postings.nextPosition() - part.offset();
        at = ceiling(starts, at, end, wanted);
        if (at < end && starts[at] == wanted) {
          filled.set(at);
          if (carriesJoiner(postings)) {
            joined.set(at);
          }
        }
      }
      at = end;
    }
  }

  /** The index of the first start that is not below the wanted one. */
  static int ceiling(long[] starts, int from, int to, long wanted) {
    if (from == to || starts[from] >= wanted) {
      return from;
    }
    int found = Arrays.binarySearch(starts, from, to, wanted);
    return found >= 0 ? found : -found - 1;
  }

  private boolean carriesJoiner(PostingsEnum postings) throws IOException {
    return joiner == null || joiner.equals(postings.getPayload());
  }

  private @Nullable PostingsEnum separators(LeafReader segment) throws IOException {
    return joiner == null
        ? null
        : segment.postings(
            new Term(PostingsField.SEPARATOR.luceneName(), joiner), PostingsEnum.POSITIONS);
  }

  private TermsEnum terms(LeafReader segment) throws IOException {
    Terms all = Terms.getTerms(segment, part.field().luceneName());
    return pattern == null
        ? new SingleTermsEnum(all.iterator(), new BytesRef(part.term()))
        : pattern.getTermsEnum(all);
  }
}
