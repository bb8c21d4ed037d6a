package io.termdex.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.testing.Api;
import io.termdex.testing.Service;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs that read and store on HDFS, and run in the service. */
class InProcessOnHdfsIT {
  private static final TestCluster CLUSTER = TestCluster.shared();
  private static final String HADOOP = "termdex.hadoop.properties.";

  @TempDir java.nio.file.Path folder;

  @Test
  void aFileThatIsStillOpenIsReadAsFarAsItWasFlushed() throws IOException {
    URI logs = CLUSTER.newFolder();
    String closed = CLUSTER.write(logs, "closed.log", "word\n");
    String open = logs + "/open.log";
    Map<String, Object> request = Map.of("paths", List.of(logs.toString()));
    try (Service service = start(CLUSTER.newFolder(), "termdex.allowed-paths=" + logs)) {
      Api api = service.api();
      try (var out = CLUSTER.hdfs().create(new Path(open))) {
        // The NameNode hears only of the first flush.
        for (int lines : List.of(10, 990)) {
          out.write("word\n".repeat(lines).getBytes(UTF_8));
          out.hflush();
        }
        api.succeeded(api.post("/documents", request));

        assertThat(api.counts("default", "word")).isEqualTo(Map.of(closed, 1L, open, 1000L));
        out.write("word\n".getBytes(UTF_8));
      }
      api.succeeded(api.post("/documents", request));

      assertThat(api.counts("default", "word")).isEqualTo(Map.of(closed, 1L, open, 1001L));
    }
  }

  @Test
  void theRootMayLieBehindAMountTable() throws IOException {
    URI target = CLUSTER.newFolder();
    CLUSTER.hdfs().mkdirs(new Path(target));
    String[] table = {
      HADOOP + "fs.hdfs.impl=" + ViewFileSystemOverloadScheme.class.getName(),
      // Other tests of this JVM must not be handed the mount table.
      HADOOP + "fs.hdfs.impl.disable.cache=true",
      "termdex.hadoop.properties[fs.viewfs.mounttable.localhost.link./apps/data]=" + target
    };
    try (Service service = start(URI.create("hdfs://localhost/apps/data/root"), table)) {
      service.api().add("default", Upload.of("a.txt", "word"));

      assertThat(service.api().counts("default", "word")).containsOnlyKeys("a.txt");
      assertThat(CLUSTER.hdfs().exists(new Path(target + "/root/writer"))).isTrue();
    }
    for (String outside : List.of("apps", "elsewhere")) {
      assertThatThrownBy(() -> start(URI.create("hdfs://localhost/" + outside), table))
          .rootCause()
          .hasMessageContaining("not within one mount");
    }
  }

  private Service start(URI root, String... more) {
    String[] inProcess = {HADOOP + "mapreduce.framework.name=local"};
    return Service.start(
        folder,
        Stream.of(CLUSTER.settings(root), inProcess, more)
            .flatMap(Stream::of)
            .toArray(String[]::new));
  }
}
