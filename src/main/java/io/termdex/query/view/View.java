package io.termdex.query.view;

import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.Manifest;
import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.segment.Prefetch;
import io.termdex.segment.text.ReadAhead;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The indexes as one request sees them: their segments end to end, as if one index held them all. A
 * first page reads the newest generations. A later page reads those that its cursor names, so that
 * all pages agree. For one thread.
 */
public final class View implements Closeable {
  private static final int MOST_CHUNKS_AHEAD = 16;

  /**
   * Text that is read ahead gets a hundredth of a question's memory, since a slow client holds it
   * for long.
   */
  private static final int SHARES_FOR_TEXT_AHEAD = 100;

  /** Each open file is a memory map, and Linux gives a process only 65,530 by default. */
  private static final int MOST_FILES = 30_000;

  /** A segment's readers and a few iterators over its terms. */
  private static final int BYTES_PER_SEGMENT = 8 * 1024;

  private final List<Manifest> indexes = new ArrayList<>();
  private final List<SegmentView> segments = new ArrayList<>();
  private final List<Snapshot> acquired = new ArrayList<>();
  private final boolean namesIndexes;
  private final Instant now;
  private final Deadline deadline;
  private final Allowance memory;
  private @Nullable SegmentView beingRead;
  private int chunksAhead;

  private View(boolean namesIndexes, Instant now, Deadline deadline, Allowance memory) {
    this.namesIndexes = namesIndexes;
    this.now = now.truncatedTo(ChronoUnit.MILLIS);
    this.deadline = deadline;
    this.memory = memory;
  }

  /** Opens the newest generations. */
  public static View open(Indexes indexes, IndexChoice choice, Deadline deadline)
      throws IOException {
    return new View(choice.isOpenEnded(), Instant.now(), deadline, MemoryBudget.forQuestion())
        .filledBy(
            view -> {
              for (Index index : choice.in(indexes)) {
                view.own(index.acquire());
              }
            });
  }

  /** Opens the generations that a page belongs to. */
  public static View open(Indexes indexes, IndexChoice choice, Deadline deadline, Paging paging)
      throws IOException {
    Cursor cursor = paging.cursor();
    if (cursor == null) {
      return open(indexes, choice, deadline);
    }
    Map<Long, Index> left = new HashMap<>();
    choice
        .leftIn(indexes)
        .forEach(index -> left.put(Cursor.Generation.idOf(index.folder().uuid()), index));
    if (cursor.generations().isEmpty()) {
      throw Cursor.invalid();
    }
    return new View(choice.isOpenEnded(), cursor.now(), deadline, MemoryBudget.forQuestion())
        .filledBy(
            view -> {
              for (Cursor.Generation generation : cursor.generations()) {
                Index index = left.remove(generation.index());
                if (index == null) {
                  throw Index.gone();
                }
                view.own(index.acquire(generation.number()));
              }
            });
  }

  /** Looks at a snapshot that the caller holds open. Closing the view closes the allowance. */
  public static View of(Snapshot snapshot, Instant now, Deadline deadline, Allowance memory)
      throws IOException {
    return new View(/* namesIndexes= */ false, now, deadline, memory)
        .filledBy(view -> view.add(snapshot));
  }

  public List<SegmentView> segments() {
    return segments;
  }

  /** The document that a bookmark names. */
  public Address address(long packed) {
    int segment = Address.segmentOf(packed);
    int docId = (int) packed;
    if (segment >= segments.size()
        || docId < 0
        || docId >= segments.get(segment).reader().maxDoc()) {
      throw Cursor.invalid();
    }
    return segments.get(segment).address(docId);
  }

  /** The manifest of each index, by name. */
  public List<Manifest> indexes() {
    return indexes;
  }

  /** The index's generation. For several it is their sum, which grows whenever one changes. */
  public long generation() {
    return indexes.stream().mapToLong(Manifest::generation).sum();
  }

  /** What {@code now} means in a query. */
  public Instant now() {
    return now;
  }

