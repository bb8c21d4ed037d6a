package io.termdex.memory;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.termdex.RefusedException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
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
 *   <li>A job goes before all requests and is never refused. So that jobs cannot wait for each
 *       other for ever, none may take what the job that holds most would need to reach its limit.
 *       This is the banker's algorithm. The accounts of one thread, such as those of nested
 *       archives, count as one job.
 * </ol>
 */
final class Pool {
  /** How long a request waits in all. */
  private static final long LONGEST_WAIT_NANOS = SECONDS.toNanos(20);

  /** How long a request waits for memory that only clients can free, by reading their replies. */
  private static final long CLIENT_WAIT_NANOS = SECONDS.toNanos(1);

  /** A leader that has taken nothing for this long has stopped growing. */
  private static final long LEAD_NANOS = MILLISECONDS.toNanos(200);

  enum Kind {
    REQUEST,
    JOB,
    /** Work of a job that takes once, and whose thread takes nothing more until it gives back. */
    LAST_STEP_OF_JOB
  }

  private final long total;
  private final long reserve;
  private final long mostForOne;
  private final Set<Holder> holders = new HashSet<>();
  private final NavigableSet<Holder> line =
      new TreeSet<>(
          Comparator.<Holder, Boolean>comparing(holder -> holder.kind == Kind.REQUEST)
              .thenComparingLong(holder -> holder.arrival));
  private long used;
  private long arrivals;
  private long lastReturned = System.nanoTime();
  private @Nullable Holder leader;

  Pool(long total, long reserve, long mostForOne) {
    this.total = total;
    this.reserve = reserve;
    this.mostForOne = mostForOne;
  }

  Holder open(Kind kind) {
    return new Holder(kind);
  }

  synchronized long used() {
    return used;
  }

  synchronized int waiting() {
    return line.size();
  }

  private synchronized void take(Holder holder, long bytes) {
    holder.thread = Thread.currentThread();
    try {
      while (holder.kind == Kind.JOB && !isSafe(bytes)) {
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
      throw holder.kind == Kind.REQUEST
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

  /**
   * Whether the job that holds most could still reach its limit, if this thread took these bytes.
   */
  private boolean isSafe(long bytes) {
    Map<Thread, Long> claims = new HashMap<>(Map.of(Thread.currentThread(), bytes));
    Stream.concat(holders.stream(), line.stream())
        .distinct()
        .filter(other -> other.kind == Kind.JOB)
        .forEach(other -> claims.merge(other.thread, other.held + other.wanted, Long::sum));
    LongSummaryStatistics all =
        claims.values().stream().mapToLong(Long::longValue).summaryStatistics();
    return all.getSum() - all.getMax() <= total - mostForOne;
  }

  private synchronized long mostFor(Holder holder) {
    long most = mostForOne;
    for (Holder other : holders) {
      if (other.kind != Kind.REQUEST
          && !other.equals(holder)
          && other.thread.equals(Thread.currentThread())) {
        most -= other.held;
      }
    }
    return most;
  }

  private boolean mayTake(Holder holder, long bytes) {
    if (used + bytes > total) {
      return false;
    }
    if (holder.kind != Kind.REQUEST) {
      return true;
    }
    if (!line.isEmpty() && line.first().kind != Kind.REQUEST) {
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
        if (holder.kind == Kind.REQUEST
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

  /**
   * Whether the first in line needs this holder's memory, even if all younger holders gave up
   * theirs.
   */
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
    private final Kind kind;
    private Thread thread = Thread.currentThread();
    private long arrival;
    private long held;
    private long wanted;
    private long lastTook;
    private long waited;
    private boolean awaitsClient;

    private Holder(Kind kind) {
      this.kind = kind;
    }

    long most() {
      return kind == Kind.REQUEST ? mostForOne : mostFor(this);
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
  }
}
