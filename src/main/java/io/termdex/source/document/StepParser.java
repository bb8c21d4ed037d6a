package io.termdex.source.document;

import io.termdex.source.document.PatternStep.Action;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the part of RE2's syntax that patterns for logs are written in. It takes no flags, no
 * Unicode classes and no repeats of what may be empty. RE2/J has already accepted the expression.
 */
final class StepParser {
  private static final int MOST_STEPS = 4000;
  private static final String DIGITS = "09";
  static final String WORD_RANGES = "09AZaz__";
  private static final String SPACES = "\t\n\f\r  ";

  /**
   * A parsed part of the expression.
   *
   * @param before makes its steps, in front of those that follow it
   * @param set not null if it is one character of a set
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Fragment(
      UnaryOperator<PatternStep> before, boolean mayBeEmpty, boolean @Nullable [] set) {}

  private static final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final String expression;
  private int at;
  private int groupCount;
  private int stepCount;

  StepParser(String expression) {
    this.expression = expression;
  }

  /** Returns the first step, or null if the expression has syntax that is left to RE2/J. */
  @Nullable PatternStep parse() {
    try {
      return alternatives().before.apply(new PatternStep(Action.MATCH));
    } catch (Unsupported e) {
      return null;
    }
  }

  /** How many groups capture, named or not. */
  int groupCount() {
    return groupCount;
  }

  private Fragment alternatives() {
    Fragment first = sequence();
    if (!skip("|")) {
      return first;
    }
    Fragment rest = alternatives();
    return new Fragment(
        next -> choice(first.before.apply(next), rest.before.apply(next)),
        first.mayBeEmpty || rest.mayBeEmpty,
        null);
  }

  private Fragment sequence() {
    List<Fragment> parts = new ArrayList<>();
    while (at < expression.length() && "|)".indexOf(expression.charAt(at)) < 0) {
      parts.add(repeated(atom()));
    }
    return new Fragment(
        next -> {
          PatternStep step = next;
          for (int index = parts.size() - 1; index >= 0; index--) {
            step = parts.get(index).before.apply(step);
          }
          return step;
        },
        parts.stream().allMatch(Fragment::mayBeEmpty),
        null);
  }

  private Fragment repeated(Fragment part) {
    if (skip("*")) {
      return repeated(part, 0, PatternStep.UNBOUNDED);
    }
    if (skip("+")) {
      return repeated(part, 1, PatternStep.UNBOUNDED);
    }
    if (skip("?")) {
      return repeated(part, 0, 1);
    }
    if (!skip("{")) {
      return part;
    }
    int min = number();
    int max = !skip(",") ? min : expression.startsWith("}", at) ? PatternStep.UNBOUNDED : number();
    require(skip("}"));
    return repeated(part, min, max);
  }

  private Fragment repeated(Fragment part, int min, int max) {
    boolean isLazy = skip("?");
    boolean[] set = part.set;
    if (set != null) {
      return new Fragment(next -> take(set, min, max, isLazy, next), min == 0, null);
    }
    require(!part.mayBeEmpty || max == 1);
    return new Fragment(
        next -> repeat(part, min, max, isLazy, next), min == 0 || part.mayBeEmpty, null);
  }

  private PatternStep repeat(Fragment part, int min, int max, boolean isLazy, PatternStep next) {
    PatternStep step = next;
    if (max == PatternStep.UNBOUNDED) {
      step = choice(next, next);
      if (isLazy) {
        step.next = part.before.apply(step);
      } else {
        step.first = part.before.apply(step);
      }
    } else {
      for (int copy = min; copy < max; copy++) {
        PatternStep again = part.before.apply(step);
        step = isLazy ? choice(next, again) : choice(again, next);
      }
    }
    for (int copy = 0; copy < min; copy++) {
      step = part.before.apply(step);
    }
    return step;
  }

  private Fragment atom() {
    if (skip("(")) {
      return group();
    }
    Action check =
        skip("^")
            ? Action.AT_START
            : skip("$") ? Action.AT_END : skip("\\b") ? Action.AT_WORD_EDGE : null;
    if (check != null) {
      return new Fragment(next -> step(check, next), true, null);
    }
    boolean[] set = new boolean[256];
    if (skip(".")) {
      addRanges("\n\n", true, set);
    } else if (skip("[")) {
      addClass(set);
    } else if (!addNamedClass(set)) {
      require("*+?{".indexOf(expression.charAt(at)) < 0);
      set[character()] = true;
    }
    return new Fragment(next -> take(set, 1, 1, false, next), false, set);
  }

