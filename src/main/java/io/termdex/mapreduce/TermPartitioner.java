package io.termdex.mapreduce;

import io.termdex.segment.postings.Partitions;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * Step 4: chooses the reducer for each record, so that all runs of a term reach the same one.
 *
 * <p>Hadoop's default partitioner hashes the whole key. A {@link TermKey} also holds a split and a
 * run number, so that would scatter one term over the reducers. This hashes the term alone. A
 * lookup later computes the same hash, and opens only the file that this reducer wrote.
 *
 * <p>A split's summary has no term. The mapper emits a copy for each reducer, with that reducer's
 * number in the key.
 */
public final class TermPartitioner extends Partitioner<TermKey, BytesWritable> {
  @Override
  public int getPartition(TermKey key, BytesWritable run, int reducerCount) {
    return key.isSummary() ? key.addressee() : Partitions.of(key.term(), reducerCount);
  }
}
