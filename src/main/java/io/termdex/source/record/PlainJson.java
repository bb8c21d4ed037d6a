package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Bytes;
import io.termdex.value.JsonNumbers;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Parses a line of strict JSON straight from its bytes, which must be valid UTF-8. Jackson would
 * turn each value into characters and back. A line with anything unusual is left to Jackson, which
 * also words the errors.
 */
final class PlainJson {
  /**
   * Each method returns the offset after what it has parsed, or this if the line must be left to
   * Jackson.
   */
  private static final int UNUSUAL = -1;

  private static final int MAX_DEPTH = 32;
  private static final int LONGEST_KEY = 255;
  private static final int LONGEST_NUMBER = 100;
  private static final int REMEMBERED_KEYS = 256;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";
  private static final int UNICODE_ESCAPE_BYTES = 6;
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final RecordBuilder record;

  /** The keys of the line before, by their number in it, since the next mostly has the same. */
  private final byte[][] keyBytes = new byte[REMEMBERED_KEYS][];

  private final String[] keys = new String[REMEMBERED_KEYS];
  private final BytesRefBuilder unescaped = new BytesRefBuilder();
  private final char[] characters = new char[2];
  private final byte[] encoded = new byte[2 * UnicodeUtil.MAX_UTF8_BYTES_PER_CHAR];
  private byte[] line = {};
  private int end;
  private int keyCount;

  PlainJson(RecordBuilder record) {
    this.record = record;
  }

  /** Begins a record with the line's object. Returns false if the line is unusual. */
  boolean parse(byte[] bytes, int from, int to) {
    if (from == to || bytes[from] != '{') {
      return false;
    }
    line = bytes;
    end = to;
    keyCount = 0;
    record.begin();
    int after = members(from + 1, 0);
    return after != UNUSUAL && skipSpaces(after) == to;
  }

  private int members(int from, int depth) {
    int at = skipSpaces(from);
    if (byteAt(at) == '}') {
      return at + 1;
    }
    while (true) {
      at = key(at);
      if (at == UNUSUAL || (at = value(at, depth)) == UNUSUAL) {
        return UNUSUAL;
      }
      at = skipSpaces(at);
      if (byteAt(at) != ',') {
        return byteAt(at) == '}' ? at + 1 : UNUSUAL;
      }
      at = skipSpaces(at + 1);
    }
  }

  private int items(int from, int depth) {
    int at = skipSpaces(from);
    if (byteAt(at) == ']') {
      return at + 1;
    }
    while ((at = value(at, depth)) != UNUSUAL) {
      at = skipSpaces(at);
      if (byteAt(at) != ',') {
        return byteAt(at) == ']' ? at + 1 : UNUSUAL;
      }
      at = skipSpaces(at + 1);
    }
    return UNUSUAL;
  }

  /** Reads a key and its colon. */
  private int key(int quote) {
    if (byteAt(quote) != '"') {
      return UNUSUAL;
    }
    int from = quote + 1;
    int to = Bytes.indexOfJsonEscape(line, from, end);
    int colon = skipSpaces(to + 1);
    if (byteAt(to) != '"' || to - from > LONGEST_KEY || byteAt(colon) != ':') {
      return UNUSUAL;
    }
    int slot = keyCount++ % REMEMBERED_KEYS;
    byte[] known = keyBytes[slot];
    if (known == null || !Arrays.equals(known, 0, known.length, line, from, to)) {
      keyBytes[slot] = Arrays.copyOfRange(line, from, to);
      keys[slot] = new String(keyBytes[slot], UTF_8);
    }
    record.key(keys[slot]);
    return skipSpaces(colon + 1);
  }

  private int value(int at, int depth) {
    return switch (byteAt(at)) {
      case '"' -> string(at + 1);
      case '{', '[' -> depth == MAX_DEPTH ? UNUSUAL : nested(at, depth + 1);
      case 't' -> literal(at, after(TRUE, at));
      case 'f' -> literal(at, after(FALSE, at));
      case 'n' -> {
        record.addNull();
        yield after(NULL, at);
      }
      default -> literal(at, afterNumber(at));
    };
  }

  private int nested(int bracket, int depth) {
    int after;
    if (line[bracket] == '{') {
      record.startObject();
      after = members(bracket + 1, depth);
      record.endObject();
    } else {
      record.startList();
      after = items(bracket + 1, depth);
      record.endList();
    }
    return after;
  }

  private int literal(int from, int to) {
    if (to != UNUSUAL) {
      record.add(Scalar.LITERAL, line, from, to);
    }
    return to;
  }

  private int string(int from) {
    int to = Bytes.indexOfJsonEscape(line, from, end);
    if (byteAt(to) != '"') {
      return escapedString(from, to);
    }
    record.add(Scalar.STRING, line, from, to);
    return to + 1;
  }

  private int escapedString(int start, int firstEscape) {
    unescaped.copyBytes(line, start, firstEscape - start);
    int at = firstEscape;
    while (byteAt(at) != '"') {
      int from = byteAt(at) == '\\' ? unescape(at) : UNUSUAL;
      if (from == UNUSUAL) {
        return UNUSUAL;
      }
      at = Bytes.indexOfJsonEscape(line, from, end);
      unescaped.append(line, from, at - from);
    }
    record.add(Scalar.STRING, unescaped.bytes(), 0, unescaped.length());
    return at + 1;
  }

  private int unescape(int backslash) {
    int simple = ESCAPES.indexOf(byteAt(backslash + 1));
    if (simple >= 0) {
      unescaped.append((byte) ESCAPED.charAt(simple));
      return backslash + 2;
    }
    int first = characterAt(backslash);
    if (first == UNUSUAL || Character.isLowSurrogate((char) first)) {
      return UNUSUAL;
    }
    characters[0] = (char) first;
    int count = 1;
    if (Character.isHighSurrogate(characters[0])) {
      characters[count++] = (char) characterAt(backslash + UNICODE_ESCAPE_BYTES);
      if (!Character.isLowSurrogate(characters[1])) {
        return UNUSUAL;
      }
    }
    unescaped.append(encoded, 0, UnicodeUtil.UTF16toUTF8(characters, 0, count, encoded));
    return backslash + count * UNICODE_ESCAPE_BYTES;
  }

  /** The character of an escape with four hexadecimal digits. */
  private int characterAt(int backslash) {
    if (byteAt(backslash) != '\\' || byteAt(backslash + 1) != 'u') {
      return UNUSUAL;
    }
    int character = 0;
    for (int at = backslash + 2; at < backslash + UNICODE_ESCAPE_BYTES; at++) {
      if (!HexFormat.isHexDigit(byteAt(at))) {
        return UNUSUAL;
      }
      character = character << 4 | HexFormat.fromHexDigit(byteAt(at));
    }
    return character;
  }

  private int afterNumber(int from) {
    int to = JsonNumbers.end(line, from, end);
    return to == JsonNumbers.NONE || to - from > LONGEST_NUMBER ? UNUSUAL : to;
  }

  private int after(byte[] word, int from) {
    int to = from + word.length;
    return to <= end && Arrays.equals(word, 0, word.length, line, from, to) ? to : UNUSUAL;
  }

  private int skipSpaces(int from) {
    int at = from;
    while (at < end && line[at] == ' ') {
      at++;
    }
    return at;
  }

  /** Returns 0 past the end of the line. */
  private int byteAt(int at) {
    return at < end ? line[at] & 0xff : 0;
  }
}
