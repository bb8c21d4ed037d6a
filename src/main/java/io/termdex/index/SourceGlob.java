package io.termdex.index;

import io.termdex.RefusedException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;

/**
 * One of Hadoop's globs, which selects a source if it matches its whole name or a whole folder
 * above it. As in a path, a wildcard stays within one name.
 */
final class SourceGlob {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{\\\\]");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{ASCII})");
  private static final Pattern HIDDEN_ESCAPE = Pattern.compile("\0([0-9a-f]{4})");

  /** The start of a URI such as {@code hdfs://[::1]}, whose brackets are not a wildcard. */
  private static final Pattern IPV6_HOST = Pattern.compile("[a-z0-9]+://\\[[0-9a-fA-F:.]+]");

  private static final int MAX_ALTERNATIVES = 1000;

  /** A pair of braces that is being read. */
  private static final class Braces {
    int choices = 1;
    boolean holdsSlash;
  }

  private final String start;

  /** Where in a source the names that {@link #alternatives} test begin. */
  private final int namesOffset;

  private final List<List<Predicate<String>>> alternatives;

  /** Refuses a glob that is malformed. */
  SourceGlob(String glob) {
    start = glob.substring(0, indexOf(SPECIAL, glob));
    namesOffset = start.lastIndexOf('/') + 1;
    alternatives =
        expandBraces(glob, namesOffset).stream()
            .map(alternative -> testsOfNames(alternative, glob))
            .toList();
  }

  static boolean hasWildcard(String text) {
    return indexOf(WILDCARD, text) < text.length();
  }

  /** See {@link Sources#mayStartWith}. */
  static boolean mayStartWith(String source, String text) {
    if (source.startsWith(text) || indexOf(SPECIAL, text) == text.length()) {
      return source.startsWith(text);
    }
    if (countAlternatives(text) > MAX_ALTERNATIVES) {
      return true;
    }
    List<String> alternatives;
    try {
      alternatives = expandBraces(text, 0);
    } catch (RefusedException malformed) {
      alternatives = List.of(text);
    }
    String[] names = source.split("/", -1);
    return alternatives.stream().anyMatch(typed -> mayStartWith(names, typed.split("/", -1)));
  }

  /** A generous estimate, since a glob's compiled form is far larger than its text. */
  static long heapBytes(String glob) {
    return 256 + glob.length() * (4 + 200 * countAlternatives(glob));
  }

  /** What each source that it selects starts with. */
  String start() {
    return start;
  }

  boolean selects(String source) {
    if (!source.startsWith(start)) {
      return false;
    }
    String[] names = source.substring(namesOffset).split("/", -1);
    return alternatives.stream()
        .anyMatch(
            tests ->
                tests.size() <= names.length
                    && IntStream.range(0, tests.size())
                        .allMatch(depth -> tests.get(depth).test(names[depth])));
  }

  private static boolean mayStartWith(String[] names, String[] typed) {
    for (int depth = 0; depth < typed.length; depth++) {
      if (depth == names.length) {
        return false;
      }
      boolean isLast = depth == typed.length - 1;
      String name = names[depth];
      boolean asTyped = isLast ? name.startsWith(typed[depth]) : name.equals(typed[depth]);
      if (!asTyped && !matchesIfValid(typed[depth] + (isLast ? "*" : ""), name)) {
        return false;
      }
    }
    return true;
  }

  private static boolean matchesIfValid(String pattern, String name) {
    try {
      return testOfName(pattern, pattern).test(name);
    } catch (RefusedException malformed) {
      return false; // It can only have been meant as typed.
    }
  }

  /** A closing slash asks for a folder, so any name must follow it. */
  private static List<Predicate<String>> testsOfNames(String alternative, String glob) {
    boolean isFolder = alternative.isEmpty() ? glob.endsWith("/") : alternative.endsWith("/");
    return Arrays.stream((isFolder ? alternative + "*" : alternative).split("/", -1))
        .map(pattern -> testOfName(pattern, glob))
        .toList();
  }

  private static Predicate<String> testOfName(String pattern, String glob) {
    try {
      return new GlobPattern(pattern)::matches;
    } catch (RuntimeException e) { // Its type differs between shaded and unshaded Hadoop.
      throw malformed(glob);
    }
  }

  /** Names are matched one by one, so braces that hold a slash become separate patterns. */
  private static List<String> expandBraces(String glob, int from) {
    long count = countAlternatives(glob);
    if (count > MAX_ALTERNATIVES) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "The braces that hold a slash in a sourceGlob may make %d patterns. Split it up."
              .formatted(MAX_ALTERNATIVES));
    }
    try {
      // Hadoop's expander drops the backslash of an escape, so it does not get to see any.
      String hidden =
          ESCAPE
              .matcher(glob.substring(from))
              .replaceAll(escape -> "\0%04x".formatted((int) escape.group(1).charAt(0)));
      return GlobExpander.expand(hidden).stream().map(SourceGlob::restoreEscapes).toList();
    } catch (IOException e) {
      throw malformed(glob);
    }
  }

  private static String restoreEscapes(String pattern) {
    return HIDDEN_ESCAPE
        .matcher(pattern)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement("\\" + (char) Integer.parseInt(escape.group(1), 16)));
  }

  private static long countAlternatives(String glob) {
    long count = 1;
    Deque<Braces> open = new ArrayDeque<>();
    for (int at = 0; at < glob.length() && count <= MAX_ALTERNATIVES; at++) {
      char character = glob.charAt(at);
      if (character == '\\') {
        at++;
      } else if (character == '{') {
        open.push(new Braces());
      } else if (character == '/') {
        open.forEach(braces -> braces.holdsSlash = true);
      } else if (character == ',' && !open.isEmpty()) {
        open.element().choices++;
      } else if (character == '}' && !open.isEmpty()) {
        Braces closed = open.pop();
        count *= closed.holdsSlash ? closed.choices : 1;
      }
    }
    return count;
  }

  /** The place of the first such character, or else the text's length. */
  private static int indexOf(Pattern characters, String text) {
    Matcher host = IPV6_HOST.matcher(text);
    Matcher found = characters.matcher(text);
    return found.find(host.lookingAt() ? host.end() : 0) ? found.start() : text.length();
  }

  private static RefusedException malformed(String glob) {
    return RefusedException.invalid(
        "invalid_parameter",
        "sourceGlob=%s is not a valid glob. Close each [ and {, or write \\[ and \\{ for the characters themselves."
            .formatted(glob));
  }
}
