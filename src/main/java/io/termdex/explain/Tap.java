package io.termdex.explain;

import io.termdex.mapreduce.TermKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;

/** Copies the records that leave one mapper, or reach one reducer, to a file of that task's own. */
final class Tap {
  private static final String FOLDER = "termdex.tap-folder";

  record Copy(TermKey key, BytesWritable value) {}

  private final ByteArrayOutputStream copies = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(copies);

  static void install(Job job, Path folder) {
    job.setMapperClass(TappedMapper.class);
    job.setReducerClass(TappedReducer.class);
    job.getConfiguration().set(FOLDER, folder.toUri().toASCIIString());
  }

  void copy(TermKey key, BytesWritable value) {
    try {
      key.write(out);
      value.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void save(Configuration job, String name) throws IOException {
    Files.write(Path.of(URI.create(job.get(FOLDER))).resolve(name), copies.toByteArray());
  }

  /** The records that were saved under this name, in order. */
  static List<Copy> read(Path folder, String name) throws IOException {
    List<Copy> records = new ArrayList<>();
    var in =
        new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(folder.resolve(name))));
    while (in.available() > 0) {
      var record = new Copy(new TermKey(), new BytesWritable());
      record.key.readFields(in);
      record.value.readFields(in);
      records.add(record);
    }
    return records;
  }
}
