package io.termdex.mapreduce.launch.local;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Collects what one in-process job leaves behind: threads to end, files to close, and the reason
 * why it failed.
 *
 * <p>Hadoop tidies up only after a task that succeeds, because on a cluster any other task ends
 * with its JVM. It offers no way to reach a task's helper thread, so this reads private fields.
 * {@code LocalLeftoversIT} fails if a new version of Hadoop changes them.
 */
final class LocalLeftovers implements Closeable {
  private static final String KEY = "termdex.local-leftovers";
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long INTERRUPT_INTERVAL_MILLIS = 200;

  /**
   * Hadoop creates a job's classes itself, so they find their job here, by a key in its settings.
   */
  private static final Map<String, LocalLeftovers> byKey = new ConcurrentHashMap<>();

  private final String key = UUID.randomUUID().toString();

  private final Set<Thread> threads = new HashSet<>();
  private final List<Closeable> resources = new ArrayList<>();
  private final AtomicReference<Throwable> firstFailure = new AtomicReference<>();
  private volatile @Nullable Thread runner;
  private boolean closed;

  /** Starts to collect for the job that is about to be submitted with this configuration. */
  static LocalLeftovers of(Configuration job) {
    LocalLeftovers leftovers = new LocalLeftovers();
    job.set(KEY, leftovers.key);
    byKey.put(leftovers.key, leftovers);
    return leftovers;
  }

  /** Registers the calling thread, which is the runner's or a task's and has just started. */
  static void noteStart(TaskAttemptContext context) {
    Configuration job = context.getConfiguration();
    if (!(context instanceof org.apache.hadoop.mapred.TaskAttemptContext task)) {
      note(job, leftovers -> leftovers.runner = Thread.currentThread());
    } else {
      // The thread that reports progress runs until this is set. It must never be interrupted:
      // it takes that for a lost connection, and exits the JVM at the third.
      var done = (AtomicBoolean) field(field(task.getProgressible(), "this$0"), "taskDone");
      try {
        closeAtEnd(job, () -> done.set(true));
      } catch (CancellationException tooLate) {
        done.set(true);
        throw tooLate;
      }
    }
    note(job, leftovers -> leftovers.threads.add(Thread.currentThread()));
  }

  /**
   * Where the steps of a job record its first failure. If the job has ended, this is a holder that
   * nobody reads.
   */
  static AtomicReference<Throwable> firstFailure(Configuration job) {
    LocalLeftovers leftovers = byKey.get(job.get(KEY));
    return leftovers == null ? new AtomicReference<>() : leftovers.firstFailure;
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(firstFailure.get());
  }

  /** Closes something once the job's threads have ended. It may have been closed before. */
  static void closeAtEnd(Configuration job, Closeable resource) {
    note(job, leftovers -> leftovers.resources.add(resource));
  }

  /**
   * Whether the thread on which Hadoop drives the job has ended, so that the job's state is final.
   */
  boolean hasRunnerEnded() {
    Thread thread = runner;
    return thread != null && !thread.isAlive();
  }

  /** Waits for the runner to end, but no longer than this. */
  void awaitRunner(Duration limit) {
    Thread thread = runner;
    try {
      if (thread == null) {
        Thread.sleep(1); // It is just starting.
      } else {
        thread.join(limit.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits for the threads, so that none writes to a folder or holds memory after its job. */
  @Override
  public void close() throws IOException {
    List<Thread> started;
    synchronized (this) {
      closed = true;
      started = List.copyOf(threads);
    }
    byKey.remove(key);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      for (Thread thread : started) {
        while (thread.isAlive() && System.nanoTime() < deadline) {
          started.forEach(Thread::interrupt); // Repeated, since Hadoop swallows interrupts.
          thread.join(INTERRUPT_INTERVAL_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      IOUtils.closeWhileHandlingException(resources);
    }
  }

  /** Adds to the job's leftovers. If the job has ended already, stops the calling task instead. */
  private static void note(Configuration job, Consumer<LocalLeftovers> addition) {
    LocalLeftovers leftovers = byKey.get(job.get(KEY));
    if (leftovers == null || !leftovers.addIfOpen(addition)) {
      throw new CancellationException("The task's job has ended");
    }
  }

  private synchronized boolean addIfOpen(Consumer<LocalLeftovers> addition) {
    if (!closed) {
      addition.accept(this);
    }
    return !closed;
  }

  private static Object field(Object owner, String name) {
    try {
      return FieldUtils.readField(owner, name, /* forceAccess= */ true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read Hadoop's field " + name, e);
    }
  }
}
