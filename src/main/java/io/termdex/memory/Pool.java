package io.termdex.memory;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.termdex.RefusedException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A share of the heap that many use at once, and the rules by which they wait for it.
 *
 * <p>Requests do not know beforehand how much they need. If a hundred each took a hundredth of the
 * pool and wanted more, none could finish. So:
 *
 * <ol>
 *   <li>The last part of the pool is a reserve. Only the <em>leader</em> may take from it, and the
 *       others wait, oldest first. The next one leads when the leader ends or stops growing.
 *   <li>If the first in line needs what others in line hold, the youngest of those are refused.
 *   <li>A job goes before all requests and is never refused. So that two jobs cannot wait for each
 *       other, only one thread's jobs hold memory at a time.
 * </ol>
 */
final class Pool {
  /** How long a request waits in all. */
  private static final long LONGEST_WAIT_NANOS = SECONDS.toNanos(20);

  /** How long a request waits for memory that only clients can free, by reading their replies. */
  private static final long CLIENT_WAIT_NANOS = SECONDS.toNanos(1);

  /** A leader that has taken nothing for this long has stopped growing. */
  private static final long LEAD_NANOS = MILLISECONDS.toNanos(200);

  private final long total;
  private final long reserve;
  private final Set<Holder> holders = new HashSet<>();
  private final NavigableSet<Holder> line =
      new TreeSet<>(
          Comparator.<Holder, Boolean>comparing(holder -> holder.jobThread == null)
              .thenComparingLong(holder -> holder.arrival));
  private long used;
  private long arrivals;
  private long lastReturned = System.nanoTime();
  private @Nullable Holder leader;

  Pool(long total, long reserve) {
    this.total = total;
    this.reserve = reserve;
  }

  Holder newRequest() {
    return new Holder(null);
  }

  Holder newJob() {
    return new Holder(Thread.currentThread());
  }

  synchronized long used() {
    return used;
  }

  synchronized int waiting() {
    return line.size();
  }

  private synchronized void take(Holder holder, long bytes) {
    try {
      while (holder.jobThread != null && anotherJobIsAhead(holder)) {
        wait();
      }
      if (holder.arrival == 0) {
        holder.arrival = ++arrivals;
      }
      if (!mayTake(holder, bytes)) {
        waitInLine(holder, bytes);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw holder.jobThread == null
          ? overloaded()
          : new UncheckedIOException(new InterruptedIOException("Stopped waiting for memory"));
    }
    if (used + bytes > total - reserve) {
      leader = holder;
    }
    grant(holder, bytes);
  }

  private synchronized void takeWithoutWaiting(Holder holder, long bytes) {
    if (used + bytes > total) {
      throw overloaded();
    }
    grant(holder, bytes);
  }

  private void grant(Holder holder, long bytes) {
    used += bytes;
    holder.held += bytes;
    holder.lastTook = System.nanoTime();
    holder.awaitsClient = false;
    holders.add(holder);
  }

  private synchronized void giveBack(Holder holder, long bytes) {
    used -= bytes;
    holder.held -= bytes;
    if (holder.held == 0) {
      holders.remove(holder);
    }
    lastReturned = System.nanoTime();
    notifyAll();
  }

  private boolean anotherJobIsAhead(Holder job) {
    return holders.stream().anyMatch(job::isRivalJob) || line.stream().anyMatch(job::isRivalJob);
  }

  private boolean mayTake(Holder holder, long bytes) {
    if (used + bytes > total) {
      return false;
    }
    if (holder.jobThread != null) {
      return true;
    }
    if (!line.isEmpty() && line.first().jobThread != null) {
      return false;
    }
    if (used + bytes <= total - reserve) {
      return true;
    }
    if (leader != null && leader.isGrowing()) {
      return leader.equals(holder);
    }
    return line.lower(holder) == null;
  }

  private void waitInLine(Holder holder, long bytes) throws InterruptedException {
    long start = System.nanoTime();
    holder.wanted = bytes;
    line.add(holder);
    try {
      notifyAll(); // The first in line may now lead.
      while (!mayTake(holder, bytes)) {
        if (holder.jobThread == null
            && (blocksTheFirst(holder) || hasWaitedEnough(holder, start))) {
          throw overloaded();
        }
        NANOSECONDS.timedWait(this, LEAD_NANOS / 2);
      }
    } finally {
      line.remove(holder);
      holder.wanted = 0;
      holder.waited += System.nanoTime() - start;
      notifyAll();
    }
  }

  /** Whether the first in line cannot go on, even once all who are younger than this have left. */
  private boolean blocksTheFirst(Holder holder) {
    if (holder.held == 0 || holder.equals(line.first())) {
      return false;
    }
    long needed = line.first().wanted;
    for (Holder ahead : line.headSet(holder, true)) {
      needed += ahead.held;
    }
    return needed > total;
  }

  private boolean hasWaitedEnough(Holder holder, long start) {
    long now = System.nanoTime();
    long quiet = Math.min(now - start, now - lastReturned);
    return holder.waited + now - start >= LONGEST_WAIT_NANOS
        || (quiet >= CLIENT_WAIT_NANOS && holders.stream().noneMatch(Holder::isWorking));
  }

  private static RefusedException overloaded() {
    return new RefusedException(
        RefusedException.Kind.UNAVAILABLE,
        "overloaded",
        "Other requests hold the memory that this one needs. Try again shortly, ask for less at once, or give the service more heap.");
  }

  /** One request's or job's account with the pool, whose lock guards the fields. */
  final class Holder {
    private final @Nullable Thread jobThread;
    private long arrival;
    private long held;
    private long wanted;
    private long lastTook;
    private long waited;
    private boolean awaitsClient;

    private Holder(@Nullable Thread jobThread) {
      this.jobThread = jobThread;
    }

    long poolBytes() {
      return total;
    }

    void take(long bytes) {
      Pool.this.take(this, bytes);
    }

    void takeWithoutWaiting(long bytes) {
      Pool.this.takeWithoutWaiting(this, bytes);
    }

    void giveBack(long bytes) {
      Pool.this.giveBack(this, bytes);
    }

    void awaitClient() {
      synchronized (Pool.this) {
        awaitsClient = true;
        Pool.this.notifyAll();
      }
    }

    private boolean isWorking() {
      return held > 0 && wanted == 0 && !awaitsClient;
    }

    private boolean isGrowing() {
      return isWorking() && System.nanoTime() - lastTook < LEAD_NANOS;
    }

    private boolean isRivalJob(Holder other) {
      return other.jobThread != null && !other.jobThread.equals(jobThread);
    }
  }
}
