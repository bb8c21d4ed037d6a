package io.termdex.query.bind;

import io.termdex.query.fields.ValueCondition;

/** How much of a field's value a word such as {@code email:anna} has to match. */
public enum ValueExtent {
  /** Any run of the value's tokens, as in a search. */
  PART,
  /** All of the value, in any letter case. */
  WHOLE,
  /**
   * Both at once. A delete compares this with {@link #PART}, to find documents that match by only a
   * part of a value.
   */
  PART_AND_WHOLE;

  ValueCondition choose(ValueCondition inPart, ValueCondition inWhole) {
    return switch (this) {
      case PART -> inPart;
      case WHOLE -> inWhole;
      case PART_AND_WHOLE -> value -> inWhole.test(value) && inPart.test(value);
    };
  }
}
