package io.termdex.segment.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.lucene.index.CheckIndex;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.FilterLeafReader.FilterTerms;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SlowCodecReaderWrapper;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.CompiledAutomaton;

/** Passes postings through the slow checks of Lucene's {@link CheckIndex}. */
public final class LuceneCheck {
  private LuceneCheck() {}

  public static void run(LeafReader segment) throws IOException {
    CheckIndex.Status.TermIndexStatus status =
        CheckIndex.testPostings(
            SlowCodecReaderWrapper.wrap(new WithDocumentCounts(segment)),
            /* infoStream= */ null,
            /* verbose= */ false,
            /* doSlowChecks= */ true,
            /* failFast= */ true);
    assertThat(status.error).isNull();
  }

  /** A partition does not count the documents that have a field, and the checker insists on it. */
  private static final class WithDocumentCounts extends FilterLeafReader {
    WithDocumentCounts(LeafReader segment) {
      super(segment);
    }

    @Override
    public Terms terms(String field) throws IOException {
      Terms terms = in.terms(field);
      var documents = new FixedBitSet(maxDoc());
      for (TermsEnum each = terms.iterator(); each.next() != null; ) {
        documents.or(each.postings(null, PostingsEnum.NONE));
      }
      return new FilterTerms(terms) {
        @Override
        public int getDocCount() {
          return documents.cardinality();
        }

        @Override
        public TermsEnum intersect(CompiledAutomaton automaton, BytesRef after) throws IOException {
          return in.intersect(automaton, after);
        }
      };
    }

    @Override
    public CacheHelper getCoreCacheHelper() {
      return null;
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return null;
    }
  }
}
