package io.termdex.source;

import static io.termdex.source.ListedFolder.filesOf;
import static io.termdex.source.Reading.BY_LINE;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.document.Origin;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PathLister;
import io.termdex.testing.TestS3;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3SourcesIT {
  @TempDir static Path home;
  private static TestS3 s3;
  private static Configuration conf;
  private static PathLister lister;

  @BeforeAll
  static void start() throws IOException {
    s3 = new TestS3(home.resolve("s3"));
    conf = s3.configuration();
    lister = Listers.of(conf, List.of(TestS3.BUCKET + "/"), home.resolve("root").toUri());
  }

  @AfterAll
  static void stop() throws IOException {
    FileSystem.get(URI.create(TestS3.BUCKET), conf).close();
    s3.close();
  }

  @ParameterizedTest
  @CsvSource({"slash, /", "emr, _$folder$"})
  void aMarkerDoesNotHideItsFolder(String top, String suffix) throws IOException {
    List<String> files = List.of(s3.write(top + "/a", "a"), s3.write(top + "/deep/b", "b"));
    s3.write(top + suffix, "");
    s3.write(top + "/deep" + suffix, "");

    assertThat(list(top)).map(InputFile::source).isEqualTo(files);
    assertThat(list(top + "/*")).map(InputFile::source).isEqualTo(files);
    assertThat(list(top + "/*/b")).map(InputFile::source).containsExactly(files.get(1));
    assertThat(list(top + "*")).map(InputFile::source).isEqualTo(files);
  }

  @Test
  void anObjectNamedLikeAFolderDoesNotHideIt() throws IOException {
    String name = "logs" + TestS3.TWIN;
    String inside = s3.write(name + "/a", "a");

    s3.write(name, "");
    assertThat(list(name)).map(InputFile::source).containsExactly(inside);

    String beside = s3.write(name, "text");
    assertThat(list(name)).map(InputFile::source).containsExactly(beside, inside);
    assertThat(list(name + "/*")).map(InputFile::source).containsExactly(inside);
  }

  @Test
  void anEmptyObjectWithNothingBelowItIsAFile() throws IOException {
    String empty = s3.write("empty", "");

    assertThat(list("empty")).map(InputFile::source).containsExactly(empty);
  }

  @Test
  void anOverwriteOfEqualLengthShowsInTheTagAndIsNoticedByAReader() throws IOException {
    String text = "old\n".repeat(50_000);
    s3.write("over/a", text);
    InputFile listed = list("over").get(0);
    assertThat(list("over/a").get(0).tag()).isNotEmpty().isEqualTo(listed.tag());
    var overwriting =
        new Collected() {
          @Override
          public void record(Origin origin, long line, String id, byte[] bytes) throws IOException {
            if (line == 1) {
              s3.write("over/a", text.replace("old", "new"));
            }
            super.record(origin, line, id, bytes);
          }
        };
    var later = new Collected();
    var fresh = new Collected();

    try (var reader = new DocumentReader(conf, Reading.lineLimit(100), home)) {
      reader.read(FileSlice.of(listed), BY_LINE, overwriting);
      reader.read(FileSlice.of(listed), BY_LINE, later);
      reader.read(FileSlice.of(list("over").get(0)), BY_LINE, fresh);
    }

    overwriting.refused("changed");
    later.refused("changed");
    assertThat(fresh.clean()).hasSize(50_000);
    assertThat(list("over").get(0).tag()).isNotEqualTo(listed.tag());
  }

  private static List<InputFile> list(String key) throws IOException {
    return filesOf(lister, TestS3.BUCKET + "/" + key);
  }
}
