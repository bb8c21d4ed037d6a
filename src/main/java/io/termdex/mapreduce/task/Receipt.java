package io.termdex.mapreduce.task;

import io.termdex.storage.Storage;
import io.termdex.storage.checksum.PagedFile;
import io.termdex.storage.checksum.PagedOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/**
 * What one attempt at a task wrote, stored once the attempt has succeeded. It is not JSON, since a
 * reducer on YARN would load the whole library for it.
 *
 * @param files the segment's files, with their lengths
 * @param reports the files in the folder of reports
 */
public record Receipt(Map<String, Long> files, Set<String> reports) {
  static final String EXTENSION = ".receipt";

  public static boolean isReceipt(Storage.Entry report) {
    return report.name().endsWith(EXTENSION);
  }

  public static Receipt read(Storage storage, String path, long length) throws IOException {
    try (PagedFile file = PagedFile.open(storage, path, length)) {
      IndexInput in = file.content();
      Map<String, Long> files = new TreeMap<>();
      for (int left = in.readVInt(); left > 0; left--) {
        files.put(in.readString(), in.readVLong());
      }
      return new Receipt(files, in.readSetOfStrings());
    }
  }

  void write(Storage storage, String path) throws IOException {
    try (IndexOutput out = new PagedOutput(storage, path)) {
      out.writeVInt(files.size());
      for (Map.Entry<String, Long> file : files.entrySet()) {
        out.writeString(file.getKey());
        out.writeVLong(file.getValue());
      }
      out.writeSetOfStrings(reports);
    }
  }
}
