package io.termdex.mapreduce.task;

import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Json;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;

/**
 * Tells a Hadoop job where its plan is stored. The plan itself stays out of the job's
 * configuration, because Hadoop would expand {@code ${…}} in a file's name there.
 */
public final class StoredPlan {
  private static final String STORAGE_ROOT = "termdex.storage-root";
  private static final String PATH = "termdex.plan";

  private StoredPlan() {}

  public static void setLocation(Configuration job, Storage storage, String path) {
    job.set(STORAGE_ROOT, storage.uri("").toASCIIString());
    job.set(PATH, path);
  }

  public static Storage storage(Configuration job) throws IOException {
    return Roots.open(URI.create(job.get(STORAGE_ROOT)), job);
  }

  public static <T extends SegmentPlan> T read(Configuration job, Class<T> type)
      throws IOException {
    return Json.read(storage(job), job.get(PATH), type);
  }
}
