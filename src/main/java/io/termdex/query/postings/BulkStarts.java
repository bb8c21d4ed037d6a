package io.termdex.query.postings;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.analysis.Joiners;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.runs.OccurrenceBlocks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Finds a phrase's starts a block of postings at a time. It takes a block of the rarest token's
 * occurrences, and each other token strikes out those that it does not stand beside.
 *
 * <p>{@link PhraseStarts} leaps from document to document, and the processor mispredicts a branch
 * at nearly each leap. Where documents are short and the tokens about equally common, little can be
 * leapt over, and these loops with hardly a branch are several times as quick.
 */
final class BulkStarts extends DocIdSetIterator implements Starts {
  /** With fewer documents, it is not worth the buffers. */
  private static final int LEAST_DOCUMENTS = 256;

  /** If the second token is this many times as common as the rarest, most of it is not needed. */
  private static final int MOST_IMBALANCE = 32;

  /** In longer documents, most positions of a common token are not needed. */
  private static final int MOST_MEAN_COUNT = 4;

  private final TokenBlocks rarest;
  private final TokenBlocks[] others;
  private final long cost;
  private final Deadline deadline;

  /** The starts that are left of the rarest token's block, as docID and position. */
  private long[] starts = {};

  private int count;
  private int next;
  private int document = -1;

  private BulkStarts(List<TokenBlocks> rarestFirst, Deadline deadline) {
    this.rarest = rarestFirst.get(0);
    this.others = rarestFirst.stream().skip(1).toArray(TokenBlocks[]::new);
    this.cost = rarest.documentCount;
    this.deadline = deadline;
  }

  /** Returns null where {@link PhraseStarts} is quicker, or the postings are of an older format. */
  static @Nullable BulkStarts ifQuicker(Phrase phrase, SegmentView segment) throws IOException {
    List<TokenBlocks> tokens = new ArrayList<>();
    for (Phrase.Part part : phrase.parts()) {
      TermsEnum terms = segment.reader().terms(part.field()).iterator();
      boolean hasPostings = terms.seekExact(new BytesRef(part.term()));
      if (part.joinerCode() != Joiners.NONE && !hasPostings) {
        // The tokens come before the separators, so this one's token is there already.
        tokens.stream()
                .filter(token -> token.offset == part.offset())
                .findFirst()
                .orElseThrow()
                .joiner =
            part.joinerCode();
      } else if (part.joinerCode() == Joiners.NONE
          && hasPostings
          && terms.docFreq() >= LEAST_DOCUMENTS
          && terms.totalTermFreq() <= (long) MOST_MEAN_COUNT * terms.docFreq()
          && terms.postings(null, PostingsEnum.PAYLOADS) instanceof OccurrenceBlocks blocks) {
        tokens.add(new TokenBlocks(blocks, terms.docFreq(), part.offset(), segment));
      } else {
        return null;
      }
    }
    tokens.sort(Comparator.comparingInt(token -> token.documentCount));
    return tokens.size() > 1
            && tokens.get(1).documentCount / MOST_IMBALANCE > tokens.get(0).documentCount
        ? null
        : new BulkStarts(tokens, segment.deadline());
  }

  @Override
  public DocIdSetIterator candidates() {
    return this;
  }

  @Override
  public void enterCandidate() {}

  @Override
  public int nextPosition() throws IOException {
    while (next == count) {
      if (!rarest.endsIn(document) || !refill(document)) {
        return END;
      }
    }
    return TokenBlocks.documentOf(starts[next]) == document ? (int) starts[next++] : END;
  }

  @Override
  public int advance(int target) throws IOException {
    do {
      for (; next < count; next++) {
        document = TokenBlocks.documentOf(starts[next]);
        if (document >= target) {
          return document;
        }
      }
    } while (refill(target));
    document = NO_MORE_DOCS;
    return document;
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
    return cost;
  }

  /** Takes the next block that reaches a document, which may leave no start. False at the end. */
  private boolean refill(int target) throws IOException {
    deadline.check();
    next = 0;
    count = 0;
    if (!rarest.load(target)) {
      return false;
    }
    starts = rarest.occurrences;
    count = rarest.turnIntoStarts(target);
    for (TokenBlocks other : others) {
      count = other.keepAgreeing(starts, count);
    }
    return true;
  }
}
