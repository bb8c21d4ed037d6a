package io.termdex.query;

import io.termdex.Page;
import io.termdex.analysis.TokenScanner;
import io.termdex.index.Indexes;
import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Answers which terms one document holds, and how often. */
public final class DocumentTerms {
  public record TermCount(String term, int count) {}

  public record TermCounts(List<TermCount> terms, @Nullable String next) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public DocumentTerms(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  /** One page, in byte order, of the first of these ids that exists. */
  public TermCounts list(Selection selection, List<String> ids) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "document terms", ids)) {
      Address document = question.document(ids);
      Bookmark bookmark = question.paging().bookmark();
      BytesRef from = new BytesRef(bookmark == null ? "" : bookmark.term() + "\0");
      int wanted = question.paging().wanted();
      List<TermCount> found =
          document.segment().storesText()
              ? fromText(document, from, wanted)
              : fromPostings(document, from, wanted);
      Page<TermCount> page = question.page(found, last -> Bookmark.atTerm(0, last.term));
      return new TermCounts(page.items(), page.next());
    }
  }

  /**
   * Holds only one page of terms. A dropped term sorts after all that are kept, so it is dropped
   * again if it recurs, and no partial count reaches the page.
   */
  private static List<TermCount> fromText(Address document, BytesRef from, int wanted)
      throws IOException {
    NavigableMap<BytesRef, Integer> counts = new TreeMap<>();
    TokenScanner scanner =
        document
            .segment()
            .analysis()
            .scanner(
                (bytes, offset, length, position) -> {
                  BytesRef term = new BytesRef(bytes, offset, length);
                  if (term.compareTo(from) >= 0
                      && counts.computeIfPresent(term, (known, count) -> count + 1) == null) {
                    counts.put(BytesRef.deepCopyOf(term), 1);
                    if (counts.size() > wanted) {
                      counts.pollLastEntry();
                    }
                  }
                });
    StoredText text = document.text();
    for (int index = 0; index < text.chunkCount(); index++) {
      document.segment().deadline().check();
      byte[] chunk = text.chunk(index).utf8();
      scanner.scan(chunk, 0, chunk.length, (bytes, start, end, position) -> {});
    }
    return counts.entrySet().stream()
        .map(entry -> new TermCount(entry.getKey().utf8ToString(), entry.getValue()))
        .toList();
  }

  /**
   * With no text to read, each term of the document's segment is asked whether it has the document.
   */
  private static List<TermCount> fromPostings(Address document, BytesRef from, int wanted)
      throws IOException {
    TermsEnum terms = document.segment().terms();
    List<TermCount> found = new ArrayList<>();
    PostingsEnum postings = null;
    for (BytesRef term = terms.seekCeil(from) == TermsEnum.SeekStatus.END ? null : terms.term();
        term != null && found.size() < wanted;
        term = terms.next()) {
      document.segment().deadline().step();
      postings = terms.postings(postings, PostingsEnum.FREQS);
      if (postings.advance(document.docId()) == document.docId()) {
        found.add(new TermCount(term.utf8ToString(), postings.freq()));
      }
    }
    return found;
  }
}
