package io.termdex.memory;

import io.termdex.RefusedException;

/**
 * The memory that one piece of work has drawn from a share of the heap. Draw before allocating.
 * Only one thread at a time may use an allowance.
 */
public final class Allowance implements AutoCloseable {
  /** Memory comes from the pool in multiples of this, so that most draws take no lock. */
  private static final long STEP_BYTES = 64 * 1024;

  /** A stream keeps only a sixteenth of {@link #most}, since a slow client may hold it for long. */
  private static final int SHARES_KEPT_BY_A_STREAM = 16;

  private final Pool.Holder holder;
  private final long ownBytes;
  private long drawn;
  private long pooled;
  private long keptBytes;

  /** Makes an allowance whose first {@code ownBytes} do not come from the pool. */
  Allowance(Pool.Holder holder, long ownBytes) {
    this.holder = holder;
    this.ownBytes = ownBytes;
  }

  /** The most that this allowance could hold, if no other thread held anything. */
  public long most() {
    return ownBytes + holder.most();
  }

  public long drawn() {
    return drawn;
  }

  /**
   * Draws memory, and waits its turn if others hold too much. A draw that fails draws nothing.
   *
   * @throws RefusedException {@code overloaded} if the turn does not come, or {@code
   *     question_too_large} if the allowance would hold more than {@link #most}
   */
  public void draw(long bytes) {
    long missing = missingFor(bytes);
    if (missing > 0) {
      holder.take(missing);
      pooled += missing;
    }
    drawn += bytes;
  }

  /** Draws an estimate that errs on the high side, or all that is left if that is less. */
  public void drawUpTo(long bytes) {
    draw(Math.min(bytes, most() - drawn));
  }

  /** Like {@link #draw}, for memory that is already in use: waiting would leave it uncounted. */
  public void drawWithoutWaiting(long bytes) {
    long missing = missingFor(bytes);
    if (missing > 0) {
      holder.takeWithoutWaiting(missing);
      pooled += missing;
    }
    drawn += bytes;
  }

  public void giveBack(long bytes) {
    drawn -= Math.min(drawn, requireNotNegative(bytes));
    long spare = pooled - pooledFor(drawn + keptBytes);
    // One spare step stays, or drawing and giving back a few bytes could take the lock each time.
    if (spare > STEP_BYTES) {
      returnToPool(spare);
    }
  }

  /**
   * From now on, some of what is given back stays with this allowance until it closes. A stream
   * gives memory back after each segment and draws it again, and a refusal then would cut it off.
   */
  public void keepForStream() {
    keptBytes = most() / SHARES_KEPT_BY_A_STREAM;
  }

  /**
   * Says that what is held now waits for a client. Others then do not wait long for it, since the
   * client may be slow.
   */
  public void awaitClient() {
    if (pooled > 0) {
      holder.awaitClient();
    }
  }

  /** Gives back everything. */
  @Override
  public void close() {
    drawn = 0;
    if (pooled > 0) {
      returnToPool(pooled);
    }
  }

  private long missingFor(long bytes) {
    if (requireNotNegative(bytes) <= ownBytes + pooled - drawn) {
      return 0;
    }
    if (bytes > most() - drawn) {
      throw RefusedException.invalid(
          "question_too_large",
          "This question needs more than the %d MiB of memory that one may have. Lower `limit`, narrow the question, or give the service more heap."
              .formatted(most() >> 20));
    }
    return Math.min(holder.most(), pooledFor(drawn + bytes)) - pooled;
  }

  private long pooledFor(long bytes) {
    long steps = (Math.max(0, bytes - ownBytes) + STEP_BYTES - 1) / STEP_BYTES;
    return steps * STEP_BYTES;
  }

  private void returnToPool(long bytes) {
    holder.giveBack(bytes);
    pooled -= bytes;
  }

  private static long requireNotNegative(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("A negative number of bytes: " + bytes);
    }
    return bytes;
  }
}
