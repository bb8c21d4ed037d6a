package io.termdex.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.index.Snapshot;
import io.termdex.segment.Documents;
import io.termdex.segment.LiveSegmentReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;

/** Reads a whole small index into maps, to compare it with what it should be. */
public final class Contents {
  private Contents() {}

  /** It opens nothing, so do not close it. */
  public static IndexReader asOneReader(Snapshot snapshot) throws IOException {
    return new MultiReader(snapshot.segments().toArray(IndexReader[]::new));
  }

  /** Each term's live documents, by number, and their positions. */
  public static Map<String, Map<Integer, List<Integer>>> positions(IndexReader reader)
      throws IOException {
    Map<String, Map<Integer, List<Integer>>> index = new TreeMap<>();
    Terms text = MultiTerms.getTerms(reader, "text");
    TermsEnum terms = text == null ? TermsEnum.EMPTY : text.iterator();
    Bits live = MultiBits.getLiveDocs(reader);
    while (terms.next() != null) {
      PostingsEnum postings = terms.postings(null, PostingsEnum.POSITIONS);
      while (postings.nextDoc() != NO_MORE_DOCS) {
        if (live == null || live.get(postings.docID())) {
          List<Integer> positions = new ArrayList<>();
          while (positions.size() < postings.freq()) {
            positions.add(postings.nextPosition());
          }
          index
              .computeIfAbsent(terms.term().utf8ToString(), term -> new TreeMap<>())
              .put(postings.docID(), positions);
        }
      }
    }
    return index;
  }

  /** Each term's documents, by id, and counts. */
  public static Map<String, Map<String, Integer>> counts(Snapshot snapshot) throws IOException {
    List<String> ids = new ArrayList<>();
    for (LiveSegmentReader segment : snapshot.segments()) {
      Documents documents = segment.documents();
      for (int document = 0; document < segment.maxDoc(); document++) {
        ids.add(documents.id(document));
      }
    }
    Map<String, Map<String, Integer>> counts = new TreeMap<>();
    positions(asOneReader(snapshot))
        .forEach(
            (term, postings) ->
                postings.forEach(
                    (document, positions) ->
                        counts
                            .computeIfAbsent(term, key -> new TreeMap<>())
                            .merge(ids.get(document), positions.size(), Contents::twice)));
    return counts;
  }

  /** Each live document's stored text, by id, in the index's order. */
  public static Map<String, String> texts(Snapshot snapshot) throws IOException {
    Map<String, String> texts = new LinkedHashMap<>();
    for (LiveSegmentReader segment : snapshot.segments()) {
      Documents documents = segment.documents();
      Bits live = segment.getLiveDocs();
      for (int document = 0; document < segment.maxDoc(); document++) {
        if (live == null || live.get(document)) {
          ByteArrayOutputStream text = new ByteArrayOutputStream();
          documents.text(document).writeTo(text);
          texts.merge(documents.id(document), text.toString(UTF_8), Contents::twice);
        }
      }
    }
    return texts;
  }

  private static <T> T twice(T first, T second) {
    throw new AssertionError("One id has two live documents: " + first + " and " + second);
  }
}
