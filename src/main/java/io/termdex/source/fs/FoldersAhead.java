package io.termdex.source.fs;

import io.termdex.source.fs.FileTree.Status;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.apache.lucene.util.IOUtils;

/**
 * Lists the next few of a folder's subfolders on other cores, before a walk gets to them. Most of a
 * local listing's time goes to the system's calls.
 */
final class FoldersAhead {
  private static final int AHEAD = 3;

  private record Pending(Location folder, FutureTask<List<Status>> entries) {}

  private final FileTree tree;
  private final Iterator<Location> later;
  private final Deque<Pending> pending = new ArrayDeque<>();

  /** Takes the folders in the order in which they will be asked for. */
  FoldersAhead(FileTree tree, List<Location> folders) {
    this.tree = tree;
    this.later = folders.iterator();
    lookAhead();
  }

  /** A folder's entries. Any folder but the next is listed now. */
  List<Status> children(FileTree itsTree, Location folder) throws IOException {
    if (pending.isEmpty() || !pending.getFirst().folder().equals(folder)) {
      return itsTree.children(folder);
    }
    FutureTask<List<Status>> wanted = pending.removeFirst().entries();
    lookAhead();
    // Running a task does nothing if another thread has begun it. This one helps while it waits.
    wanted.run();
    for (Iterator<Pending> next = pending.iterator(); !wanted.isDone() && next.hasNext(); ) {
      next.next().entries().run();
    }
    try {
      return wanted.get();
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while listing " + folder);
    }
  }

  private void lookAhead() {
    while (pending.size() < AHEAD && later.hasNext()) {
      Location folder = later.next();
      pending.add(new Pending(folder, new FutureTask<>(() -> tree.children(folder))));
      ForkJoinPool.commonPool().execute(pending.getLast().entries());
    }
  }
}
