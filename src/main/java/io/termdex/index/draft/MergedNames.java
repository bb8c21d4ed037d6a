package io.termdex.index.draft;

import io.termdex.segment.DocumentFinder;
import io.termdex.segment.postings.ForwardTermsEnum;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.PriorityQueue;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * The ids or the sources of several segments, as one sorted list. Asking for names in ascending
 * order costs one merge of the segments' lists. Any other order is slower, and still right.
 *
 * <p>Lucene's own merge of terms needs a reader over all the segments, which cannot hold more than
 * 2 billion documents.
 */
final class MergedNames {
  /** One segment's names, and the first of them that is not before {@link #target}. */
  private static final class NameCursor {
    final int segment;
    final TermsEnum names;
    final BytesRefBuilder name = new BytesRefBuilder();

    NameCursor(int segment, TermsEnum names) {
      this.segment = segment;
      this.names = names;
    }

    /** Returns false if the segment has no such name. */
    boolean moveTo(BytesRef target) throws IOException {
      boolean found = names.seekCeil(target) != TermsEnum.SeekStatus.END;
      if (found) {
        name.copyBytes(names.term());
      }
      return found;
    }
  }

  /** A heap, with the smallest name on top. */
  private static final class CursorHeap extends PriorityQueue<NameCursor> {
    CursorHeap(int size) {
      super(size);
    }

    @Override
    protected boolean lessThan(NameCursor one, NameCursor other) {
      return one.name.get().compareTo(other.name.get()) < 0;
    }

    /** The children of place n are at 2n and 2n + 1, and their names are never smaller. */
    void mark(int place, BytesRef name, BitSet segments) {
      if (place <= size()
          && getHeapArray()[place] instanceof NameCursor cursor
          && cursor.name.get().bytesEquals(name)) {
        segments.set(cursor.segment);
        mark(2 * place, name, segments);
        mark(2 * place + 1, name, segments);
      }
    }
  }

  private final List<NameCursor> all = new ArrayList<>();
  private final CursorHeap cursors;
  private final BytesRefBuilder target = new BytesRefBuilder();

  MergedNames(List<DraftSegment> segments, PostingsField field) throws IOException {
    cursors = new CursorHeap(segments.size());
    for (DraftSegment segment : segments) {
      all.add(
          new NameCursor(
              all.size(), new ForwardTermsEnum(DocumentFinder.names(segment.reader, field))));
    }
    restartAt(target.get());
  }

  /** One segment's names. The caller may seek in them, which is free for the name last found. */
  TermsEnum of(int segment) {
    return all.get(segment).names;
  }

  boolean isEmpty() throws IOException {
    return ceiling(new BytesRef()) == null;
  }

  /** Sets the bit of each segment that has this name. */
  void markHolders(BytesRef name, BitSet segments) throws IOException {
    if (ceiling(name) != null) {
      cursors.mark(1, name, segments);
    }
  }

  /** Visits names in order, each once. The visitor must not use this list. */
  void eachStartingWith(String prefix, IOConsumer<String> visitor) throws IOException {
    BytesRef start = new BytesRef(prefix);
    BytesRefBuilder justAfter = new BytesRefBuilder();
    for (BytesRef name = ceiling(start);
        name != null && StringHelper.startsWith(name, start);
        name = ceiling(justAfter.get())) {
      justAfter.copyBytes(name);
      justAfter.append((byte) 0);
      visitor.accept(name.utf8ToString());
    }
  }

  /** The first name that is not before this one. Only the segments that lag behind it move. */
  private @Nullable BytesRef ceiling(BytesRef name) throws IOException {
    if (name.compareTo(target.get()) < 0) {
      restartAt(name);
    }
    target.copyBytes(name);
    while (cursors.size() > 0 && cursors.top().name.get().compareTo(name) < 0) {
      if (cursors.top().moveTo(name)) {
        cursors.updateTop();
      } else {
        cursors.pop();
      }
    }
    return cursors.size() == 0 ? null : cursors.top().name.get();
  }

  private void restartAt(BytesRef name) throws IOException {
    cursors.clear();
    for (NameCursor cursor : all) {
      if (cursor.moveTo(name)) {
        cursors.add(cursor);
      }
    }
  }
}
