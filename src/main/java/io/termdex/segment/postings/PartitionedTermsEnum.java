package io.termdex.segment.postings;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.PriorityQueue;
import org.apache.lucene.index.BaseTermsEnum;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Merges the partitions' terms into one sorted sequence. A term is in only one partition, so that
 * partition supplies its postings, and an exact seek opens no other.
 */
public final class PartitionedTermsEnum extends BaseTermsEnum {
  public interface Opener {
    TermsEnum open(int partition) throws IOException;
  }

  private record NextTerm(BytesRef term, TermsEnum terms) implements Comparable<NextTerm> {
    @Override
    public int compareTo(NextTerm other) {
      return term.compareTo(other.term);
    }
  }

  private final Opener opener;
  private final @Nullable TermsEnum[] partitions;
  private @Nullable TermsEnum current;

  /** The next term of each other partition. Null before the first term, and after an exact seek. */
  private @Nullable PriorityQueue<NextTerm> nextTerms;

  public PartitionedTermsEnum(int partitionCount, Opener opener) {
    this.opener = opener;
    this.partitions = new TermsEnum[partitionCount];
  }

  @Override
  public boolean seekExact(BytesRef term) throws IOException {
    return route(term).seekExact(term);
  }

  @Override
  public void seekExact(BytesRef term, TermState state) throws IOException {
    route(term).seekExact(term, state);
  }

  @Override
  public SeekStatus seekCeil(BytesRef target) throws IOException {
    BytesRef term = BytesRef.deepCopyOf(target); // It may be a partition's own buffer.
    PriorityQueue<NextTerm> found = new PriorityQueue<>();
    for (int number = 0; number < partitions.length; number++) {
      TermsEnum terms = partition(number);
      if (terms.seekCeil(term) != SeekStatus.END) {
        found.add(new NextTerm(terms.term(), terms));
      }
    }
    BytesRef first = takeFirst(found);
    if (first == null) {
      return SeekStatus.END;
    }
    return first.bytesEquals(term) ? SeekStatus.FOUND : SeekStatus.NOT_FOUND;
  }

  @Override
  public @Nullable BytesRef next() throws IOException {
    if (nextTerms == null && current != null) {
      seekCeil(current.term());
    }
    PriorityQueue<NextTerm> waiting = nextTerms;
    if (waiting == null) {
      waiting = new PriorityQueue<>();
      for (int number = 0; number < partitions.length; number++) {
        advance(partition(number), waiting);
      }
    } else if (current != null) {
      advance(current, waiting);
    }
    return takeFirst(waiting);
  }

  @Override
  public BytesRef term() throws IOException {
    return requireNonNull(current).term();
  }

  @Override
  public int docFreq() throws IOException {
    return requireNonNull(current).docFreq();
  }

  @Override
  public long totalTermFreq() throws IOException {
    return requireNonNull(current).totalTermFreq();
  }

  @Override
  public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) throws IOException {
    return requireNonNull(current).postings(reuse, flags);
  }

  @Override
  public ImpactsEnum impacts(int flags) throws IOException {
    return requireNonNull(current).impacts(flags);
  }

  @Override
  public TermState termState() throws IOException {
    return requireNonNull(current).termState();
  }

  @Override
  public void seekExact(long ordinal) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long ord() {
    throw new UnsupportedOperationException();
  }

  private TermsEnum route(BytesRef term) throws IOException {
    nextTerms = null;
    current = partition(Partitions.of(term, partitions.length));
    return current;
  }

  private TermsEnum partition(int number) throws IOException {
    TermsEnum terms = partitions[number];
    if (terms == null) {
      terms = partitions[number] = opener.open(number);
    }
    return terms;
  }

  private static void advance(TermsEnum terms, PriorityQueue<NextTerm> waiting) throws IOException {
    BytesRef next = terms.next();
    if (next != null) {
      waiting.add(new NextTerm(next, terms));
    }
  }

  private @Nullable BytesRef takeFirst(PriorityQueue<NextTerm> waiting) {
    NextTerm first = waiting.poll();
    nextTerms = waiting;
    current = first == null ? null : first.terms();
    return first == null ? null : first.term();
  }
}
