package io.termdex.source.document;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pattern against UTF-8 by backtracking, which on a log's lines is many times as fast as
 * RE2/J. Backtracking can take exponential time, so it has a budget of steps for each byte of the
 * line, and gives up when that is spent. For one thread.
 */
final class BoundedMatcher {
  private static final int STEPS_PER_BYTE = 24;
  private static final int SPARE_STEPS = 256;

  /** Each choice that is still open is a frame of the stack. */
  private static final int DEEPEST = 200;

  private static final boolean[] WORD = new boolean[256];

  static {
    StepParser.addRanges(StepParser.WORD_RANGES, false, WORD);
  }

  enum Outcome {
    FOUND,
    NOT_FOUND,
    GAVE_UP
  }

  private final PatternStep first;
  private final int[] bounds;

  /** The bounds that were set since the match began, each as its slot and its earlier value. */
  private int[] trail = new int[32];

  private int trailLength;
  private byte[] line = {};
  private int from;
  private int to;
  private long stepsLeft;

  private BoundedMatcher(PatternStep first, int groupCount) {
    this.first = first;
    bounds = new int[2 * groupCount + 2];
  }

  /** Returns null if the expression, which must be valid, has syntax that this does not know. */
  static @Nullable BoundedMatcher of(String expression) {
    var parser = new StepParser(expression);
    PatternStep first = parser.parse();
    return first == null ? null : new BoundedMatcher(first, parser.groupCount());
  }

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs G1's write barrier.
  Outcome find(byte[] utf8, int from, int to) {
    if (line != utf8) {
      line = utf8;
    }
    this.from = from;
    this.to = to;
    stepsLeft = SPARE_STEPS + (long) STEPS_PER_BYTE * (to - from);
    Arrays.fill(bounds, -1);
    trailLength = 0;
    int last = first.action == PatternStep.Action.AT_START ? from : to;
    for (int at = from; stepsLeft >= 0; at = afterCharacter(at)) {
      if (tries(first, at, 0)) {
        return Outcome.FOUND;
      }
      if (at >= last) {
        break;
      }
    }
    return stepsLeft < 0 ? Outcome.GAVE_UP : Outcome.NOT_FOUND;
  }

  /** Where a group starts, or -1. Groups count from 1, in the order of their opening brackets. */
  int start(int group) {
    return bounds[2 * group];
  }

  int end(int group) {
    return bounds[2 * group + 1];
  }

  /** Follows the steps, and takes back the bounds that they set if they lead to no match. */
  private boolean tries(PatternStep step, int at, int depth) {
    int mark = trailLength;
    if (depth > DEEPEST) {
      stepsLeft = -1;
    } else if (follows(step, at, depth)) {
      return true;
    }
    for (; trailLength > mark; trailLength -= 2) {
      bounds[trail[trailLength - 2]] = trail[trailLength - 1];
    }
    return false;
  }

  private boolean follows(PatternStep start, int place, int depth) {
    int at = place;
    for (PatternStep step = start; --stepsLeft >= 0; step = step.next) {
      switch (step.action) {
        case TAKE -> {
          int least = take(step.set, at, step.min, step.min);
          if (least < 0) {
            return false;
          }
          if (step.isLazy) {
            return takesFewest(step, least, depth);
          }
          at =
              step.max == PatternStep.UNBOUNDED
                  ? takeAll(step.set, least)
                  : take(step.set, least, 0, step.max - step.min);
          for (; !step.keepsAll && at > least && stepsLeft >= 0; at = beforeCharacter(at, least)) {
            if (tries(step.next, at, depth + 1)) {
              return true;
            }
          }
        }
        case CHOOSE -> {
          if (tries(step.first, at, depth + 1)) {
            return true;
          }
        }
        case SAVE -> save(step.slot, at);
        case MATCH -> {
          return true;
        }
        default -> {
          if (!holds(step.action, at)) {
            return false;
          }
        }
      }
    }
    return false;
  }

  private boolean takesFewest(PatternStep step, int least, int depth) {
    int at = least;
    for (int count = step.min; at >= 0 && stepsLeft >= 0; count++) {
      if (tries(step.next, at, depth + 1)) {
        return true;
      }
      at = count < step.max ? take(step.set, at, 1, 1) : -1;
    }
    return false;
  }

  /** Takes as many characters as it may, and returns their end, or -1 if there are too few. */
  private int take(boolean[] set, int start, int min, int max) {
    int at = start;
    int count = 0;
    for (; count < max && at < to && set[line[at] & 0xff]; count++) {
      at = line[at] >= 0 ? at + 1 : afterCharacter(at);
    }
    stepsLeft -= count;
    return count < min ? -1 : at;
  }

  private int takeAll(boolean[] set, int start) {
    byte[] bytes = line;
    int end = to;
    int at = start;
    while (at < end && set[bytes[at] & 0xff]) {
      at++;
    }
    stepsLeft -= at - start;
    return at;
  }

  private void save(int slot, int at) {
    if (trailLength == trail.length) {
      // A lazy repeat of a group goes round without a frame of the stack, but must not fill the
      // heap.
      stepsLeft = trailLength > DEEPEST * DEEPEST ? -1 : stepsLeft;
      trail = Arrays.copyOf(trail, trailLength + (stepsLeft < 0 ? 0 : trailLength));
    }
    if (stepsLeft >= 0) {
      trail[trailLength++] = slot;
      trail[trailLength++] = bounds[slot];
      bounds[slot] = at;
    }
  }

  private boolean holds(PatternStep.Action check, int at) {
    return switch (check) {
      case AT_START -> at == from;
      case AT_END -> at == to;
      default -> (at > from && WORD[line[at - 1] & 0xff]) != (at < to && WORD[line[at] & 0xff]);
    };
  }

  private int afterCharacter(int start) {
    int at = start + 1;
    while (at < to && isWithinCharacter(line[at])) {
      at++;
    }
    return at;
  }

  private int beforeCharacter(int end, int least) {
    int at = end - 1;
    while (at > least && isWithinCharacter(line[at])) {
      at--;
    }
    return at;
  }

  private static boolean isWithinCharacter(byte value) {
    return (value & 0xc0) == 0x80;
  }
}
