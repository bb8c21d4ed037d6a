package io.termdex.segment.text;

import io.termdex.analysis.TokenScanner;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses the next chunks on a second core, for a thread that reads one chunk after another.
 * Only that thread touches the files, so they may be closed at any time. It does the work itself
 * when no other core is free.
 */
public final class ReadAhead {
  /**
   * The heap to allow for each chunk that is read ahead, with its compressed frame. Frames are
   * mostly far smaller than chunks, and the spare room covers the chunks that are kept behind.
   */
  public static final int BYTES_PER_CHUNK = 2 * TokenScanner.CHUNK_BYTES;

  /** Reading ahead starts after so many chunks in a row. */
  private static final int LEAST_STREAK = 4;

  /** A walk that leaves out no more chunks than this still counts as one in a row. */
  private static final int MOST_SKIPPED = 1;

  private final int depth;
  private final Queue<FutureTask<byte[]>> ahead = new ArrayDeque<>();
  private final Queue<FutureTask<byte[]>> unstarted = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean hasHelper = new AtomicBoolean();
  private @Nullable ChunkReader reader;

  /** The row of the first chunk that lies ahead. */
  private int nextRow;

  private int streak;

  /** The two chunks before that row, since a line that lies in both is read more than once. */
  private final Map<Integer, byte[]> behind = new HashMap<>();

  /** Holds at most {@code depth} chunks ahead of the reader. */
  public ReadAhead(int depth) {
    this.depth = depth;
  }

  @SuppressWarnings("ReferenceEquality")
  byte[] chunk(ChunkReader of, int row) throws IOException {
    if (of != reader) {
      reader = of;
      nextRow = Integer.MIN_VALUE;
      behind.clear();
    }
    byte[] chunk = behind.get(row);
    if (chunk == null) {
      chunk = moveTo(of, row);
      behind.keySet().removeIf(kept -> kept != row - 1);
      behind.put(row, chunk);
    }
    return chunk;
  }

  private byte[] moveTo(ChunkReader of, int row) throws IOException {
    if (row >= nextRow && row <= nextRow + MOST_SKIPPED) {
      streak++;
    } else {
      streak = 0;
      ahead.clear();
      unstarted.clear();
    }
    for (; nextRow < row && !ahead.isEmpty(); nextRow++) {
      unstarted.remove(ahead.remove());
    }
    nextRow = row + 1;
    if (streak < LEAST_STREAK) {
      return of.decompression(row).get();
    }
    while (ahead.size() < Math.min(depth, of.rows().rowCount() - row)) {
      FutureTask<byte[]> task = new FutureTask<>(of.decompression(row + ahead.size())::get);
      ahead.add(task);
      unstarted.add(task);
    }
    // Waking a thread takes longer than a chunk does, so it is woken only for several.
    if (!hasHelper.get() && 2 * unstarted.size() > depth) {
      hasHelper.set(true);
      ForkJoinPool.commonPool().execute(this::help);
    }
    return await(ahead.remove());
  }

  private void help() {
    for (Runnable task; (task = unstarted.poll()) != null; ) {
      task.run();
    }
    hasHelper.set(false);
  }

  private byte[] await(FutureTask<byte[]> wanted) throws IOException {
    for (Runnable task; !wanted.isDone() && (task = unstarted.poll()) != null; ) {
      task.run();
    }
    try {
      return wanted.get();
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while a chunk of text was decompressed.");
    }
  }
}
