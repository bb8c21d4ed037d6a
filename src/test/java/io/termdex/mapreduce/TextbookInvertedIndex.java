package io.termdex.mapreduce;

import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The inverted index as it is usually taught, faults included, to compare Termdex with. */
public final class TextbookInvertedIndex {
  private TextbookInvertedIndex() {}

  /** A job that lists each word of a folder's files as {@code word<TAB>file:count;…}. */
  public static Job job(Configuration conf, Path input, Path output) throws IOException {
    Job job = Job.getInstance(conf, "textbook");
    job.setMapperClass(WordAndFile.class);
    job.setCombinerClass(CountAndRekey.class);
    job.setReducerClass(Concatenate.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, output);
    return job;
  }

  /** Emits ({@code word:file}, 1). */
  public static final class WordAndFile extends Mapper<LongWritable, Text, Text, Text> {
    private final Text one = new Text("1");

    @Override
    protected void map(
        LongWritable offset, Text line, Mapper<LongWritable, Text, Text, Text>.Context context)
        throws IOException, InterruptedException {
      String file = ((FileSplit) context.getInputSplit()).getPath().getName();
      for (var words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
        context.write(new Text(words.nextToken() + ":" + file), one);
      }
    }
  }

  /** Turns ({@code word:file}, ones) into ({@code word}, {@code file:count}). */
  public static final class CountAndRekey extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text wordAndFile, Iterable<Text> ones, Context context)
        throws IOException, InterruptedException {
      int count = 0;
      for (Text one : ones) {
        count += Integer.parseInt(one.toString());
      }
      String[] parts = wordAndFile.toString().split(":", 2);
      context.write(new Text(parts[0]), new Text(parts[1] + ":" + count));
    }
  }

  /** Joins a word's postings. */
  public static final class Concatenate extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text word, Iterable<Text> postings, Context context)
        throws IOException, InterruptedException {
      StringBuilder list = new StringBuilder();
      postings.forEach(posting -> list.append(posting).append(';'));
      context.write(word, new Text(list.toString()));
    }
  }
}