  public Deadline deadline() {
    return deadline;
  }

  /** What the request draws on for whatever grows with it. It is given back when this closes. */
  public Allowance memory() {
    return memory;
  }

  /**
   * How words become terms. Indexes that differ in this are refused here, so a question with no
   * words can still span them.
   */
  public Analysis analysis() {
    Manifest first = indexes.get(0);
    Analysis analysis = first.settings().analysis();
    for (Manifest other : indexes) {
      if (!other.settings().analysis().equals(analysis)) {
        throw new RefusedException(
            RefusedException.Kind.CONFLICT,
            "settings_conflict",
            "Index %s and index %s make different terms of a word. Ask them one by one, or compare whole values, as in level:=ERROR."
                .formatted(withAnalyzer(first), withAnalyzer(other)));
      }
    }
    return analysis;
  }

  public void requireText() {
    for (Manifest index : indexes) {
      if (!index.settings().storeText()) {
        throw textNotStored(index.name());
      }
    }
  }

  static RefusedException textNotStored(IndexName index) {
    return new RefusedException(
        RefusedException.Kind.CONFLICT,
        "text_not_stored",
        "Index '%s' was created with storeText=false, so it has no text to show. Add the documents to an index that stores text."
            .formatted(index));
  }

  @Override
  public void close() throws IOException {
    memory.close();
    IOUtils.close(acquired);
  }

  /** Whether entries name their index, as they do unless the request named just one. */
  public boolean namesIndexes() {
    return namesIndexes;
  }

  List<Cursor.Generation> generations() {
    return indexes.stream()
        .map(
            index ->
                new Cursor.Generation(Cursor.Generation.idOf(index.uuid()), index.generation()))
        .toList();
  }

  /** Lets go of what was open of the segment that was read before. */
  @SuppressWarnings("ReferenceEquality")
  public void turnTo(@Nullable SegmentView segment) {
    if (beingRead != null && beingRead != segment) {
      beingRead.letGo();
    }
    beingRead = segment;
  }

  /** Lets a second core decompress text, for a request that may stream much of it. */
  public void readTextAhead() {
    long affordable = memory().most() / SHARES_FOR_TEXT_AHEAD / ReadAhead.BYTES_PER_CHUNK;
    chunksAhead = (int) Math.min(MOST_CHUNKS_AHEAD, affordable);
  }

  /**
   * Fetches side by side what the caller names as about to be read. On a local disk that would not
   * help, so {@code naming} is not called.
   */
  public void prefetch(IOConsumer<Prefetch> naming) throws IOException {
    if (!segments.isEmpty() && Prefetch.helps(segments.get(0).reader())) {
      var prefetch = new Prefetch();
      naming.accept(prefetch);
      prefetch.run();
    }
  }

  int chunksAhead() {
    return chunksAhead;
  }

  private View filledBy(IOConsumer<View> filling) throws IOException {
    try {
      filling.accept(this);
      if (indexes.size() > 1
          && indexes.stream().mapToLong(Manifest::fileCount).sum() > MOST_FILES) {
        throw RefusedException.invalid(
            "too_many_indexes",
            "These indexes have more than %d files to open. Ask fewer at once, or compact them."
                .formatted(MOST_FILES));
      }
      return this;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(this);
      throw e;
    }
  }

  private void own(Snapshot snapshot) {
    acquired.add(snapshot);
    add(snapshot);
  }

  private void add(Snapshot snapshot) {
    Manifest index = snapshot.manifest();
    indexes.add(index);
    memory.draw((long) snapshot.segments().size() * BYTES_PER_SEGMENT);
    for (int place = 0; place < snapshot.segments().size(); place++) {
      int splits = index.segments().get(place).info().tables().size();
      segments.add(
          new SegmentView(this, segments.size(), index, snapshot.segments().get(place), splits));
    }
  }

  private static String withAnalyzer(Manifest index) {
    return "'%s' (%s, version %d)"
        .formatted(index.name(), index.settings().analyzer(), index.settings().analyzerVersion());
  }
}
