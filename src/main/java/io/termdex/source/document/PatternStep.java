package io.termdex.source.document;

/**
 * One step of a compiled pattern. The steps form a graph, in which a repeated group is a cycle.
 * {@link StepParser} makes them, and {@link BoundedMatcher} follows them.
 */
final class PatternStep {
  static final int UNBOUNDED = Integer.MAX_VALUE;

  enum Action {
    /** Takes from {@link #min} to {@link #max} characters of a set. */
    TAKE,
    /** Tries {@link #first}, and goes on to {@link #next} if that leads to no match. */
    CHOOSE,
    /** Notes the place as a group's start or end, in {@link #slot}. */
    SAVE,
    AT_START,
    AT_END,
    AT_WORD_EDGE,
    MATCH
  }

  final Action action;
  PatternStep next = this;
  PatternStep first = this;
  int slot;

  /** Whether the set has each byte. It has all characters beyond ASCII, or none. */
  boolean[] set = {};

  int min;
  int max;
  boolean isLazy;

  /**
   * Whether what follows cannot start with a character of the set, so giving one back is no use.
   */
  boolean keepsAll;

  PatternStep(Action action) {
    this.action = action;
  }

  PatternStep(Action action, PatternStep next) {
    this.action = action;
    this.next = next;
  }
}
