package io.termdex.index;

import io.termdex.RefusedException;
import io.termdex.storage.Json;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** One index: its newest generation, the older ones that cursors are in, and its commit. */
public final class Index implements Closeable {
  private static final int OLDER_SNAPSHOTS = 4;

  private final IndexName name;
  private final IndexFolder folder;
  private final OpenSegments pool;
  private final Deque<Snapshot> older = new ArrayDeque<>();
  private volatile @Nullable Snapshot current;
  private boolean closed;

  Index(IndexName name, IndexFolder folder) {
    this.name = name;
    this.folder = folder;
    this.pool = new OpenSegments(folder);
  }

  public IndexName name() {
    return name;
  }

  public IndexFolder folder() {
    return folder;
  }

  /** The newest manifest that this instance has seen. */
  public Manifest manifest() throws IOException {
    Snapshot snapshot = current;
    return snapshot != null ? snapshot.manifest() : refresh();
  }

  /** The newest generation that this instance has seen. Close it. */
  public Snapshot acquire() throws IOException {
    while (true) {
      Snapshot snapshot = current;
      if (snapshot == null) {
        refresh();
      } else if (snapshot.tryAcquire()) {
        return snapshot;
      }
    }
  }

  /** Looks in storage for a newer generation, and returns the newest. */
  public synchronized Manifest refresh() throws IOException {
    if (closed) {
      throw Indexes.notFound(name);
    }
    NavigableMap<Long, ?> generations = folder.generations();
    if (generations.isEmpty()) {
      throw new NoSuchFileException(folder.storage().uri(folder.manifest(0)).toString());
    }
    if (older.stream().anyMatch(old -> !generations.containsKey(old.manifest().generation()))) {
      closeOlder(); // The writer is removing its files.
    }
    Snapshot snapshot = current;
    if (snapshot != null && snapshot.manifest().generation() >= generations.lastKey()) {
      return snapshot.manifest();
    }
    return moveTo(folder.readManifest(generations.lastKey()));
  }

  @Override
  public synchronized void close() throws IOException {
    Snapshot last = current;
    closed = true;
    current = null;
    IOUtils.close(last, this::closeOlder);
  }

  /** A generation that a cursor names. Close it. */
  Snapshot acquire(long generation) throws IOException {
    Snapshot newest = acquire();
    if (newest.manifest().generation() == generation) {
      return newest;
    }
    try (newest) {
      return acquireOther(generation, newest);
    }
  }

  /**
   * Makes a manifest the newest, for lookups too. If this throws, it may have done so or not, and
   * only {@link #refresh} can tell.
   */
  synchronized void commit(StorageWriter writer, Manifest next) throws IOException {
    if (closed) {
      throw Indexes.notFound(name);
    }
    // The commit point. All that the manifest names is durable by now.
    writer.create(folder.manifest(next.generation()), Json.of(next));
    moveTo(next);
  }

  int segmentCount() {
    Snapshot snapshot = current;
    return snapshot == null ? 0 : snapshot.segments().size();
  }

  OpenSegments pool() {
    return pool;
  }

  /** Lets go of the older generations; a cursor that is still in one opens it again. */
  synchronized void closeOlder() throws IOException {
    try {
      IOUtils.close(older);
    } finally {
      older.clear();
    }
  }

  private Manifest moveTo(Manifest manifest) throws IOException {
    Snapshot previous = current;
    current = Snapshot.open(manifest, folder, pool, previous);
    IOUtils.close(previous);
    return manifest;
  }

  private synchronized Snapshot acquireOther(long generation, Snapshot newest) throws IOException {
    for (Snapshot snapshot : older) {
      if (snapshot.manifest().generation() == generation && snapshot.tryAcquire()) {
        return snapshot;
      }
    }
    Snapshot snapshot;
    try {
      snapshot = Snapshot.open(folder.readManifest(generation), folder, pool, newest);
    } catch (NoSuchFileException e) {
      throw gone();
    }
    if (!closed && snapshot.tryAcquire()) {
      older.addLast(snapshot);
    }
    if (older.size() > OLDER_SNAPSHOTS) {
      older.removeFirst().close();
    }
    return snapshot;
  }

  static RefusedException gone() {
    return new RefusedException(
        RefusedException.Kind.GONE,
        "cursor_expired",
        "The generation of the index that this cursor walks is gone. Start again without a cursor.");
  }
}
