package io.termdex.query;

import io.termdex.query.view.Counts;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.util.BytesRef;

/** Keeps the most frequent of the terms that it is offered, which come in byte order. */
final class CommonestTerms {
  record Counted(BytesRef term, Counts counts) {}

  static final Comparator<Counted> ORDER =
      Comparator.<Counted>comparingLong(each -> -each.counts.occurrences())
          .thenComparing(Counted::term);

  private final int wanted;
  private final Queue<Counted> worstFirst = new PriorityQueue<>(ORDER.reversed());
  private long toBeat;

  CommonestTerms(int wanted) {
    this.wanted = wanted;
  }

  boolean mayTake(long occurrences) {
    return occurrences > toBeat;
  }

  /** The term's bytes are copied if it is kept. */
  void offer(Counted counted) {
    if (mayTake(counted.counts.occurrences())) {
      worstFirst.add(new Counted(BytesRef.deepCopyOf(counted.term), counted.counts));
      if (worstFirst.size() > wanted) {
        toBeat = worstFirst.remove().counts.occurrences();
      }
    }
  }

  /** The highest count among the terms that found no room, or 0 if all did. */
  long highestLeftOut() {
    return toBeat;
  }

  List<Counted> sorted() {
    return worstFirst.stream().sorted(ORDER).toList();
  }
}
