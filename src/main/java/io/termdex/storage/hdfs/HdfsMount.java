package io.termdex.storage.hdfs;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.NotInMountpointException;
import org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * Where a folder really is. A cluster may put a mount table behind hdfs:// URIs, and that offers
 * neither the atomic rename nor the synced blocks that storage relies on.
 */
record HdfsMount(DistributedFileSystem hdfs, Path path) {
  static HdfsMount of(FileSystem named, Path folder, Configuration configuration)
      throws IOException {
    if (!(named instanceof ViewFileSystemOverloadScheme table)) {
      return on(named, folder);
    }
    String below = folder.toUri().getPath().replaceFirst("/?$", "/");
    if (Arrays.stream(table.getMountPoints())
        .anyMatch(mount -> mount.getMountedOnPath().toUri().getPath().startsWith(below))) {
      throw notInOneMount(folder);
    }
    try {
      var target = table.getMountPathInfo(folder, configuration);
      return on(target.getTargetFs(), target.getPathOnTarget());
    } catch (NotInMountpointException unmounted) {
      throw notInOneMount(folder);
    }
  }

  private static HdfsMount on(FileSystem files, Path folder) {
    if (files instanceof DistributedFileSystem hdfs) {
      return new HdfsMount(hdfs, hdfs.makeQualified(folder));
    }
    throw new IllegalArgumentException(
        "Hadoop's settings lead to "
            + files.getUri()
            + ", which is not HDFS. Choose a folder on HDFS.");
  }

  private static IllegalArgumentException notInOneMount(Path folder) {
    return new IllegalArgumentException(
        folder + " is not within one mount of the cluster's mount table. Choose a folder that is.");
  }
}
