package io.termdex.explain;

import io.termdex.mapreduce.InvertedIndexReducer;
import io.termdex.mapreduce.TermKey;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/** Runs the real reducer, with a {@link Tap} on what it receives. */
@SuppressWarnings("SameNameButDifferent") // The wrapper has a class Context too.
final class TappedReducer extends Reducer<TermKey, BytesWritable, NullWritable, NullWritable> {
  static String nameOf(int partition) {
    return "received-" + partition;
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    var tap = new Tap();
    new InvertedIndexReducer()
        .run(
            new WrappedReducer<TermKey, BytesWritable, NullWritable, NullWritable>()
            .new Context(task) {
              @Override
              public Iterable<BytesWritable> getValues() throws IOException, InterruptedException {
                TermKey key = getCurrentKey();
                Iterable<BytesWritable> values = super.getValues();
                return () -> tapped(key, values.iterator(), tap);
              }
            });
    tap.save(task.getConfiguration(), nameOf(task.getTaskAttemptID().getTaskID().getId()));
  }

  /** Hadoop changes the key as the values are read, so it is always the current value's. */
  private static Iterator<BytesWritable> tapped(
      TermKey key, Iterator<BytesWritable> values, Tap tap) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return values.hasNext();
      }

      @Override
      public BytesWritable next() {
        BytesWritable value = values.next();
        tap.copy(key, value);
        return value;
      }
    };
  }
}
