package io.termdex.mapreduce.launch.yarn;

import io.termdex.mapreduce.launch.shuffle.MergedStretches;
import io.termdex.mapreduce.launch.shuffle.StretchCollector;
import io.termdex.mapreduce.launch.shuffle.StretchFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A mapper's output on YARN. Merges each reducer's stretches into the file that Hadoop's own
 * shuffle serves, where Hadoop's sort buffer would sort them all over again.
 */
final class MergingCollector extends StretchCollector {
  private static final int BATCH_BYTES = 64 * 1024;

  @Override
  protected long handOver(List<StretchFile> files, Path output, Context task) throws IOException {
    JobConf job = task.getJobConf();
    var index = new SpillRecord(files.size());
    try (var out =
        new FSDataOutputStream(new BufferedOutputStream(Files.newOutputStream(output)), null)) {
      for (int reducer = 0; reducer < files.size(); reducer++) {
        long start = out.getPos();
        var part = new IFile.Writer<>(job, out, null, null, codec(job), null);
        copy(files.get(reducer), part, MergedStretches.atOnce(job), task.getReporter());
        part.close();
        index.putIndex(
            new IndexRecord(start, part.getRawLength(), part.getCompressedLength()), reducer);
      }
    }
    Path indexFile = output.resolveSibling(output.getFileName() + ".index");
    index.writeToFile(new org.apache.hadoop.fs.Path(indexFile.toUri()), job);
    // The NodeManager, which serves them, may be another user of the same group.
    for (Path file : List.of(output, indexFile)) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    }
    return Files.size(output);
  }

  /** Hands Hadoop's writer whole batches, since it would checksum each record in four pieces. */
  private static void copy(StretchFile file, IFile.Writer<?, ?> part, int atOnce, Progressable task)
      throws IOException {
    var batch = new DataOutputBuffer(2 * BATCH_BYTES);
    try (var records = MergedStretches.of(List.of(file), atOnce, task)) {
      while (records.next()) {
        DataInputBuffer key = records.getKey();
        DataInputBuffer value = records.getValue();
        int keyLength = key.getLength() - key.getPosition();
        int valueLength = value.getLength() - value.getPosition();
        WritableUtils.writeVInt(batch, keyLength);
        WritableUtils.writeVInt(batch, valueLength);
        // The value follows its key.
        batch.write(key.getData(), key.getPosition(), keyLength + valueLength);
        if (batch.getLength() >= BATCH_BYTES) {
          append(batch, part);
          task.progress();
        }
      }
    }
    append(batch, part);
  }

  private static void append(DataOutputBuffer batch, IFile.Writer<?, ?> part) throws IOException {
    batch.writeTo(part.getOutputStream());
    part.updateCountersForExternalAppend(batch.getLength());
    batch.reset();
  }

  private static @Nullable CompressionCodec codec(JobConf job) {
    return job.getCompressMapOutput()
        ? ReflectionUtils.newInstance(job.getMapOutputCompressorClass(DefaultCodec.class), job)
        : null;
  }
}
