package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.source.document.DocumentSink;
import io.termdex.value.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** Follows one record's keys and nesting, to name its values and to write its {@link Shape}. */
final class ShapeWriter {
  private static final int REMEMBERED_KEYS = 2048;
  private static final byte[] YES = {'y'};

  /**
   * A shape is stored in pieces of this size, because a column stores a longer value anew for each
   * document.
   */
  private static final int LONGEST_PIECE = 512;

  /**
   * A key under its parent. Its dotted name and stored bytes are kept, since most records repeat
   * the same keys.
   */
  private static final class NestedKey {
    final @Nullable NestedKey parent;
    final String text;
    final String name;
    final int depth;
    final int hash;
    final byte[] stored;

    NestedKey(@Nullable NestedKey parent, String text, int hash) {
      this.parent = parent;
      this.text = text;
      this.hash = hash;
      name = Shape.nameOf(parent == null ? null : parent.name, text);
      depth = parent == null ? 0 : parent.depth + 1;
      stored = (depth + ":" + text.getBytes(UTF_8).length + ":" + text).getBytes(UTF_8);
    }
  }

  /**
   * Like Lucene's BytesRefBuilder, which is slower: it assigns its array on each append, and that
   * costs G1's write barrier.
   */
  private static final class Buffer {
    byte[] bytes = new byte[256];
    int length;

    void append(byte next) {
      makeRoom(1);
      bytes[length++] = next;
    }

    void append(byte[] next) {
      makeRoom(next.length);
      System.arraycopy(next, 0, bytes, length, next.length);
      length += next.length;
    }

    private void makeRoom(int more) {
      if (more > bytes.length - length) {
        bytes = ArrayUtil.grow(bytes, length + more);
      }
    }
  }

  private final @Nullable NestedKey[] remembered = new NestedKey[REMEMBERED_KEYS];
  private final Buffer keys = new Buffer();
  private final Buffer marks = new Buffer();

  private final List<byte[]> kept = new ArrayList<>();
  private boolean isIncomplete;

  /** The key of the next value. The items of a list have the list's. */
  private NestedKey current = new NestedKey(null, "", 0);

  /** The key of the innermost object that is open, or null for the record itself. */
  private @Nullable NestedKey object;

  void begin() {
    keys.length = 0;
    marks.length = 0;
    marks.append(Shape.START_OBJECT);
    kept.clear();
    isIncomplete = false;
    object = null;
  }

  @SuppressWarnings("ReferenceEquality")
  void key(String text) {
    int hash = 31 * (object == null ? 0 : object.hash) + text.hashCode();
    int slot = (hash ^ hash >>> 11) & (REMEMBERED_KEYS - 1);
    NestedKey key = remembered[slot];
    if (key == null || key.parent != object || !key.text.equals(text)) {
      key = new NestedKey(object, text, hash);
      if (key.name.length() + text.length() <= 2 * Shape.LONGEST_NESTED_NAME) {
        remembered[slot] = key;
      }
    }
    keys.append(key.stored);
    current = key;
  }

  /** The dotted name of the next value. */
  String name() {
    return current.name;
  }

  void startObject() {
    marks.append(Shape.START_OBJECT);
    object = current;
  }

  void endObject() {
    marks.append(Shape.END_OBJECT);
    current = Objects.requireNonNull(object);
    object = current.parent;
  }

  /** Adds a mark, and returns its place. */
  @CanIgnoreReturnValue
  int mark(byte mark) {
    marks.append(mark);
    return marks.length - 1;
  }

  void markAsText(int place) {
    marks.bytes[place] = Shape.inText(marks.bytes[place]);
  }

  /** Keeps a value whose name no field can have. */
  void keep(byte[] utf8, int from, int to) {
    kept.add(Arrays.copyOfRange(utf8, from, to));
  }

  void addBinary(byte[] bytes, int from, int to) {
    if (to - from > Shape.LONGEST_BINARY) {
      marks.append(Shape.OMITTED);
      isIncomplete = true;
    } else {
      marks.append(Shape.BINARY);
      kept.add(Base64.getEncoder().encode(Arrays.copyOfRange(bytes, from, to)));
    }
  }

  void writeTo(DocumentSink sink) {
    marks.append(Shape.END_OBJECT);
    writeInPieces(Shape.MARKS, marks, sink);
    writeInPieces(Shape.KEYS, keys, sink);
    for (int i = 0; i < kept.size(); i++) {
      sink.hiddenValue(Shape.KEPT, kept.get(i), 0, kept.get(i).length);
    }
    if (isIncomplete) {
      sink.hiddenValue(Shape.INCOMPLETE, YES, 0, YES.length);
    }
  }

  private static void writeInPieces(String column, Buffer text, DocumentSink sink) {
    for (int from = 0, to; from < text.length; from = to) {
      to = Math.min(text.length, from + LONGEST_PIECE);
      while (to < text.length && (text.bytes[to] & 0xC0) == 0x80) {
        to--; // Each value must be whole characters.
      }
      sink.hiddenValue(column, text.bytes, from, to);
    }
  }
}
