package io.termdex.query;

import io.termdex.analysis.Token;
import io.termdex.memory.Allowance;
import io.termdex.query.CommonestTerms.Counted;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.postings.TermWalk;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Scope;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Writes all terms that start with a prefix as CSV, however many there are. */
final class TermTable {
  /** A term of the greatest length, its counts, and its places in a queue and a list. */
  private static final int BYTES_PER_TERM = Token.MAX_BYTES + 128;

  private static final int MOST_TERMS_HELD = 50_000;

  private final Scope scope;
  private final BytesRef prefix;
  private final CsvWriter csv;

  TermTable(Scope scope, BytesRef prefix, OutputStream out) throws IOException {
    this.scope = scope;
    this.prefix = prefix;
    this.csv = new CsvWriter(out);
    csv.row(List.of("term", "documentCount", "totalCount"));
  }

  void writeInByteOrder() throws IOException {
    TermWalk walk = new TermWalk(scope, prefix, prefix);
    scope.view().memory().awaitClient();
    while (walk.next()) {
      Counts counts = walk.counts();
      if (counts.documents() > 0) {
        write(walk.term(), counts);
      }
    }
    csv.finish();
  }

  /**
   * Sorts in several passes through the dictionary. Each keeps as many of the most frequent
   * unwritten terms as fit in memory. If it runs out of room among the terms that occur 3 times, it
   * writes those above 3, and the next pass writes those with 3 as it meets them, without holding
   * them. Most terms share a few low counts, so few passes are needed.
   */
  void writeByCount() throws IOException {
    Allowance memory = scope.view().memory();
    int held = (int) Math.min(MOST_TERMS_HELD, memory.most() / 4 / BYTES_PER_TERM);
    memory.draw((long) held * BYTES_PER_TERM);
    for (long streamed = Long.MAX_VALUE; streamed > 0; ) {
      var commonest = new CommonestTerms(held);
      TermWalk walk = new TermWalk(scope, prefix, prefix);
      memory.awaitClient();
      while (walk.next()) {
        long most = walk.mostOccurrences();
        if (most < streamed && !commonest.mayTake(most)) {
          continue;
        }
        Counts counts = walk.counts();
        if (counts.occurrences() == streamed) {
          write(walk.term(), counts);
        } else if (counts.occurrences() < streamed) {
          commonest.offer(new Counted(walk.term(), counts));
        }
      }
      streamed = commonest.highestLeftOut();
      for (Counted counted : commonest.sorted()) {
        if (counted.counts().occurrences() > streamed) {
          write(counted.term(), counted.counts());
        }
      }
    }
    csv.finish();
  }

  private void write(BytesRef term, Counts counts) throws IOException {
    csv.text(term);
    csv.number(counts.documents());
    csv.number(counts.occurrences());
    csv.endRow();
    scope.view().deadline().restart();
  }
}
