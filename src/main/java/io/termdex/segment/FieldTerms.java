package io.termdex.segment;

import org.apache.lucene.index.Terms;

/** The terms of one of our fields. */
abstract class FieldTerms extends Terms {
  final Field field;

  FieldTerms(Field field) {
    this.field = field;
  }

  @Override
  public final boolean hasFreqs() {
    return field == Field.TEXT;
  }

  @Override
  public final boolean hasPositions() {
    return field == Field.TEXT;
  }

  @Override
  public final boolean hasOffsets() {
    return false;
  }

  @Override
  public final boolean hasPayloads() {
    return false;
  }
}
