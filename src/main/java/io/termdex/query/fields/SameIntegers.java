package io.termdex.query.fields;

import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Value;
import java.io.IOException;
import org.apache.lucene.util.FixedBitSet;

/**
 * Finds a plain number or an IPv4 address as it is written. Such values are stored only as
 * integers, and comparing those saves printing each value.
 */
record SameIntegers(FieldValue wanted) implements ValueCondition {
  @Override
  public boolean test(Value value) throws IOException {
    return value.major() == wanted.major() && value.minor() == wanted.minor();
  }

  @Override
  public boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
    if (block.hasOneMinor() && block.minor(0) == wanted.minor()) {
      block.markMajors(wanted.major(), wanted.major(), entries);
    }
    return block.hasOneMinor();
  }
}
