package io.termdex.query.postings;

import io.termdex.query.view.Deadline;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.runs.LeastLengths;
import java.io.IOException;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.FilterLeafReader.FilterTerms;
import org.apache.lucene.index.Impacts;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SlowImpactsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/**
 * A segment that checks the deadline while Lucene reads it. Lucene can work for a long time without
 * finding a hit: it may expand a prefix or a fuzzy word, compare the positions of a phrase, or
 * intersect words that share no document. It also draws the memory in which Lucene gathers the
 * documents of a prefix's terms.
 */
public final class MeteredReader extends FilterLeafReader {
  /** Lucene keeps the postings of this many of a prefix's terms open, and gathers the rest. */
  private static final int OPEN_POSTINGS = 16;

  private static final int POSTINGS_BYTES = 4096;

  /** Lucene gathers docIDs in a list until one in this many is there, and then in a bit set. */
  private static final int DENSE_FROM = 128;

  /**
   * For a term in at least one document of this many, it pays to find each block's shortest
   * document, so that more blocks can be skipped.
   */
  private static final int COMMON_FROM = 64;

  private final SegmentView segment;
  private final Deadline deadline;
  private long stepsOffered;

  public MeteredReader(SegmentView segment) {
    super(segment.reader());
    this.segment = segment;
    this.deadline = segment.deadline();
  }

  /** The segment that Lucene gives a query, for one that reads more than postings. */
  public static SegmentView segmentOf(LeafReaderContext leaf) {
    return ((MeteredReader) leaf.reader()).segment;
  }

  @Override
  public Terms terms(String field) throws IOException {
    return new FilterTerms(Terms.getTerms(in, field)) {
      @Override
      public TermsEnum iterator() throws IOException {
        return new TimedTerms(in.iterator());
      }

      @Override
      public TermsEnum intersect(CompiledAutomaton automaton, @Nullable BytesRef after)
          throws IOException {
        return new TimedTerms(in.intersect(automaton, after));
      }
    };
  }

  @Override
  public @Nullable CacheHelper getCoreCacheHelper() {
    return null;
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }

  private final class TimedTerms extends FilterTermsEnum {
    private boolean isWalked;
    private int termsGathered;
    private long documentsGathered;
    private long drawn;

    TimedTerms(TermsEnum terms) {
      super(terms);
    }

    @Override
    public @Nullable BytesRef next() throws IOException {
      deadline.check();
      isWalked = true;
      return in.next();
    }

    @Override
    public SeekStatus seekCeil(BytesRef term) throws IOException {
      deadline.check();
      return in.seekCeil(term);
    }

    @Override
    public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) throws IOException {
      if (isWalked && flags == PostingsEnum.NONE) {
        drawForGathering();
      }
      PostingsEnum postings =
          in.postings(reuse instanceof TimedPostings timed ? timed.postings : reuse, flags);
      return needsTiming(flags) ? new TimedPostings(postings) : postings;
    }

    @Override
    public ImpactsEnum impacts(int flags) throws IOException {
      ImpactsEnum impacts = in.impacts(flags);
      if (in.docFreq() >= maxDoc() / COMMON_FROM) {
        LeastLengths lengths = segment.documents()::leastLength;
        lengths.tighten(impacts);
      }
      return needsTiming(flags) ? new TimedPostings(impacts) : impacts;
    }

    private void drawForGathering() throws IOException {
      termsGathered++;
      documentsGathered += in.docFreq();
      long gathered =
          documentsGathered < maxDoc() / DENSE_FROM
              ? 2L * Integer.BYTES * documentsGathered
              : maxDoc() / Byte.SIZE;
      long needed = gathered + (long) Math.min(termsGathered, OPEN_POSTINGS) * POSTINGS_BYTES;
      if (needed > drawn) {
        segment.drawWhileRead(needed - drawn);
        drawn = needed;
      }
    }

    /** Timing slows a phrase by a seventh, so it starts only when there is much to read. */
    private boolean needsTiming(int flags) throws IOException {
      boolean positions = PostingsEnum.featureRequested(flags, PostingsEnum.POSITIONS);
      stepsOffered += positions ? in.totalTermFreq() : in.docFreq();
      return stepsOffered > deadline.negligibleSteps();
    }
  }

  private final class TimedPostings extends ImpactsEnum {
    private final PostingsEnum postings;
    private final ImpactsEnum impacts;

    TimedPostings(PostingsEnum postings) {
      this.postings = postings;
      this.impacts = postings instanceof ImpactsEnum own ? own : new SlowImpactsEnum(postings);
    }

    @Override
    public int nextPosition() throws IOException {
      deadline.step();
      return postings.nextPosition();
    }

    @Override
    public int advance(int target) throws IOException {
      deadline.step();
      return postings.advance(target);
    }

    @Override
    public int nextDoc() throws IOException {
      deadline.step();
      return postings.nextDoc();
    }

    @Override
    public int docID() {
      return postings.docID();
    }

    @Override
    public int freq() throws IOException {
      return postings.freq();
    }

    @Override
    public long cost() {
      return postings.cost();
    }

    @Override
    public int startOffset() throws IOException {
      return postings.startOffset();
    }

    @Override
    public int endOffset() throws IOException {
      return postings.endOffset();
    }

    @Override
    public @Nullable BytesRef getPayload() throws IOException {
      return postings.getPayload();
    }

    @Override
    public void advanceShallow(int target) throws IOException {
      impacts.advanceShallow(target);
    }

    @Override
    public Impacts getImpacts() throws IOException {
      return impacts.getImpacts();
    }
  }
}
