package io.termdex.query.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.value.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One record's {@link Shape}, parsed. Its nodes are numbered by their marks, so the record itself
 * is node 0. One instance stands for record after record, and parses only what differs.
 */
final class Outline {
  static final int RECORD = 0;

  /** Several kinds of record often take turns, so their parsed keys are kept up to this size. */
  private static final int MOST_KNOWN_BYTES = 2 << 20;

  private static final int BYTES_PER_KEY = 256;
  private static final int BYTES_PER_NODE = 24;

  /**
   * A dotted name, and where the current record has its leaves. A leaf is a scalar, a null, or an
   * empty list or object.
   */
  static final class Name {
    final String text;

    /** The column that has its values. */
    final String column;

    int leafCount;
    int firstLeaf;
    int lastLeaf;
    boolean isInList;

    /** Whether any leaf is a scalar. */
    boolean hasScalar;

    private int columnValues;

    private Name(String text) {
      this.text = text;
      column = Shape.isField(text) ? text : Shape.KEPT;
    }
  }

  /** A key as JSON writes it, and the name of the values under it. */
  record Key(BytesRef json, Name name) {}

  private record Keys(BytesRef stored, List<Key> inOrder, Map<String, Name> names) {}

  private final LongConsumer drawing;
  private final Map<BytesRef, Keys> known = new HashMap<>();
  private final BytesRefBuilder marks = new BytesRefBuilder();
  private Keys keys = new Keys(new BytesRef(), List.of(), Map.of());
  private long knownBytes;
  private long drawnForKeys;
  private long version;

  /** These four arrays are indexed by node. See the methods that return their values. */
  private Key[] owners = {};

  private int[] ends = {};
  private int[] placesInColumn = {};
  private int[] placesInText = {};

  private int nextKey;
  private int keptValues;
  private int textValues;

  /** Makes an outline that tells {@code drawing} of each growth of its memory. */
  Outline(LongConsumer drawing) {
    this.drawing = drawing;
  }

  void set(BytesRef storedKeys, BytesRef storedMarks) {
    if (!storedKeys.bytesEquals(keys.stored)) {
      Keys parsed = known.get(storedKeys);
      keys = parsed == null ? parseKeys(BytesRef.deepCopyOf(storedKeys)) : parsed;
    } else if (storedMarks.bytesEquals(marks.get())) {
      return;
    }
    parseMarks(storedMarks);
    version++;
  }

  /** Changes whenever the shape does. */
  long version() {
    return version;
  }

  /** The record's names, in the order in which they first appear. */
  Collection<Name> names() {
    return keys.names.values();
  }

  @Nullable Name name(String text) {
    return keys.names.get(text);
  }

  /** A node's mark, without the flag that {@link #isInText} reads. */
  byte mark(int node) {
    return Shape.plain(marks.byteAt(node));
  }

  /** The key that a node stands under. That of a list's item is the list's. */
  Key key(int node) {
    return owners[node];
  }

  /** The node after this one and all that is in it. */
  int after(int node) {
    return ends[node];
  }

  /** Where the children of a list or object end. They start at the next node. */
  int endOfChildren(int node) {
    return ends[node] - 1;
  }

  boolean isNested(int node) {
    return ends[node] > node + 1;
  }

  boolean isLeaf(int node) {
    return ends[node] <= node + 2;
  }

  boolean isInText(int node) {
    return Shape.isInText(marks.byteAt(node));
  }

  int placeInText(int node) {
    return placesInText[node];
  }

  /** Which of the record's values in its column a node has. */
  int placeInColumn(int node) {
    return placesInColumn[node];
  }

  /** Whether a node is a leaf of this name, or has one within it. */
  @SuppressWarnings("ReferenceEquality")
  boolean holds(int node, Name name) {
    int end = Math.min(ends[node], name.lastLeaf + 1);
    for (int at = Math.max(node, name.firstLeaf); at < end; at++) {
      if (!isClosing(at) && isLeaf(at) && owners[at].name == name) {
        return true;
      }
    }
    return false;
  }

