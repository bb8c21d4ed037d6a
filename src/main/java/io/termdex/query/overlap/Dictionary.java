package io.termdex.query.overlap;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One field's terms in one segment. Each is looked up once, however many phrases have it. */
final class Dictionary {
  /** A term that the segment holds. Its counts include deleted documents. */
  static final class KnownTerm {
    final int documents;
    final long occurrences;
    private final TermsEnum terms;
    private final BytesRef term;
    private final TermState state;

    private KnownTerm(TermsEnum terms, BytesRef term) throws IOException {
      this.terms = terms;
      this.term = term;
      state = terms.termState();
      documents = terms.docFreq();
      occurrences = terms.totalTermFreq();
    }

    PostingsEnum postings(@Nullable PostingsEnum reuse) throws IOException {
      terms.seekExact(term, state);
      return terms.postings(reuse, PostingsEnum.PAYLOADS);
    }
  }

  private final TermsEnum terms;
  private final Map<String, @Nullable KnownTerm> known = new HashMap<>();

  Dictionary(SegmentView segment, PostingsField field) throws IOException {
    terms = segment.reader().terms(field).iterator();
  }

  @Nullable KnownTerm find(String text) throws IOException {
    KnownTerm found = known.get(text);
    if (found == null && !known.containsKey(text)) {
      var term = new BytesRef(text);
      found = terms.seekExact(term) ? new KnownTerm(terms, term) : null;
      known.put(text, found);
    }
    return found;
  }
}
