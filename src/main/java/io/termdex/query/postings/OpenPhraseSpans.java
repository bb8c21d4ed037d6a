package io.termdex.query.postings;

import static java.util.Objects.requireNonNull;

import io.termdex.memory.Allowance;
import io.termdex.query.view.Address;
import io.termdex.query.view.SegmentView;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The matches of an {@link OpenPhraseQuery}. Finding any may take a walk through the dictionary, so
 * a segment's matches are kept as far as memory allows. Mostly all of them fit.
 */
public final class OpenPhraseSpans implements Spans, AutoCloseable {
  /** All of a segment's starts from one up to, but without, another. */
  private static final class Window {
    final StartBuffer found;
    long from;
    long to = Long.MAX_VALUE;

    /** The start that it must cover. */
    private final long aim;

    /** Whether the reader is likely to go on to earlier starts, as it does for the newest first. */
    private final boolean looksBack;

    Window(StartBuffer found, long aim, boolean looksBack) {
      this.found = found;
      this.aim = aim;
      this.looksBack = looksBack;
    }

    boolean covers(long start) {
      return start >= from && start < to;
    }

    void add(long start) {
      // The window may have shrunk since this start was gathered.
      if (covers(start)) {
        found.add(start);
        if (found.isFull()) {
          keepHalfAroundAim();
        }
      }
    }

    private void keepHalfAroundAim() {
      found.sort();
      int half = found.count / 2;
      int atAim = Slot.ceiling(found.starts, 0, found.count, aim);
      int first = Math.max(0, looksBack ? atAim - half * 3 / 4 : atAim);
      int end = Math.min(found.count, first + half);
      from = first == 0 ? from : found.starts[first - 1] + 1;
      to = end == found.count ? to : found.starts[end];
      found.count = end - first;
      System.arraycopy(found.starts, first, found.starts, 0, found.count);
    }
  }

  private final OpenPhraseQuery query;
  private final LongPredicate isWanted;
  private final Allowance memory;
  private final int capacity;

  /** Each segment keeps its window, since sorted hits go back and forth between segments. */
  private final Map<SegmentView, Window> windows = new HashMap<>();

  private @Nullable Address document;
  private long next;

  OpenPhraseSpans(OpenPhraseQuery query, LongPredicate isWanted, Allowance memory, int capacity) {
    this.query = query;
    this.isWanted = isWanted;
    this.memory = memory;
    this.capacity = capacity;
  }

  @Override
  public void enter(Address entered, int fromPosition) {
    document = entered;
    next = Slot.start(entered.docId(), fromPosition);
  }

  @Override
  public @Nullable Span next() throws IOException {
    Address entered = requireNonNull(document);
    while (TokenBlocks.documentOf(next) == entered.docId()) {
      Window window = windowOverNext(entered.segment());
      int at = Slot.ceiling(window.found.starts, 0, window.found.count, next);
      next = at < window.found.count ? window.found.starts[at] : window.to;
      if (at < window.found.count && TokenBlocks.documentOf(next) == entered.docId()) {
        return query.startingAt((int) next++);
      }
    }
    return null;
  }

  private Window windowOverNext(SegmentView segment) throws IOException {
    Window known = windows.get(segment);
    if (known != null && known.covers(next)) {
      return known;
    }
    if (known != null) {
      known.found.close();
    }
    if (windows.values().stream().mapToLong(each -> each.found.starts.length).sum() > capacity) {
      close();
    }
    var window =
        new Window(new StartBuffer(memory, capacity), next, known == null || next < known.from);
    windows.put(segment, window);
    query.findStarts(segment, start -> window.covers(start) && isWanted.test(start), window::add);
    window.found.sort();
    return windowOverNext(segment);
  }

  @Override
  public void close() {
    windows.values().forEach(window -> window.found.close());
    windows.clear();
  }
}