  private boolean isClosing(int node) {
    return marks.byteAt(node) == Shape.END_LIST || marks.byteAt(node) == Shape.END_OBJECT;
  }

  private Keys parseKeys(BytesRef stored) {
    if (knownBytes > MOST_KNOWN_BYTES) {
      known.clear();
      knownBytes = 0;
    }
    var parsed = new Keys(stored, new ArrayList<>(), new LinkedHashMap<>());
    List<String> path = new ArrayList<>();
    byte[] bytes = stored.bytes;
    for (int at = 0; at < stored.length; ) {
      int depth = 0;
      int length = 0;
      for (; bytes[at] != ':'; at++) {
        depth = 10 * depth + bytes[at] - '0';
      }
      for (at++; bytes[at] != ':'; at++) {
        length = 10 * length + bytes[at] - '0';
      }
      path.subList(depth, path.size()).clear();
      var key = new String(bytes, at + 1, length, UTF_8);
      String name = Shape.nameOf(depth == 0 ? null : path.get(depth - 1), key);
      path.add(name);
      drawForKey(BYTES_PER_KEY + 2L * (length + name.length()));
      parsed.inOrder.add(
          new Key(JsonOutput.key(key), parsed.names.computeIfAbsent(name, Name::new)));
      at += 1 + length;
    }
    known.put(stored, parsed);
    return parsed;
  }

  private void drawForKey(long bytes) {
    knownBytes += bytes;
    if (knownBytes > drawnForKeys) {
      drawing.accept(knownBytes - drawnForKeys);
      drawnForKeys = knownBytes;
    }
  }

  private void parseMarks(BytesRef stored) {
    if (stored.length > ends.length) {
      int size = ArrayUtil.oversize(stored.length, Integer.BYTES);
      drawing.accept((long) BYTES_PER_NODE * (size - ends.length));
      owners = new Key[size];
      ends = new int[size];
      placesInColumn = new int[size];
      placesInText = new int[size];
    }
    marks.copyBytes(stored);
    for (Name name : names()) {
      name.leafCount = 0;
      name.columnValues = 0;
      name.isInList = false;
      name.hasScalar = false;
    }
    nextKey = 0;
    keptValues = 0;
    textValues = 0;
    ends[RECORD] = parseMembers(RECORD, false);
  }

  /**
   * Like the next two methods, returns the first node after the given one and all that is in it.
   */
  private int parseMembers(int object, boolean isInList) {
    int at = object + 1;
    while (!isClosing(at)) {
      at = parse(at, keys.inOrder.get(nextKey++), isInList);
    }
    return at + 1;
  }

  private int parseItems(int list, Key key) {
    int at = list + 1;
    while (!isClosing(at)) {
      at = parse(at, key, true);
    }
    return at + 1;
  }

  private int parse(int node, Key key, boolean isInList) {
    owners[node] = key;
    ends[node] =
        switch (mark(node)) {
          case Shape.START_OBJECT -> parseMembers(node, isInList);
          case Shape.START_LIST -> parseItems(node, key);
          default -> node + 1;
        };
    if (isLeaf(node)) {
      addLeaf(node, key.name, isInList);
    }
    return ends[node];
  }

  private void addLeaf(int node, Name name, boolean isInList) {
    if (name.leafCount++ == 0) {
      name.firstLeaf = node;
    }
    name.lastLeaf = node;
    name.isInList |= isInList;
    name.hasScalar |= !isNested(node) && mark(node) != Shape.NULL;
    switch (mark(node)) {
      case Shape.STRING, Shape.LITERAL, Shape.CELL ->
          placesInColumn[node] = Shape.isField(name.text) ? name.columnValues++ : keptValues++;
      case Shape.BINARY -> placesInColumn[node] = keptValues++;
      default -> {}
    }
    if (isInText(node)) {
      placesInText[node] = textValues++;
    }
  }
}
