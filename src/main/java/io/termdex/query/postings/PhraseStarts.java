package io.termdex.query.postings;

import io.termdex.query.view.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;

/**
 * Streams the positions at which a phrase starts. Lucene offers these only through {@code
 * Weight.matches}, which seeks every term again for each document.
 */
public final class PhraseStarts {
  static final int END = Integer.MAX_VALUE;

  private static final int POSITIONS_PER_CHECK = 1 << 11;

  private static final float MATCH_COST = 100;

  private final Phrase phrase;
  private final LeafReader segment;
  private final Deadline deadline;
  private final List<TokenPositions> tokens = new ArrayList<>();
  private int lastStart;

  public PhraseStarts(Phrase phrase, LeafReader segment, Deadline deadline) {
    this.phrase = phrase;
    this.segment = segment;
    this.deadline = deadline;
  }

  /**
   * Returns a new iterator over the documents that hold all the tokens, whether or not in a row.
   */
  public DocIdSetIterator candidates() throws IOException {
    tokens.clear();
    for (Phrase.Part part : phrase.parts()) {
      PostingsEnum postings =
          segment.postings(
              new Term(part.field().luceneName(), part.term()), PostingsEnum.POSITIONS);
      if (postings == null) {
        return DocIdSetIterator.empty();
      }
      tokens.add(new TokenPositions(postings, part.offset()));
    }
    tokens.sort(Comparator.comparingLong(token -> token.postings.cost()));
    if (tokens.size() == 1) {
      return tokens.get(0).postings;
    }
    List<DocIdSetIterator> lists = new ArrayList<>();
    tokens.forEach(token -> lists.add(token.postings));

    lists.set(0, new TimedDocuments(lists.get(0), deadline));
    return ConjunctionUtils.intersectIterators(lists);
  }

  /** Returns a new iterator over the documents that hold the phrase. It reads each first start. */
  TwoPhaseIterator documents() throws IOException {
    return new TwoPhaseIterator(candidates()) {
      @Override
      public boolean matches() throws IOException {
        enterCandidate();
        return nextPosition() != END;
      }

      @Override
      public float matchCost() {
        return MATCH_COST;
      }
    };
  }

  /** Prepares to read the positions of the document that {@link #candidates} has reached. */
  public void enterCandidate() throws IOException {
    lastStart = -1;
    for (TokenPositions token : tokens) {
      token.unread = token.postings.freq();
      token.impliedStart = -1;
    }
  }

  /** The position of the next occurrence's first token, or {@link #END}. */
  public int nextPosition() throws IOException {
    int start = lastStart + 1;
    // The rarest terms agree on a place before a more common one, such as a separator, is read at
    // all.
    for (int agreeing = 0; agreeing < tokens.size() && start != END; ) {

      int implied = tokens.get(agreeing).advance(start, deadline);
      agreeing = implied == start || agreeing == 0 ? agreeing + 1 : 0;
      start = implied;
    }
    lastStart = start;
    return start;
  }

  /**
   * Checks the deadline while the rarest token's documents are read. Lucene may search a whole
   * segment before it finds a document with every token, but it advances this iterator all along
   * the way.
   */
  private static final class TimedDocuments extends DocIdSetIterator {
    private final DocIdSetIterator documents;
    private final Deadline deadline;

    TimedDocuments(DocIdSetIterator documents, Deadline deadline) {
      this.documents = documents;
      this.deadline = deadline;
    }

    @Override
    public int advance(int target) throws IOException {
      deadline.step();
      return documents.advance(target);
    }

    @Override
    public int nextDoc() throws IOException {
      return documents.nextDoc();
    }

    @Override
    public int docID() {
      return documents.docID();
    }

    @Override
    public long cost() {
      return documents.cost();
    }
  }

  private static final class TokenPositions {
    final PostingsEnum postings;
    final int offset;
    int unread;
    int impliedStart;

    TokenPositions(PostingsEnum postings, int offset) {
      this.postings = postings;
      this.offset = offset;
    }

    /**
     * Returns the first position, at or after {@code start}, where the phrase could begin as far as
     * this token is concerned.
     */
    int advance(int start, Deadline deadline) throws IOException {
      int implied = impliedStart;
      int left = unread;
      while (implied < start) {
        implied = left > 0 ? postings.nextPosition() - offset : END;
        // One document can hold billions of positions. A check halfway through each stretch of them
        // spares the many short documents from reading the clock.
        if ((--left & (POSITIONS_PER_CHECK - 1)) == POSITIONS_PER_CHECK / 2) {
          deadline.check();
        }
      }
      unread = left;
      impliedStart = implied;
      return implied;
    }
  }
}