  private Fragment group() {
    boolean captures = !skip("?:");
    if (captures && (skip("?<") || skip("?P<"))) {
      at = expression.indexOf('>', at) + 1;
    }
    int number = captures ? ++groupCount : 0;
    Fragment inner = alternatives();
    require(skip(")"));
    return captures
        ? new Fragment(
            next -> save(2 * number, inner.before.apply(save(2 * number + 1, next))),
            inner.mayBeEmpty,
            null)
        : inner;
  }

  private void addClass(boolean[] set) {
    boolean isNegated = skip("^");
    do {
      require(!expression.startsWith("[:", at));
      if (!addNamedClass(set)) {
        int low = character();
        int high = !expression.startsWith("-]", at) && skip("-") ? character() : low;
        Arrays.fill(set, low, high + 1, true);
      }
    } while (!skip("]"));
    for (int value = 0; value < set.length; value++) {
      set[value] ^= isNegated;
    }
  }

  private boolean addNamedClass(boolean[] set) {
    int kind = expression.startsWith("\\", at) ? "dwsDWS".indexOf(expression.charAt(at + 1)) : -1;
    if (kind >= 0) {
      addRanges(List.of(DIGITS, WORD_RANGES, SPACES).get(kind % 3), kind >= 3, set);
      at += 2;
    }
    return kind >= 0;
  }

  /** Adds the bytes within these pairs of bounds, or all the others. */
  static void addRanges(String bounds, boolean isNegated, boolean[] set) {
    for (int value = 0; value < set.length; value++) {
      boolean isWithin = false;
      for (int pair = 0; pair < bounds.length(); pair += 2) {
        isWithin |= value >= bounds.charAt(pair) && value <= bounds.charAt(pair + 1);
      }
      set[value] |= isWithin != isNegated;
    }
  }

  private int character() {
    if (skip("\\t")) {
      return '\t';
    }
    boolean isEscaped = skip("\\");
    char character = expression.charAt(at++);
    require(character < 0x80 && !(isEscaped && Character.isLetterOrDigit(character)));
    return character;
  }

  private int number() {
    int from = at;
    while (at < expression.length()
        && expression.charAt(at) >= '0'
        && expression.charAt(at) <= '9') {
      at++;
    }
    // RE2 takes a count with a leading zero for plain text.
    require(at > from && at - from <= 4 && (at == from + 1 || expression.charAt(from) != '0'));
    return Integer.parseInt(expression, from, at, 10);
  }

  private PatternStep take(boolean[] set, int min, int max, boolean isLazy, PatternStep next) {
    PatternStep step = step(Action.TAKE, next);
    step.set = set;
    step.min = min;
    step.max = max;
    step.isLazy = isLazy && min < max;
    step.keepsAll = min == max || (!isLazy && needsNoneOf(set, next));
    return step;
  }

  private static boolean needsNoneOf(boolean[] set, PatternStep next) {
    return switch (next.action) {
      case SAVE -> needsNoneOf(set, next.next);
      case MATCH, AT_END -> true;
      case TAKE ->
          next.min > 0
              && IntStream.range(0, set.length).noneMatch(value -> set[value] && next.set[value]);
      default -> false;
    };
  }

  private PatternStep choice(PatternStep first, PatternStep otherwise) {
    PatternStep step = step(Action.CHOOSE, otherwise);
    step.first = first;
    return step;
  }

  private PatternStep save(int slot, PatternStep next) {
    PatternStep step = step(Action.SAVE, next);
    step.slot = slot;
    return step;
  }

  private PatternStep step(Action action, PatternStep next) {
    require(++stepCount <= MOST_STEPS);
    return new PatternStep(action, next);
  }

  private boolean skip(String text) {
    boolean isNext = expression.startsWith(text, at);
    at += isNext ? text.length() : 0;
    return isNext;
  }

  private static void require(boolean isSupported) {
    if (!isSupported) {
      throw new Unsupported();
    }
  }
}
