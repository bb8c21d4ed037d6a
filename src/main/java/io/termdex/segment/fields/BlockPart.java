package io.termdex.segment.fields;

import java.util.List;

/**
 * The lists of integers that a block stores, in their order. A list whose integers are all equal
 * takes no bits.
 */
enum BlockPart {
  /** Each value's document within the block. Empty if every document has one value. */
  OWNERS,
  /** Each value's entry. Empty if each value is an entry of its own. */
  ORDINALS,
  /** Each entry's {@link Form}, and then its two integers. */
  FORMS,
  MAJORS,
  MINORS,
  /** Where each entry's spelling starts among the split's texts, and its length, or else 0. */
  TEXT_STARTS,
  TEXT_LENGTHS,
  /**
   * The position in its document at which each value starts, or -1 if that is not stored, and how
   * many positions it takes. A phrase in a field is a phrase of the postings within that range.
   */
  FIRST_POSITIONS,
  POSITION_COUNTS;

  static final List<BlockPart> ALL = List.of(values());

  /** Whether it has an integer for each value. The others have one for each entry. */
  boolean isPerValue() {
    return this == OWNERS || this == ORDINALS || this == FIRST_POSITIONS || this == POSITION_COUNTS;
  }
}
