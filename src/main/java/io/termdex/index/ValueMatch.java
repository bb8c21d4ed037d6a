package io.termdex.index;

/** How much of a field's value a delete's condition, such as {@code email:anna}, must match. */
public enum ValueMatch {
  /** All of it, in any letter case. */
  WHOLE,
  /** Any run of its words, as in a search. */
  PART
}
