package io.termdex.job.queue;

import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.util.IOSupplier;

/**
 * The Hadoop jobs that may be running on a cluster, where they outlive this process. Each has a
 * marker in storage from before it is submitted until it is known to have ended. A job that no
 * build names any more counts as abandoned and is killed, so code that cancels or fails a build
 * need not report it.
 */
public final class ClusterJobs {
  private static final String FOLDER = "launched";
  private static final Pattern MARKER =
      Pattern.compile("(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})\\.(.+)");

  private final StorageWriter writer;
  private final Predicate<String> isWanted;
  private final Map<String, UUID> indexByName = new ConcurrentHashMap<>();

  ClusterJobs(Storage storage, StorageWriter writer, Predicate<String> isWanted)
      throws IOException {
    this.writer = writer;
    this.isWanted = isWanted;
    for (Storage.Entry entry : storage.list(FOLDER)) {
      Matcher marker = MARKER.matcher(entry.name());
      if (marker.matches()) {
        indexByName.put(marker.group(2), UUID.fromString(marker.group(1)));
      }
    }
  }

  /**
   * Submits a job, and only then starts to track it. If it counted as abandoned before the cluster
   * knew it, the kill would find nothing, and the job would start afterwards.
   */
  public HadoopJob submit(UUID index, String name, IOSupplier<HadoopJob> submitting)
      throws IOException {
    try {
      writer.replace(marker(index, name), out -> {});
      return submitting.get();
    } finally {
      indexByName.put(name, index);
    }
  }

  /** Takes over a job that an older version submitted, which kept no markers. */
  void adopt(UUID index, String name) throws IOException {
    writer.replace(marker(index, name), out -> {});
    indexByName.put(name, index);
  }

  /** Forgets a job that has ended. Harmless for one that ran in this process. */
  public void ended(String name) throws IOException {
    UUID index = indexByName.get(name);
    if (index != null) {
      writer.delete(marker(index, name));
      indexByName.remove(name);
    }
  }

  public List<String> abandoned() {
    return indexByName.keySet().stream().filter(isWanted.negate()).toList();
  }

  boolean mayWriteTo(UUID index) {
    return indexByName.containsValue(index);
  }

  private static String marker(UUID index, String name) {
    return FOLDER + "/" + index + "." + name;
  }
}
