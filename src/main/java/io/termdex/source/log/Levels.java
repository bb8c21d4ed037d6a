package io.termdex.source.log;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Stream;

/** Knows the words for a level, and finds one among the parts that precede a line's message. */
final class Levels {
  private static final int MOST_PARTS = 12;
  private static final int LONGEST_PART = 160;
  private static final String FILLERS = " \t-|:";

  /** Those of Log4j, Python, syslog, Apache and nginx. */
  private static final long[] WORDS =
      keys(
          "trace debug info notice warn warning error fatal panic critical crit alert emerg severe");

  /**
   * Levels of java.util.logging, Postgres and Serilog. They count only in capitals, since words
   * such as config also name loggers.
   */
  private static final long[] IN_CAPITALS =
      keys("config fine finer finest verbose log success err trc dbg inf wrn ftl vrb");

  /** MySQL's. */
  private static final long[] CAPITALIZED = keys("note system");

  private Levels() {}

  /** Whether these letters are a level. */
  static boolean isLevel(byte[] line, int from, int to) {
    if (to - from < 3 || to - from > Long.BYTES) {
      return false;
    }
    long key = key(line, from, to);
    return Arrays.binarySearch(WORDS, key) >= 0
        || (line[to - 1] <= 'Z' && Arrays.binarySearch(IN_CAPITALS, key) >= 0)
        || (line[from] <= 'Z' && Arrays.binarySearch(CAPITALIZED, key) >= 0);
  }

  /**
   * Adds the level that follows a line's time, and returns whether there is one. Threads in
   * brackets and numbers may come first, and so may some words.
   *
   * @param mostWords past these, a word such as ERROR is taken for a part of the message
   */
  static boolean find(byte[] line, int from, int to, int mostWords, LineFields fields) {
    int wordsLeft = mostWords;
    int at = from;
    for (int part = 0; part < MOST_PARTS; part++) {
      while (at < to && FILLERS.indexOf(line[at]) >= 0) {
        at++;
      }
      if (at == to) {
        return false;
      }
      int limit = Math.min(to, at + LONGEST_PART);
      if (line[at] == '[' || line[at] == '(' || line[at] == '<') {
        int end = closingBracket(line, at, limit);
        if (end == limit || findInBrackets(line, at + 1, end, fields)) {
          return end < limit;
        }
        at = end + 1;
        continue;
      }
      if (findBare(line, at, to, fields)) {
        return true;
      }
      boolean isWord = Scan.isLetter(line[at]) || line[at] < 0;
      // Postgres puts user@database before the level, on only some of its lines.
      for (; at < limit && line[at] != ' ' && line[at] != '\t' && line[at] != '|'; at++) {
        isWord &= line[at] != '@';
      }
      // A label such as Postgres's DETAIL: is where the message begins.
      if (isWord
          && (wordsLeft-- == 0
              || (line[at - 1] == ':' && line[at - 2] <= 'Z' && Scan.isLetter(line[at - 2])))) {
        return false;
      }
    }
    return false;
  }

  /**
   * "Error connecting" starts a message. A level is in capitals, or marked off by more than a
   * space.
   */
  private static boolean findBare(byte[] line, int from, int to, LineFields fields) {
    int end = Scan.afterLetters(line, from, to);
    if (Scan.startsWith("level=", line, from, to)) {
      int start = Scan.is('"', line, end + 1, to) ? end + 2 : end + 1;
      return add(line, start, Scan.afterLetters(line, start, to), fields);
    }
    if (end == from || (end < to && " \t|:".indexOf(line[end]) < 0)) {
      return false;
    }
    boolean isMarked =
        line[end - 1] <= 'Z'
            || (end < to && line[end] != ' ')
            || Scan.startsWith(" - ", line, end, to)
            || Scan.startsWith(" |", line, end, to)
            || Scan.startsWith("  ", line, end, to);
    return isMarked && add(line, from, end, fields);
  }

  /** Finds it in {@code [INFO ]}, or in Apache's {@code [core:error]}. */
  private static boolean findInBrackets(byte[] line, int from, int to, LineFields fields) {
    int colon = Scan.find(':', line, from, to);
    int start = Scan.afterSpaces(line, colon < to ? colon + 1 : from, to);
    int end = Scan.afterLetters(line, start, to);
    return Scan.afterSpaces(line, end, to) == to && add(line, start, end, fields);
  }

  private static int closingBracket(byte[] line, int from, int to) {
    byte opening = line[from];
    int closing = opening == '(' ? ')' : opening == '[' ? ']' : '>';
    int depth = 0;
    for (int at = from; at < to; at++) {
      depth += line[at] == opening ? 1 : line[at] == closing ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return to;
  }

  private static boolean add(byte[] line, int from, int to, LineFields fields) {
    boolean isLevel = isLevel(line, from, to);
    if (isLevel) {
      fields.add(LineFields.LEVEL, from, to);
    }
    return isLevel;
  }

  private static long[] keys(String words) {
    return Stream.of(words.split(" "))
        .mapToLong(word -> key(word.getBytes(StandardCharsets.US_ASCII), 0, word.length()))
        .sorted()
        .toArray();
  }

  private static long key(byte[] line, int from, int to) {
    long key = 0;
    for (int at = from; at < to; at++) {
      key = key << 8 | ((line[at] | 0x20) & 0xff);
    }
    return key;
  }
}
