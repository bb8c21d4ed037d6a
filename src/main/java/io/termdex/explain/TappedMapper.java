package io.termdex.explain;

import io.termdex.mapreduce.InvertedIndexMapper;
import io.termdex.mapreduce.TermKey;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.mapreduce.task.PlanSplit;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;

/** Runs the real mapper, with a {@link Tap} on what it emits. */
@SuppressWarnings("SameNameButDifferent") // The wrapper has a class Context too.
final class TappedMapper extends Mapper<NullWritable, Input, TermKey, BytesWritable> {
  static String nameOf(int split) {
    return "emitted-" + split;
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    var tap = new Tap();
    new InvertedIndexMapper()
        .run(
            new WrappedMapper<NullWritable, Input, TermKey, BytesWritable>().new Context(task) {
              @Override
              public void write(TermKey key, BytesWritable value)
                  throws IOException, InterruptedException {
                tap.copy(key, value);
                super.write(key, value);
              }
            });
    tap.save(task.getConfiguration(), nameOf(((PlanSplit) task.getInputSplit()).number()));
  }
}
