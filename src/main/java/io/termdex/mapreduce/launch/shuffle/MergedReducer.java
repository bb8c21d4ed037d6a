package io.termdex.mapreduce.launch.shuffle;

import io.termdex.mapreduce.TermKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/**
 * Makes a reducer's context that takes its records straight from the merge. It behaves as Hadoop's
 * own, which takes a dozen locks for each record and so costs more than the merge does.
 */
@SuppressWarnings("SameNameButDifferent") // Reducer and its wrapper each have a class Context.
final class MergedReducer<K, V> extends WrappedReducer<TermKey, BytesWritable, K, V> {
  final class MergedContext extends Context implements Iterator<BytesWritable> {
    private final Tournament records;
    private final RawComparator<?> grouping;
    private final Counter groupCount;
    private final Counter recordCount;
    private final TermKey key = new TermKey();
    private final BytesWritable value = new BytesWritable();
    private boolean isValueUnread;
    private boolean isNextInGroup;

    /** The merge must stand at its first record, where Hadoop's own context leaves it. */
    MergedContext(ReduceContext<TermKey, BytesWritable, K, V> task, Tournament records) {
      super(task);
      this.records = records;
      grouping = task.getGroupingComparator();
      groupCount = task.getCounter(TaskCounter.REDUCE_INPUT_GROUPS);
      recordCount = task.getCounter(TaskCounter.REDUCE_INPUT_RECORDS);
    }

    @Override
    public boolean nextKey() throws IOException {
      while (isNextInGroup) {
        nextKeyValue();
      }
      boolean found = nextKeyValue();
      groupCount.increment(found ? 1 : 0);
      return found;
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      if (!records.hasCurrent()) {
        return false;
      }
      StretchReader from = records.current();
      int valueAt = from.valueAt() + Integer.BYTES;
      key.copyFrom(from.block, from.keyAt);
      value.set(from.block, valueAt, from.recordEnd - valueAt);
      recordCount.increment(1);
      isValueUnread = true;
      isNextInGroup = records.next() && isInGroup(records.current());
      return true;
    }

    @Override
    public TermKey getCurrentKey() {
      return key;
    }

    @Override
    public BytesWritable getCurrentValue() {
      return value;
    }

    @Override
    public Iterable<BytesWritable> getValues() {
      return () -> this;
    }

    @Override
    public boolean hasNext() {
      return isValueUnread || isNextInGroup;
    }

    @Override
    public BytesWritable next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      try {
        if (!isValueUnread) {
          nextKeyValue();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      isValueUnread = false;
      return value;
    }

    private boolean isInGroup(StretchReader next) {
      byte[] own = key.serialized();
      int nextLength = TermKey.length(next.block, next.keyAt);
      return grouping.compare(own, 0, TermKey.length(own, 0), next.block, next.keyAt, nextLength)
          == 0;
    }
  }
}
