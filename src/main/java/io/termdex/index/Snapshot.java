package io.termdex.index;

import io.termdex.index.manifest.IndexFolder;
import io.termdex.index.manifest.Manifest;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.Segment;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * One generation of an index, open for reading by any number of threads. Every user closes it once,
 * and its files stay open until the last has done so.
 */
public final class Snapshot implements Closeable {
  private final Manifest manifest;
  private final List<LiveSegmentReader> segments;
  private final Runnable release;
  private final AtomicInteger users = new AtomicInteger(1);
  private volatile @Nullable IndexReader reader;

  private Snapshot(Manifest manifest, List<LiveSegmentReader> segments, Runnable release) {
    this.manifest = manifest;
    this.segments = segments;
    this.release = release;
  }

  /** Opens a generation, with the readers of an earlier one where nothing has changed. */
  static Snapshot open(
      Manifest manifest, IndexFolder folder, OpenSegments pool, @Nullable Snapshot earlier)
      throws IOException {
    List<LiveSegment> listed = manifest.segments();
    List<Segment> files = listed.stream().map(segment -> pool.acquire(segment.info())).toList();
    Runnable release = () -> files.forEach(segment -> pool.release(segment.info()));
    try {
      Map<LiveSegment, LiveSegmentReader> reusable = earlier == null ? Map.of() : earlier.readers();
      List<LiveSegmentReader> readers = new ArrayList<>();
      for (int index = 0; index < listed.size(); index++) {
        LiveSegmentReader same = reusable.get(listed.get(index));
        readers.add(
            same != null
                ? same
                : listed.get(index).reader(files.get(index), folder.storage(), folder.path()));
      }
      return new Snapshot(manifest, List.copyOf(readers), release);
    } catch (IOException | RuntimeException e) {
      release.run();
      throw e;
    }
  }

  public Manifest manifest() {
    return manifest;
  }

  /**
   * All its segments as one reader, whose leaves are {@link #segments}. Do not close it. There is
   * none for more than 2 billion documents.
   */
  public IndexReader reader() {
    IndexReader known = reader;
    return known != null ? known : openReader();
  }

  public List<LiveSegmentReader> segments() {
    return segments;
  }

  /** The number, in {@link #reader}, of the live document with this id. */
  public OptionalInt find(String id) throws IOException {
    List<Integer> found = new ArrayList<>();
    for (LeafReaderContext leaf : reader().leaves()) {
      Bits live = leaf.reader().getLiveDocs();
      new DocumentFinder(segments.get(leaf.ord))
          .withId(
              id,
              document -> {
                if (live == null || live.get(document)) {
                  found.add(leaf.docBase + document);
                }
              });
    }
    return found.stream().mapToInt(Integer::intValue).findAny();
  }

  @Override
  public void close() throws IOException {
    if (users.decrementAndGet() == 0) {
      release.run();
    }
  }

  boolean tryAcquire() {
    return users.getAndUpdate(count -> count > 0 ? count + 1 : count) > 0;
  }

  private synchronized IndexReader openReader() {
    try {
      if (reader == null) {
        reader = new MultiReader(segments.toArray(IndexReader[]::new));
      }
      return reader;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<LiveSegment, LiveSegmentReader> readers() {
    Map<LiveSegment, LiveSegmentReader> readers = new HashMap<>();
    for (int index = 0; index < segments.size(); index++) {
      readers.put(manifest.segments().get(index), segments.get(index));
    }
    return readers;
  }
}
