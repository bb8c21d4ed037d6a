package io.termdex.index;

import io.termdex.RefusedException;
import io.termdex.index.manifest.Catalog;
import io.termdex.index.manifest.Commits;
import io.termdex.index.manifest.Format1Indexes;
import io.termdex.index.manifest.IndexFolder;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.Manifest;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps open the newest generation of one index and the older ones that cursors use, and commits
 * the next. It opens when it is used, and may be closed again when it is idle.
 */
public final class Index implements Closeable {
  private static final int OLDER_SNAPSHOTS = 4;

  private final Commits commits;
  private final OpenIndexes openIndexes;
  private final Damage damage;
  private final OpenSegments openSegments;
  private final Deque<Snapshot> older = new ArrayDeque<>();
  private volatile @Nullable Snapshot current;
  private volatile long lastUsedNanos = System.nanoTime();
  private volatile int segmentCount;
  private volatile long fileCount;

  /**
   * The tag of its catalog entry in the last listing, and the tag that it had at the last {@link
   * #catchUp}. If they differ, there has been a commit.
   */
  private volatile String listedTag = "";

  private volatile String caughtUpTag = "";

  /** Whether the catalog entry is known to hold the newest manifest. */
  private boolean isCopied;

  private boolean closed;

  Index(Commits commits, OpenIndexes openIndexes, Damage damage) {
    this.commits = commits;
    this.openIndexes = openIndexes;
    this.damage = damage;
    this.openSegments = new OpenSegments(commits.folder());
  }

  public IndexName name() {
    return commits.name();
  }

  public IndexFolder folder() {
    return commits.folder();
  }

  /** The newest manifest that this instance has seen. */
  public Manifest manifest() throws IOException {
    Snapshot snapshot = current;
    return snapshot != null ? snapshot.manifest() : refresh();
  }

  /** Opens the newest generation that this instance has seen. The caller must close it. */
  public Snapshot acquire() throws IOException {
    lastUsedNanos = System.nanoTime();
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
  public Manifest refresh() throws IOException {
    Snapshot before = current;
    Manifest newest = openNewest();
    if (before == null || before.manifest().generation() != newest.generation()) {
      openIndexes.closeIdle(this);
    }
    return newest;
  }

  /**
   * Copies the newest manifest to the catalog, if a crash or a failure prevented that, and returns
   * the manifest.
   */
  public Manifest finishCommit(StorageWriter writer) throws IOException {
    writer.checkHeld(); // A commit that timed out could otherwise still arrive.
    refresh();
    synchronized (this) {
      Manifest newest = openNewest();
      if (!isCopied) {
        commits.copy(writer, newest);
        isCopied = true;
      }
      return newest;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    damage.failedUnder(folder().path()).forEach(damage::passed);
    closeFiles();
  }

  /**
   * Opens the generation that a cursor names, or refuses if it is gone. The caller must close it.
   */
  public Snapshot acquire(long generation) throws IOException {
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
   * only {@link #finishCommit} can tell.
   */
  public void commit(StorageWriter writer, Manifest next) throws IOException {
    // Format 1 left the catalog entry empty. It is filled first, because an empty entry beside a
    // manifest of a later format counts as damage.
    if (!isCopied()) {
      finishCommit(writer);
    }
    synchronized (this) {
      checkNotDeleted();
      isCopied = false;
      commits.write(writer, next);
      moveTo(next);
      commits.copy(writer, next);
      isCopied = true;
    }
    openIndexes.closeIdle(this);
  }

  void listedWith(String tag) {
    listedTag = tag;
  }

  String listedTag() {
    return listedTag;
  }

  /** Whether there may have been a commit since {@link #catchUp}. */
  boolean mayBeBehind() {
    return listedTag.isEmpty() || !listedTag.equals(caughtUpTag);
  }

  void catchUp() throws IOException {
    String tag = listedTag;
    refresh();
    caughtUpTag = tag;
  }

  /** Whether it keeps older generations open, whose files the writer may remove. */
  synchronized boolean hasOlder() {
    return !older.isEmpty();
  }

  Commits commits() {
    return commits;
  }

  public OpenSegments openSegments() {
    return openSegments;
  }

  /** How many segments it had when it was last open. */
  int segmentCount() {
    return segmentCount;
  }

  /** The most files that its newest generation can have open. */
  long fileCount() {
    return fileCount;
  }

  long lastUsedNanos() {
    return lastUsedNanos;
  }

  /** Lets go of every generation. Requests that hold one keep it until they are done. */
  synchronized void closeFiles() throws IOException {
    Snapshot last = current;
    current = null;
    openIndexes.remove(this);
    IOUtils.close(last, this::closeOlder);
  }

  /** Lets go of the older generations; a cursor that is still in one opens it again. */
  synchronized void closeOlder() throws IOException {
    try {
      IOUtils.close(older);
    } finally {
      older.clear();
    }
  }

  private synchronized boolean isCopied() {
    return isCopied;
  }

  private synchronized Manifest openNewest() throws IOException {
    checkNotDeleted();
    Snapshot snapshot = current;
    if (snapshot != null) {
      NavigableMap<Long, ?> generations = folder().generations();
      if (older.stream().anyMatch(old -> !generations.containsKey(old.manifest().generation()))) {
        closeOlder(); // The writer is removing its files.
      }
      if (generations.higherKey(snapshot.manifest().generation()) == null) {
        return snapshot.manifest();
      }
    }
    try {
      Commits.Newest newest = commits.readNewest();
      moveTo(newest.manifest());
      isCopied = newest.isCopied();
      damage.passed(folder().path());
      return newest.manifest();
    } catch (IOException failure) {
      // A replica hears of a deletion only at its next look at the catalog.
      if (folder().storage().exists(Catalog.tombstone(folder().uuid()))) {
        throw Indexes.notFound(name());
      }
      if (damage.found(folder().path(), failure)) {
        closeFiles(); // What is open is out of date, and must not pass for the newest.
      }
      throw failure;
    }
  }

  private void checkNotDeleted() {
    if (closed) {
      throw Indexes.notFound(name());
    }
  }

  private void moveTo(Manifest manifest) throws IOException {
    Snapshot previous = current;
    current = Snapshot.open(manifest, folder(), openSegments, previous);
    segmentCount = manifest.segments().size();
    fileCount = manifest.fileCount();
    openIndexes.add(this);
    IOUtils.close(previous);
  }

  private synchronized Snapshot acquireOther(long generation, Snapshot newest) throws IOException {
    for (Snapshot snapshot : older) {
      if (snapshot.manifest().generation() == generation && snapshot.tryAcquire()) {
        return snapshot;
      }
    }
    Snapshot snapshot;
    try {
      Json.Stored<Manifest> stored = folder().readManifest(generation);
      if (!stored.hasChecksum()) {
        Format1Indexes.checkAgainstFiles(folder(), stored.value());
      }
      snapshot = Snapshot.open(stored.value(), folder(), openSegments, newest);
    } catch (NoSuchFileException e) {
      throw gone();
    }
    if (current != null && snapshot.tryAcquire()) {
      older.addLast(snapshot);
    }
    if (older.size() > OLDER_SNAPSHOTS) {
      older.removeFirst().close();
    }
    return snapshot;
  }

  public static RefusedException gone() {
    return new RefusedException(
        RefusedException.Kind.GONE,
        "cursor_expired",
        "The generation of the index that this cursor walks is gone. Start again without a cursor.");
  }
}
