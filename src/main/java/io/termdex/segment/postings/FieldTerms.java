package io.termdex.segment.postings;

import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;

/** The terms of one of our fields. */
public abstract class FieldTerms extends Terms {
  public final PostingsField field;

  public FieldTerms(PostingsField field) {
    this.field = field;
  }

  @Override
  public final boolean hasFreqs() {
    return field.hasPositions();
  }

  @Override
  public final boolean hasPositions() {
    return field.hasPositions();
  }

  @Override
  public final boolean hasOffsets() {
    return false;
  }

  @Override
  public final boolean hasPayloads() {
    return field == PostingsField.TEXT;
  }

  /** A field with no terms. */
  public static class Empty extends FieldTerms {
    public Empty(PostingsField field) {
      super(field);
    }

    @Override
    public TermsEnum iterator() {
      return TermsEnum.EMPTY;
    }

    @Override
    public long size() {
      return 0;
    }

    @Override
    public long getSumTotalTermFreq() {
      return 0;
    }

    @Override
    public long getSumDocFreq() {
      return 0;
    }

    @Override
    public int getDocCount() {
      return 0;
    }
  }
}
