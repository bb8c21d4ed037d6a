package io.termdex.query.fields;

import io.termdex.RefusedException;
import io.termdex.memory.Allowance;
import io.termdex.query.view.Address;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Any number of hits in the order of a field, within a question's memory. It walks the hits once
 * for each batch.
 */
public record SortedBatches(Scope scope, Criterion criterion, SortOrder order) {
  /** The first batch shows how long the values are, and so how large the next may be. */
  private static final int FIRST_BATCH = 1024;

  /** A hit's address in its batch, and room for the consumer to note another and an offset. */
  private static final int BYTES_PER_HIT = 2 * Long.BYTES + Integer.BYTES;

  /** Gives the packed addresses of the hits in order. The first batch comes even if it is empty. */
  public void forEach(long limit, IOConsumer<long[]> batches) throws IOException {
    View view = scope.view();
    Allowance memory = view.memory();
    Address last = null;
    long size = FIRST_BATCH;
    for (long left = limit; left > 0; ) {
      int wanted = (int) Math.min(size, left);
      SortedHits hits = collect(wanted, last);
      if (hits == null) {
        size = Math.max(1, wanted / 8);
        continue;
      }
      long drawn = memory.drawn();
      long[] batch = hits.addresses();
      if (batch.length < wanted) {
        left = 0;
      } else {
        left -= wanted;
        last = view.address(batch[wanted - 1]);
        long bytesPerHit = (drawn - memory.drawn()) / wanted + 1;
        size = Math.max(1, Math.min(Integer.MAX_VALUE, memory.most() / 4) / bytesPerHit);
      }
      memory.draw((long) BYTES_PER_HIT * batch.length);
      batches.accept(batch);
      memory.giveBack((long) BYTES_PER_HIT * batch.length);
    }
  }

  /**
   * Returns null if the wanted hits do not fit in memory, as when short values are followed by long
   * ones.
   */
  private @Nullable SortedHits collect(int wanted, @Nullable Address last) throws IOException {
    View view = scope.view();
    long drawnBefore = view.memory().drawn();
    try {
      var hits = new SortedHits(view, order, wanted, last);
      scope.walk(criterion, hits);
      return hits;
    } catch (RefusedException e) {
      if (wanted == 1 || !e.code().equals("question_too_large")) {
        throw e;
      }
      view.turnTo(null);
      view.memory().giveBack(Math.max(0, view.memory().drawn() - drawnBefore));
      return null;
    }
  }
}
