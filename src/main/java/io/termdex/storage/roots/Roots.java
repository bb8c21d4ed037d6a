package io.termdex.storage.roots;

import io.termdex.storage.Storage;
import io.termdex.storage.hdfs.HdfsStorage;
import io.termdex.storage.local.LocalStorage;
import io.termdex.storage.remote.BlockCache;
import io.termdex.storage.remote.FileSystems;
import io.termdex.storage.remote.HadoopStorage;
import io.termdex.storage.s3.S3Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;

/** Opens the storage at a URI. Opening touches no file. */
public final class Roots {
  private Roots() {}

  /**
   * Opens it for the service.
   *
   * @throws IllegalArgumentException if Termdex cannot store there
   */
  public static Storage open(URI root, Configuration configuration, BlockCache cache)
      throws IOException {
    if ("file".equalsIgnoreCase(root.getScheme())) {
      return new LocalStorage(Path.of(root));
    }
    if ("hdfs".equals(root.getScheme())) {
      return HdfsStorage.at(root, configuration, cache);
    }
    if (FileSystems.isS3(root)) {
      return new S3Storage(root, configuration, cache);
    }
    throw new IllegalArgumentException(
        "Termdex cannot store under "
            + root
            + ". Use a local folder, or an hdfs:// or s3a:// URI.");
  }

  /**
   * Opens it for a task. On YARN that reaches S3 through Hadoop's general interface, since a node
   * may have any version of the AWS SDK.
   */
  public static Storage open(URI root, Configuration job) throws IOException {
    return FileSystems.isS3(root)
            && MRConfig.YARN_FRAMEWORK_NAME.equals(job.getTrimmed(MRConfig.FRAMEWORK_NAME))
        ? new HadoopStorage(
            FileSystems.of(root, job), new org.apache.hadoop.fs.Path(root), BlockCache.forTask())
        : open(root, job, BlockCache.forTask());
  }
}
