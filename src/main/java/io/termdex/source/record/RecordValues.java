package io.termdex.source.record;

import io.termdex.analysis.TokenScanner;
import io.termdex.value.ValueReader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.util.ArrayUtil;

/**
 * The named values of one record, in order, in arrays that the next record reuses. Their bytes lie
 * with breaks between them, so they are already the text of a record whose values are all text.
 */
final class RecordValues {
  enum Kind {
    SCALAR,
    NULL,
    NESTED
  }

  private static final int NAMES_IN_MESSAGE = 20;
  private static final int NAME_LENGTH_IN_MESSAGE = 60;

  private String[] names = new String[16];
  private Kind[] kinds = new Kind[16];
  private ValueReader[] readers = new ValueReader[16];
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private int[] markPlaces = new int[16];
  private byte[] bytes = new byte[1024];
  private int count;
  private int length;

  void clear() {
    count = 0;
    length = 0;
  }

  /** Adds a null, an empty scalar, or the start of a list or an object. */
  @SuppressWarnings("ReferenceEquality")
  void addWithoutBytes(String name, Kind kind) {
    if (count == names.length) {
      names = ArrayUtil.grow(names);
      kinds = Arrays.copyOf(kinds, names.length);
      readers = Arrays.copyOf(readers, names.length);
      starts = Arrays.copyOf(starts, names.length);
      ends = Arrays.copyOf(ends, names.length);
      markPlaces = Arrays.copyOf(markPlaces, names.length);
    }
    // Most records have the names of the one before, and storing a reference costs G1's write
    // barrier.
    if (names[count] != name || kinds[count] != kind) {
      names[count] = name;
      kinds[count] = kind;
    }
    starts[count] = length;
    ends[count++] = length;
  }

  /** Adds a scalar that is not empty, with the place of its mark in the record's shape. */
  @SuppressWarnings("ReferenceEquality")
  void add(String name, byte[] utf8, int from, int to, ValueReader reader, int markPlace) {
    if (length + 1 + to - from > bytes.length) {
      bytes = ArrayUtil.grow(bytes, length + 1 + to - from);
    }
    if (length > 0) {
      bytes[length++] = TokenScanner.VALUE_BREAK;
    }
    int value = count;
    addWithoutBytes(name, Kind.SCALAR);
    System.arraycopy(utf8, from, bytes, length, to - from);
    length += to - from;
    ends[value] = length;
    if (readers[value] != reader) {
      readers[value] = reader;
    }
    markPlaces[value] = markPlace;
  }

  /** All values as one text. */
  byte[] text() {
    return Arrays.copyOf(bytes, length);
  }

  int length() {
    return length;
  }

  int markPlace(int value) {
    return markPlaces[value];
  }

  int count() {
    return count;
  }

  String name(int value) {
    return names[value];
  }

  Kind kind(int value) {
    return kinds[value];
  }

  ValueReader reader(int value) {
    return readers[value];
  }

  byte[] bytes() {
    return bytes;
  }

  int from(int value) {
    return starts[value];
  }

  int to(int value) {
    return ends[value];
  }

  /** Marks the values with exactly this name, or else with it in another letter case. */
  void findNamed(String name, BitSet found) {
    found.clear();
    for (int i = 0; i < count; i++) {
      if (names[i].equals(name)) {
        found.set(i);
      }
    }
    if (found.isEmpty()) {
      for (int i = 0; i < count; i++) {
        if (names[i].strip().equalsIgnoreCase(name)) {
          found.set(i);
        }
      }
    }
  }

  /**
   * Marks the values with this name and those nested in them. A column {@code a.1} is not nested in
   * a scalar {@code a}.
   */
  void findWithNested(String name, BitSet found) {
    findNamed(name, found);
    boolean isNamed = !found.isEmpty();
    boolean nests = !isNamed;
    String spelling = name;
    for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
      nests |= kinds[i] == Kind.NESTED;
      spelling = names[i];
    }
    for (int i = 0; nests && i < count; i++) {
      if (isUnder(spelling, names[i], !isNamed)) {
        found.set(i);
      }
    }
  }

  /** Whether the name leads into a null, or into a list or object that is empty. */
  boolean isInEmptyParent(String name) {
    int last = count - 1;
    while (last >= 0 && !isUnder(names[last], name, true)) {
      last--;
    }
    return last >= 0
        && kinds[last] != Kind.SCALAR
        && (last + 1 == count || !isUnder(names[last], names[last + 1], false));
  }

  /** Lists the first names for a message. */
  String describeNames(boolean withNested) {
    Set<String> shown = new LinkedHashSet<>();
    int parent = -1;
    for (int i = 0; i < count && shown.size() < NAMES_IN_MESSAGE; i++) {
      if (withNested || parent < 0 || !isUnder(names[parent], names[i], false)) {
        shown.add(StringUtils.abbreviate(names[i], NAME_LENGTH_IN_MESSAGE));
        parent = kinds[i] == Kind.NESTED ? i : parent;
      }
    }
    return String.join(", ", shown);
  }

  private static boolean isUnder(String parent, String name, boolean ignoreCase) {
    return name.length() > parent.length()
        && name.charAt(parent.length()) == '.'
        && name.regionMatches(ignoreCase, 0, parent, 0, parent.length());
  }
}
