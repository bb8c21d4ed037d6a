package io.termdex.query.postings;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.analysis.Joiners;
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
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Finds a phrase's starts one document at a time. Lucene offers these only through {@code
 * Weight.matches}, which seeks every term again for each document.
 */
public final class PhraseStarts implements Starts {

  private static final int POSITIONS_PER_CHECK = 1 << 11;

  private final Phrase phrase;
  private final LeafReader segment;
  private final Deadline deadline;
  private final List<TokenPositions> tokens = new ArrayList<>();
  private final List<Joiner> joiners = new ArrayList<>();
  private int lastStart;

  public PhraseStarts(Phrase phrase, LeafReader segment, Deadline deadline) {
    this.phrase = phrase;
    this.segment = segment;
    this.deadline = deadline;
  }

  /**
   * Returns a new iterator over the documents that hold all the tokens, whether or not in a row.
   */
  @Override
  public DocIdSetIterator candidates() throws IOException {
    tokens.clear();
    joiners.clear();
    for (Phrase.Part part : phrase.parts()) {
      PostingsEnum postings =
          segment.postings(new Term(part.field().luceneName(), part.term()), PostingsEnum.PAYLOADS);
      TokenPositions positions =
          postings == null ? null : new TokenPositions(postings, part.offset());
      if (part.joinerCode() != Joiners.NONE) {
        // The tokens come before the separators, so this one's token is there already.
        TokenPositions token =
            tokens.stream().filter(each -> each.offset == part.offset()).findFirst().orElseThrow();
        joiners.add(new Joiner(new BytesRef(part.term()), token.postings, positions));
      } else if (positions == null) {
        return DocIdSetIterator.empty();
      } else {
        tokens.add(positions);
      }
    }
    tokens.sort(Comparator.comparingLong(token -> token.postings.cost()));
    List<DocIdSetIterator> lists = new ArrayList<>();
    tokens.forEach(token -> lists.add(token.postings));

    lists.set(0, new TimedDocuments(lists.get(0), deadline));
    return lists.size() == 1 ? lists.get(0) : ConjunctionUtils.intersectIterators(lists);
  }

  @Override
  public void enterCandidate() throws IOException {
    lastStart = -1;
    for (TokenPositions token : tokens) {
      token.enterDocument();
    }
  }

  @Override
  public int nextPosition() throws IOException {
    do {
      lastStart = nextAgreedStart(lastStart + 1);
    } while (lastStart != END && !hasJoinersAt(lastStart));
    return lastStart;
  }

  /** The rarest terms agree on a place before a more common one is read at all. */
  private int nextAgreedStart(int from) throws IOException {
    int start = from;
    for (int agreeing = 0; agreeing < tokens.size() && start != END; ) {
      int implied = tokens.get(agreeing).advance(start, deadline);
      agreeing = implied == start || agreeing == 0 ? agreeing + 1 : 0;
      start = implied;
    }
    return start;
  }

  private boolean hasJoinersAt(int start) throws IOException {
    for (int number = 0; number < joiners.size(); number++) {
      if (!joiners.get(number).standsAt(start, deadline)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Punctuation that has a code. It is the payload of the token after it, except in documents that
   * were indexed before format 3.
   *
   * @param separator its own postings, which only such documents are in
   */
  private record Joiner(BytesRef text, PostingsEnum token, @Nullable TokenPositions separator) {
    boolean standsAt(int start, Deadline deadline) throws IOException {
      BytesRef payload = token.getPayload();
      if (payload != null || separator == null) {
        return payload != null && isText(payload);
      }
      if (separator.postings.docID() < token.docID()
          && separator.postings.advance(token.docID()) != NO_MORE_DOCS) {
        separator.enterDocument();
      }
      return separator.postings.docID() == token.docID()
          && separator.advance(start, deadline) == start;
    }

    /**
     * A joiner has up to three bytes, for which a loop is quicker than the library's comparison.
     */
    private boolean isText(BytesRef payload) {
      boolean isSame = payload.length == text.length;
      for (int at = 0; isSame && at < text.length; at++) {
        isSame = payload.bytes[payload.offset + at] == text.bytes[at];
      }
      return isSame;
    }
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
      deadline.step();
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

    void enterDocument() throws IOException {
      unread = postings.freq();
      impliedStart = -1;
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
