package io.termdex.source.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.termdex.source.Listers;
import io.termdex.testing.TestCluster;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class HdfsListingIT {
  private final TestCluster cluster = TestCluster.shared();
  private final URI folder = cluster.newFolder();
  private final PathLister lister =
      Listers.of(cluster.configuration(), List.of(folder.toString()), cluster.newFolder());

  @Test
  void namesBelowThePathThatStartWithADotOrAnUnderscoreAreHidden() throws IOException {
    for (String name : List.of("_day/a", "_day/.b", "_day/_c/d")) {
      cluster.write(folder, name, "text");
    }

    assertThat(files("/_day", false))
        .map(file -> new Path(file.location()).getName())
        .containsExactly("a");
    assertThat(files("/_day", true)).hasSize(3);
  }

  @Test
  void aFileThatIsOpenIsListedAsFarAsItWasFlushed() throws IOException {
    var path = new Path(folder + "/a.log");
    try (var out = cluster.hdfs().create(path)) {
      // The NameNode hears only of the first flush.
      for (int length = 1; length <= 3; length++) {
        out.write('a');
        out.hflush();
        assertThat(files("", false).get(0).length()).isEqualTo(length);
      }
    }
    InputFile closed = files("", false).get(0);
    try (var out = cluster.hdfs().append(path)) {
      for (int length = 4; length <= 6; length++) {
        out.write('a');
        out.hflush();
        assertThat(List.of(files("", false).get(0), files("/a.log", false).get(0)))
            .extracting(InputFile::length, InputFile::tag)
            .containsOnly(tuple((long) length, closed.tag()));
      }
    }
    cluster.write(folder, "a.log", "aaa");
    assertThat(files("", false).get(0).tag()).isNotEmpty().isNotEqualTo(closed.tag());
  }

  private List<InputFile> files(String path, boolean readsHidden) throws IOException {
    List<InputFile> files = new ArrayList<>();
    Listing listing = lister.list(lister.check(List.of(folder + path), readsHidden), readsHidden);
    for (Found found = listing.next(); found != null; found = listing.next()) {
      if (found instanceof Found.File listed) {
        files.add(listed.file());
      }
    }
    return files;
  }
}
