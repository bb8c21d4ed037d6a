package io.termdex.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A new folder on a cluster's HDFS, removed when closed. */
record HdfsFolder(FileSystem hdfs, String uri) implements AutoCloseable {
  static HdfsFolder create(Path confDir) throws IOException {
    Configuration configuration = new Configuration();
    for (String file : List.of("core-site.xml", "hdfs-site.xml")) {
      configuration.addResource(confDir.resolve(file).toUri().toURL());
    }
    FileSystem hdfs = FileSystem.newInstance(configuration);
    var folder = new org.apache.hadoop.fs.Path("/tmp/termdex-benchmark-" + UUID.randomUUID());
    hdfs.mkdirs(folder);
    hdfs.deleteOnExit(folder);
    return new HdfsFolder(hdfs, hdfs.makeQualified(folder).toString());
  }

  @Override
  public void close() throws IOException {
    hdfs.close();
  }
}
