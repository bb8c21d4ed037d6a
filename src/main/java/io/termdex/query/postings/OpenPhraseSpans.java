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
 * as many of a segment's are kept as fit, which mostly is all of them.
 */
public final class OpenPhraseSpans implements Spans, AutoCloseable {
  /** All of a segment's starts from one up to, but without, another. */
  private static final class Window {
    final StartBuffer found;
    final long from;
    long to = Long.MAX_VALUE;

    Window(StartBuffer found, long from) {
      this.found = found;
      this.from = from;
    }

    boolean covers(long start) {
      return start >= from && start < to;
    }

    /** When it is full, it gives up its later half. */
    void add(long start) {
      found.add(start);
      if (found.isFull()) {
        found.sort();
        found.count /= 2;
        to = found.starts[found.count];
      }
    }
  }

  private final OpenPhraseQuery query;
  private final LongPredicate isWanted;
  private final Allowance memory;
  private final int capacity;

  /** Sorted hits go back and forth between segments. */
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
    var window = new Window(new StartBuffer(memory, capacity), known == null ? 0 : next);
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
