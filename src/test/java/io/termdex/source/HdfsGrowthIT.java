package io.termdex.source;

import static io.termdex.source.ListedFolder.filesOf;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Reading.BY_LINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.testing.Patience;
import io.termdex.testing.TestCluster;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log on HDFS, under each of the names by which it can be reached. */
class HdfsGrowthIT {
  private final TestCluster cluster = TestCluster.shared();
  private final Configuration conf = new Configuration(cluster.configuration());
  private final URI folder = cluster.newFolder();
  private final Path log = new Path(folder + "/a.log");
  @TempDir java.nio.file.Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "webhdfs", "viewfs", "overloaded"})
  void itIsReadOnWhileItIsOpenAndRefusedOnceItIsRefilled(String way) throws IOException {
    String path = pathFor(way);
    var lister = Listers.of(conf, List.of(path), scratch.resolve("root").toUri());
    var hdfs = (DistributedFileSystem) cluster.hdfs();
    cluster.write(folder, "a.log", "one\n");
    InputFile closed = filesOf(lister, path).get(0);
    Checkpoint before = read(closed, new Collected()).part();
    InputFile rest;

    try (var out = hdfs.append(log);
        var contents = new Contents(conf)) {
      for (String line : List.of("two\n", "three\n")) {
        out.write(utf8(line));
        out.hflush();
      }
      InputFile open = filesOf(lister, path).get(0);
      out.write(utf8("four\n"));
      out.hflush();

      assertThat(open.tag()).isNotEmpty().isEqualTo(closed.tag());
      assertThat(contents.canResume(open, before, /* inFull= */ true, BY_LINE)).isTrue();
      rest = open.resumedAfter(before);
      assertThat(textsOf(rest)).containsExactly("two", "three");
    }
    assertThat(textsOf(rest)).containsExactly("two", "three");

    hdfs.truncate(log, 0);
    await().atMost(Patience.LIMIT).until(() -> hdfs.isFileClosed(log));
    try (var out = hdfs.append(log)) {
      out.write(utf8("other\n".repeat(9)));
    }
    var sink = new Collected();
    read(rest, sink);
    sink.refused("changed");
  }

  private String pathFor(String way) {
    conf.set("fs.viewfs.mounttable.all.link./logs", folder.toString());
    return switch (way) {
      case "webhdfs" -> "webhdfs://" + conf.get("dfs.namenode.http-address") + folder.getPath();
      case "viewfs" -> "viewfs://all/logs";
      case "overloaded" -> {
        conf.set("fs.hdfs.impl", ViewFileSystemOverloadScheme.class.getName());
        yield "hdfs://all/logs";
      }
      default -> folder.toString();
    };
  }

  private List<String> textsOf(InputFile file) throws IOException {
    var sink = new Collected();
    read(file, sink);
    assertThat(sink.skips).isEmpty();
    return sink.documents.stream().map(Collected.Document::text).toList();
  }

  private SliceRead read(InputFile file, Collected sink) throws IOException {
    try (var reader = new DocumentReader(conf, Reading.lineLimit(100), scratch)) {
      return reader.read(FileSlice.of(file), BY_LINE, sink);
    }
  }
}
