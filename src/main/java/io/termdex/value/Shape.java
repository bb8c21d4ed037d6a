package io.termdex.value;

import org.jspecify.annotations.Nullable;

/**
 * How a record is stored so that it can be written out again. Its values lie in its fields, and
 * mostly in its text too. All the rest is its shape, which hidden columns hold.
 *
 * <pre>
 * record  {"id": 7, "user": {"tags": ["a", ""], "age": null}}
 * keys    0:2:id0:4:user1:4:tags1:3:age
 * marks   {l{[Se]-}}
 * </pre>
 *
 * <p>Keys and marks have separate columns because a table's rows all have the same keys, while
 * their marks differ with each null and with the length of each list. Either may be cut into
 * several values of its column.
 *
 * <p>The marks of {@link #STRING}, {@link #LITERAL} and {@link #CELL} are in upper case if the
 * value is the next one of the record's text.
 */
public final class Shape {
  /** The column of all keys in order, each as: objects above it, colon, bytes, colon, UTF-8. */
  public static final String KEYS = "\0keys";

  /** The column with one mark for each value and bracket. Only a record has it. */
  public static final String MARKS = "\0marks";

  /** The column of the values that no field can hold, in order. */
  public static final String KEPT = "\0kept";

  /** The column that has a value if the record has an {@link #OMITTED} one. */
  public static final String INCOMPLETE = "\0incomplete";

  public static final byte START_OBJECT = '{';
  public static final byte END_OBJECT = '}';
  public static final byte START_LIST = '[';
  public static final byte END_LIST = ']';
  public static final byte NULL = '-';
  public static final byte EMPTY_STRING = 'e';
  public static final byte STRING = 's';

  /** A number or a boolean, which JSON writes without quotation marks. */
  public static final byte LITERAL = 'l';

  /** A value from a format without types, such as CSV. */
  public static final byte CELL = 'c';

  /** Bytes that are no text, in {@link #KEPT} as Base64. */
  public static final byte BINARY = 'b';

  /** Such bytes that were longer than {@link #LONGEST_BINARY}, and are stored nowhere. */
  public static final byte OMITTED = 'x';

  /** Enough for hashes and keys. Pictures and the like would only swell the index. */
  public static final int LONGEST_BINARY = 1024;

  /**
   * A value whose dotted name would be longer goes by its parent's name, because each nested name
   * repeats all the keys above it.
   */
  public static final int LONGEST_NESTED_NAME = 255;

  private static final int LOWER_CASE = 'a' - 'A';

  private Shape() {}

  /** The name of the values under a key. The parent is null for a key of the record itself. */
  public static String nameOf(@Nullable String parent, String key) {
    if (parent == null) {
      return key;
    }
    return parent.length() + 1 + key.length() > LONGEST_NESTED_NAME ? parent : parent + "." + key;
  }

  /** Whether a field can have this name. The values of any other are in {@link #KEPT}. */
  public static boolean isField(String name) {
    return !name.isEmpty() && name.charAt(0) != '\0';
  }

  public static byte inText(byte mark) {
    return (byte) (mark - LOWER_CASE);
  }

  public static boolean isInText(byte mark) {
    return mark >= 'A' && mark <= 'Z';
  }

  /** The mark in lower case, whether or not its value is in the text. */
  public static byte plain(byte mark) {
    return isInText(mark) ? (byte) (mark + LOWER_CASE) : mark;
  }
}
