package io.termdex.storage.s3;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageUnavailableException;
import io.termdex.storage.remote.Heartbeat;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The one object that says who may write to a root, and which changes that writer has under way. It
 * is only ever swapped on the condition that it is as it was last seen.
 *
 * <p>S3 cannot make a write to one object depend on another. So a writer that checked the lease and
 * then wrote could be paused in between. Instead it <em>announces</em> each change here, which
 * fails once a successor has swapped the lease. A successor <em>settles</em> what was announced
 * before it reads anything:
 *
 * <ul>
 *   <li>Every file is written as an upload in parts, however small. The successor aborts the
 *       announced uploads, so that they can never be completed.
 *   <li>It carries out the announced removals, so that a late request finds nothing to remove.
 * </ul>
 *
 * A writer settles its own failed changes in the same way, since a request that timed out may yet
 * arrive. Replicas read the lease to learn whether anything has changed.
 */
final class Lease implements Closeable {
  private static final String PATH = "writer/lease";
  private static final int MOST_SWAPS = 6;
  private static final JsonMapper JSON = new JsonMapper();

  /** An upload that is about to be completed, or some objects that are about to be removed. */
  record Change(Bucket.@Nullable Unfinished upload, List<Bucket.Version> removals) {}

  /**
   * What is stored.
   *
   * @param writer null once it has stopped in good order
   * @param swaps makes each content differ from all before it, and so its tag too
   * @param revision how many changes have been announced, by all writers
   */
  record State(@Nullable String writer, long swaps, long revision, List<Change> underWay) {
    private static final State UNREADABLE = new State("unknown", 0, -1, List.of());

    State {
      underWay = List.copyOf(underWay);
    }
  }

  private record Stored(State state, String tag) {}

  private final Bucket bucket;
  private final Heartbeat heartbeat;
  private final String writer = UUID.randomUUID().toString();

  /** Guards {@link #revision} too. */
  private final List<Change> underWay = new ArrayList<>();

  private long revision;

  private final Queue<Change> failed = new ConcurrentLinkedQueue<>();

  /** The lease as this writer last saw it. Guarded by the lease's own lock. */
  private @Nullable Stored last;

  private volatile boolean isLost;

  private Lease(Bucket bucket, Heartbeat heartbeat) {
    this.bucket = bucket;
    this.heartbeat = heartbeat;
  }

  /** Takes the lease, once its holder has stopped or fallen silent. */
  static Lease take(Bucket bucket, Heartbeat heartbeat) throws IOException {
    var lease = new Lease(bucket, heartbeat);
    List<Stored> silent =
        heartbeat.outwait(() -> read(bucket).filter(Lease::isHeld).stream().toList());
    Optional<Stored> before = read(bucket);
    try {
      if (before.filter(Lease::isHeld).filter(held -> !silent.contains(held)).isPresent()) {
        throw StorageLockedException.lost(bucket.uri(""));
      }
      before.ifPresent(lease::inherit);
      lease.store(lease.writer);
    } catch (StorageLockedException beaten) {
      throw StorageLockedException.heldByAnother(bucket.uri(""));
    }
    lease.settle();
    heartbeat.start(() -> lease.store(lease.writer));
    return lease;
  }

  /** See {@link io.termdex.storage.Storage#revision}. */
  static OptionalLong revision(Bucket bucket) throws IOException {
    return read(bucket).stream()
        .map(Stored::state)
        .filter(state -> state.underWay.isEmpty() && !state.equals(State.UNREADABLE))
        .mapToLong(State::revision)
        .findAny();
  }

  /** Announces a change, and then makes it. */
  void apply(Change change, IORunnable making) throws IOException {
    settle();
    try {
      announce(change);
    } catch (IOException | RuntimeException e) {
      forget(change);
      throw e;
    }
    try {
      making.run();
    } catch (IOException | RuntimeException e) {
      failed.add(change);
      throw e;
    }
    forget(change);
  }

  /** See {@link io.termdex.storage.StorageWriter#checkHeld}. */
  void checkHeld() throws IOException {
    requireOwn();
    settle();
  }

  @Override
  public void close() throws IOException {
    heartbeat.stop();
    synchronized (this) {
      try {
        store(null);
      } catch (StorageLockedException lost) {
        // There is nothing left to give up.
      } finally {
        isLost = true;
      }
    }
  }

  private void inherit(Stored before) {
    last = before;
    revision = before.state.revision + 1;
    underWay.addAll(before.state.underWay);
    failed.addAll(before.state.underWay);
  }

  /**
   * Stores a change in the lease before it is made. Threads that wait here together share one
   * write.
   */
  private void announce(Change change) throws IOException {
    long number;
    synchronized (underWay) {
      underWay.add(change);
      number = ++revision;
    }
    synchronized (this) {
      if (requireNonNull(last).state.revision < number) {
        store(writer);
      }
    }
  }

  private void forget(Change change) {
    synchronized (underWay) {
      underWay.remove(change);
    }
  }

  /** Makes sure that no change that failed can still take effect. */
  void settle() throws IOException {
    synchronized (failed) {
      for (Change change = failed.peek(); change != null; change = failed.peek()) {
        // The failure may be long past, and a successor may have used the paths again.
        requireOwn();
        if (change.upload != null) {
          bucket.abort(change.upload);
        } else {
          bucket.remove(change.removals);
        }
        forget(failed.remove());
      }
    }
  }

  private synchronized void store(@Nullable String holder) throws IOException {
    for (int swaps = 1; !isLost; swaps++) {
      State next;
      synchronized (underWay) {
        next =
            new State(
                holder, last == null ? 0 : last.state.swaps + 1, revision, List.copyOf(underWay));
      }
      try {
        last =
            new Stored(
                next,
                bucket.swap(PATH, last == null ? null : last.tag, JSON.writeValueAsBytes(next)));
        return;
      } catch (Bucket.ConditionFailedException changed) {
        // It may have been changed by a swap of this writer whose reply was lost.
        last = requireOwn();
        if (last.state.equals(next)) {
          return;
        }
        if (swaps == MOST_SWAPS) {
          throw new StorageUnavailableException(changed.toString(), changed);
        }
      }
    }
    throw StorageLockedException.lost(bucket.uri(""));
  }

  @CanIgnoreReturnValue
  private Stored requireOwn() throws IOException {
    Optional<Stored> own =
        isLost ? Optional.empty() : read(bucket).filter(now -> writer.equals(now.state.writer));
    if (own.isEmpty()) {
      isLost = true;
      throw StorageLockedException.lost(bucket.uri(""));
    }
    return own.get();
  }

  private static boolean isHeld(Stored lease) {
    return lease.state.writer != null;
  }

  private static Optional<Stored> read(Bucket bucket) throws IOException {
    ResponseBytes<GetObjectResponse> object;
    try {
      object = bucket.get(PATH, null);
    } catch (NoSuchFileException neverTaken) {
      return Optional.empty();
    }
    State state;
    try {
      state = JSON.readValue(object.asByteArrayUnsafe(), State.class);
    } catch (JacksonException damaged) {
      state = State.UNREADABLE;
    }
    return Optional.of(new Stored(state, object.response().eTag()));
  }
}
