package io.termdex.source.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.source.Listers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherFileSystemsTest {
  private static final String TABLE = "fs.viewfs.mounttable.all.";
  private static final URI HDFS_ROOT = URI.create("hdfs://127.0.0.1:1/data/root");

  @TempDir Path home;
  private final Configuration conf = new Configuration();

  @Test
  void aViewListsItsMountsAndItsFallbackButNotTheStorageRoot() throws IOException {
    for (String name :
        List.of("a/1", "a/root/2", "b/3", "rest/x/4", "rest/y/5", "rest/x/b/shadowed")) {
      Files.createDirectories(home.resolve(name).getParent());
      Files.writeString(home.resolve(name), "text");
    }
    conf.set(TABLE + "link./a", "file:" + home + "/a");
    conf.set(TABLE + "link./x/b", "file:" + home + "/b");
    conf.set(TABLE + "linkFallback", "file:" + home + "/rest");
    var lister = Listers.of(conf, List.of("viewfs://all/"), home.resolve("a/root").toUri());

    List<String> ids = new ArrayList<>();
    Listing listing = lister.list(lister.check(List.of("viewfs://all/"), false), false);
    for (Found found = listing.next(); found != null; found = listing.next()) {
      ids.add(((Found.File) found).file().source());
    }

    assertThat(ids)
        .containsExactly(
            "viewfs://all/a/1", "viewfs://all/x/4", "viewfs://all/x/b/3", "viewfs://all/y/5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "webhdfs://127.0.0.1:2/data/root/a",
        "viewfs://all/mount/root",
        "hdfs://all/mount/root",
        "hdfs://127.0.0.1:1/.reserved/.inodes/16390"
      })
  void theStorageRootIsRefusedUnderAnyName(String path) throws IOException {
    conf.set(TABLE + "link./mount", "hdfs://127.0.0.1:1/data");
    var allowed = new AllowedPaths(conf, List.of(path), HDFS_ROOT);
    assertThatThrownBy(() -> allowed.require(Location.parse(path, conf)))
        .hasMessageContaining("termdex.storage-root");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s3a://id:madeup@bucket/a",
        "s3a://id:madeup/x@bucket/{a/",
        "s3a://madeup:12/x@bucket/a",
        "unknown://id:madeup@host/a",
        "s3a://bucket/a?X-Amz-Signature=madeup",
        "webhdfs://127.0.0.1:2/a?delegation=madeup"
      })
  void aKeyInAPathIsRefusedAndNotRepeated(String path) {
    assertThatThrownBy(() -> Listers.of(conf, List.of(), HDFS_ROOT).check(List.of(path), false))
        .hasMessageContaining("put keys in")
        .hasMessageNotContaining("madeup");
  }
}
