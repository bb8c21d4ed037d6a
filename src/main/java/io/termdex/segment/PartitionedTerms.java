package io.termdex.segment;

import io.termdex.segment.postings.FieldTerms;
import io.termdex.segment.postings.PartitionedTermsEnum;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/** One field's terms across a segment's partitions. Statistics include deleted documents. */
final class PartitionedTerms extends FieldTerms {
  private final Segment segment;
  private final int partitionCount;

  PartitionedTerms(Segment segment, PostingsField field) {
    super(field);
    this.segment = segment;
    this.partitionCount = segment.info().partitionCount();
  }

  @Override
  public TermsEnum iterator() {
    return new PartitionedTermsEnum(partitionCount, number -> partition(number).iterator());
  }

  @Override
  public TermsEnum intersect(CompiledAutomaton automaton, @Nullable BytesRef after) {
    return new PartitionedTermsEnum(
        partitionCount, number -> partition(number).intersect(automaton, after));
  }

  @Override
  public long size() throws IOException {
    long sum = 0;
    for (int number = 0; number < partitionCount; number++) {
      sum += partition(number).size();
    }
    return sum;
  }

  @Override
  public long getSumDocFreq() throws IOException {
    long sum = 0;
    for (int number = 0; number < partitionCount; number++) {
      sum += partition(number).getSumDocFreq();
    }
    return sum;
  }

  @Override
  public long getSumTotalTermFreq() throws IOException {
    if (field == PostingsField.TEXT) {
      // The manifest has this sum, so a search opens no partition for it.
      return segment.info().tokenCount();
    }
    long sum = 0;
    for (int number = 0; number < partitionCount; number++) {
      sum += partition(number).getSumTotalTermFreq();
    }
    return sum;
  }

  /**
   * No single partition knows this count. For ids and sources an upper bound is enough, since they
   * are never scored.
   */
  @Override
  public int getDocCount() throws IOException {
    return field == PostingsField.TEXT
        ? segment.info().documentsWithTokens()
        : (int) Math.min(segment.documentCount(), getSumDocFreq());
  }

  private Terms partition(int number) throws IOException {
    return segment.partition(number).terms(field);
  }
}
