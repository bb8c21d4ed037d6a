package io.termdex.index;

import io.termdex.index.manifest.IndexFolder;
import io.termdex.index.manifest.Manifest;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.Segment;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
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

  private Snapshot(Manifest manifest, List<LiveSegmentReader> segments, Runnable release) {
    this.manifest = manifest;
    this.segments = segments;
    this.release = release;
  }

  /** Opens a generation, with the readers of an earlier one where nothing has changed. */
  static Snapshot open(
      Manifest manifest, IndexFolder folder, OpenSegments openSegments, @Nullable Snapshot earlier)
      throws IOException {
    List<LiveSegment> listed = manifest.segments();
    List<Segment> files =
        listed.stream().map(segment -> openSegments.acquire(segment.info())).toList();
    Runnable release = () -> files.forEach(segment -> openSegments.release(segment.info()));
    try {
      Map<LiveSegment, LiveSegmentReader> reusable = earlier == null ? Map.of() : earlier.readers();
      List<LiveSegmentReader> readers =
          folder
              .storage()
              .readEach(
                  IntStream.range(0, listed.size()).boxed().toList(),
                  index -> {
                    LiveSegmentReader same = reusable.get(listed.get(index));
                    return same != null
                        ? same
                        : listed
                            .get(index)
                            .reader(files.get(index), folder.storage(), folder.path());
                  });
      return new Snapshot(manifest, readers, release);
    } catch (IOException | RuntimeException e) {
      release.run();
      throw e;
    }
  }

  public Manifest manifest() {
    return manifest;
  }

  public List<LiveSegmentReader> segments() {
    return segments;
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

  private Map<LiveSegment, LiveSegmentReader> readers() {
    Map<LiveSegment, LiveSegmentReader> readers = new HashMap<>();
    for (int index = 0; index < segments.size(); index++) {
      readers.put(manifest.segments().get(index), segments.get(index));
    }
    return readers;
  }
}
