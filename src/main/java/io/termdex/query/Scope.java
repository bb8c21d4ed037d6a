package io.termdex.query;

import io.termdex.segment.Field;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.SparseFixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** The documents that count: those that are not deleted and come from the sources asked for. */
final class Scope {
  private final List<String> sourcePrefixes;
  private final Deadline deadline;
  private final @Nullable Bits[] chosenBySegment;

  Scope(IndexReader reader, List<String> sourcePrefixes, Deadline deadline) {
    this.sourcePrefixes = sourcePrefixes;
    this.deadline = deadline;
    this.chosenBySegment = new Bits[reader.leaves().size()];
  }

  /** The documents of a segment that count, or null if all do. */
  @Nullable Bits documents(LeafReaderContext segment) throws IOException {
    if (sourcePrefixes.isEmpty()) {
      return segment.reader().getLiveDocs();
    }
    if (chosenBySegment[segment.ord] == null) {
      chosenBySegment[segment.ord] = choose(segment.reader());
    }
    return chosenBySegment[segment.ord];
  }

  private Bits choose(LeafReader segment) throws IOException {
    BitSet chosen = new SparseFixedBitSet(Math.max(1, segment.maxDoc()));
    Bits live = segment.getLiveDocs();
    TermsEnum sources = Terms.getTerms(segment, Field.SOURCE.luceneName()).iterator();
    PostingsEnum documents = null;
    for (String sourcePrefix : sourcePrefixes) {
      BytesRef prefix = new BytesRef(sourcePrefix);
      BytesRef source =
          sources.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : sources.term();
      for (; source != null && StringHelper.startsWith(source, prefix); source = sources.next()) {
        documents = sources.postings(documents, PostingsEnum.NONE);
        while (documents.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
          deadline.step();
          if (live == null || live.get(documents.docID())) {
            chosen.set(documents.docID());
          }
        }
      }
    }
    return chosen;
  }
}
