package io.termdex.source.fs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two paths with globs could ever mean the same file, whatever files there are now.
 * {@code app-*} and {@code *.log} could, and {@code *.log} and {@code *.json} could not.
 *
 * <p>Each path becomes an automaton with one state for each of its characters, and the two are run
 * side by side. Braces are not expanded, so the work is at most the product of the two lengths.
 */
public final class GlobOverlap {
  /** The brackets of an IPv6 host are no glob, so this part is compared as text. */
  private static final Pattern FILE_SYSTEM = Pattern.compile("[^/]*(//[^/]*)?");

  private static final Characters ANY = new Characters(List.of(), true, true);

  private record Range(int first, int last) {}

  /** What one character of a name may be. No wildcard matches a slash. */
  private record Characters(List<Range> ranges, boolean isNegated, boolean isWildcard) {
    static Characters only(int character) {
      return new Characters(List.of(new Range(character, character)), false, false);
    }

    boolean has(int character) {
      return !(isWildcard && character == '/')
          && isNegated
              != ranges.stream().anyMatch(r -> r.first <= character && character <= r.last);
    }

    /** The lowest character that two sets share lies at an edge of one of them. */
    boolean meets(Characters other) {
      return IntStream.concat(edges(), other.edges()).anyMatch(c -> has(c) && other.has(c));
    }

    private IntStream edges() {
      return IntStream.concat(
          IntStream.of(1, '/' + 1),
          ranges.stream().flatMapToInt(range -> IntStream.of(range.first, range.last + 1)));
    }
  }

  /**
   * One place in a path.
   *
   * @param takes the characters that lead on to the state {@code next}, if any do
   * @param jumps the states that follow without a character, such as the choices in braces
   */
  private record State(@Nullable Characters takes, int next, List<Integer> jumps) {}

  private GlobOverlap() {}

  /** Takes two {@link PathLister#qualify qualified} paths. A folder means all that is below it. */
  public static boolean isPossible(String one, String other) {
    String fileSystem = fileSystemOf(one);
    return fileSystem.equals(fileSystemOf(other))
        && canEitherEnd(
            statesOf(one.substring(fileSystem.length())),
            statesOf(other.substring(fileSystem.length())));
  }

  private static String fileSystemOf(String path) {
    Matcher start = FILE_SYSTEM.matcher(path);
    return start.lookingAt() ? start.group() : "";
  }

  /** Whether some text takes one automaton to its end while the other still accepts it. */
  private static boolean canEitherEnd(State[] one, State[] other) {
    int width = other.length + 1;
    var reached = new BitSet();
    var visited = new BitSet();
    reached.set(0);
    for (int pair = 0; pair >= 0; pair = reached.nextSetBit(0)) {
      reached.clear(pair);
      visited.set(pair);
      int inOne = pair / width;
      int inOther = pair % width;
      if (inOne == one.length || inOther == other.length) {
        return true;
      }
      State first = one[inOne];
      State second = other[inOther];
      List<Integer> following = new ArrayList<>();
      first.jumps.forEach(jump -> following.add(jump * width + inOther));
      second.jumps.forEach(jump -> following.add(inOne * width + jump));
      if (first.takes != null && second.takes != null && first.takes.meets(second.takes)) {
        following.add(first.next * width + second.next);
      }
      following.stream().filter(next -> !visited.get(next)).forEach(reached::set);
    }
    return false;
  }

  /** A bracket or a brace that is never closed stands for itself. */
  private static State[] statesOf(String path) {
    int[] text = (path.endsWith("/") ? path : path + "/").codePoints().toArray();
    State[] states = new State[text.length];
    // For each open brace, its own place and those of its commas.
    Deque<List<Integer>> braces = new ArrayDeque<>();
    for (int at = 0; at < text.length; ) {
      State state = stateAt(text, at);
      states[at] = state;
      if (text[at] == '{') {
        braces.push(new ArrayList<>(List.of(at)));
      } else if (text[at] == ',' && !braces.isEmpty()) {
        braces.element().add(at);
      } else if (text[at] == '}' && !braces.isEmpty()) {
        List<Integer> marks = braces.pop();
        states[at] = new State(null, 0, List.of(at + 1));
        for (int mark : marks) {
          states[mark] = states[at];
        }
        states[marks.get(0)] = new State(null, 0, marks.stream().map(mark -> mark + 1).toList());
      }
      at = Math.max(at + 1, state.next);
    }
    return states;
  }

  private static State stateAt(int[] text, int at) {
    if (text[at] == '*') {
      return new State(ANY, at, List.of(at + 1));
    }
    if (text[at] == '?') {
      return new State(ANY, at + 1, List.of());
    }
    State brackets = text[at] == '[' ? inBrackets(text, at + 1) : null;
    int literal = text[at] == '\\' ? at + 1 : at;
    return brackets != null
        ? brackets
        : new State(Characters.only(text[literal]), literal + 1, List.of());
  }

  /** Reads {@code a-z0]} or {@code !a-z]}. Returns null if the name ends before the bracket. */
  private static @Nullable State inBrackets(int[] text, int from) {
    boolean isNegated = text[from] == '!' || text[from] == '^';
    List<Range> ranges = new ArrayList<>();
    for (int at = isNegated ? from + 1 : from; text[at] != '/'; at++) {
      if (text[at] == ']' && !ranges.isEmpty()) {
        return new State(new Characters(ranges, isNegated, true), at + 1, List.of());
      }
      at += text[at] == '\\' && text[at + 1] != '/' ? 1 : 0;
      int first = text[at];
      at += text[at + 1] == '-' && text[at + 2] != ']' && text[at + 2] != '/' ? 2 : 0;
      ranges.add(new Range(first, text[at]));
    }
    return null;
  }
}
