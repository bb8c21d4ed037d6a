package io.termdex.source.fs;

import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.RefusedException;
import io.termdex.source.Listers;
import io.termdex.source.Reading;
import io.termdex.source.document.Skip;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PathListerTest {
  private final Reading reading = new Reading();
  private final Path home = reading.folder;
  private final String in = "file:" + home + "/in";
  private final List<Skip> skips = new ArrayList<>();
  private final PathLister lister =
      Listers.of(reading.conf, List.of(home + "/in"), home.resolve("in/data").toUri());

  @BeforeEach
  void createFolders() throws IOException {
    write("in/data/manifest", "in-other/secret", "outside/secret");
  }

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @Test
  void everyNameWorksInAFolderAndAsAPath() throws IOException {
    List<String> names =
        List.of(
            ".hidden",
            "100%25 ?#.txt",
            "16:00.txt",
            "_index.md",
            "a,b[1].txt",
            "a/{b",
            "a\\b",
            "报告 1.txt");
    for (String name : names) {
      write("in/" + name);
      assertThat(list(home + "/in/" + name)).containsExactly(name);
    }
    write("in/_SUCCESS", "in/_temporary/0/x", "in/.a.crc", "in/b._COPYING_", "in/a/.git/HEAD");
    assertThat(list(in, in + "/a")).isEqualTo(names);
    for (InputFile file : files(List.of(in))) {
      assertThat(reading.read(file, DEFAULTS).clean()).containsExactly(file.source() + "=text");
    }
    assertThat(skips).isEmpty();
  }

  @Test
  void globsMatchFilesAndFolders() throws IOException {
    write("in/2026-01/a.log", "in/2026-01/16:00.txt", "in/2026-02/a.log", "in/x[1]/b.log");
    assertThat(list(in + "/2026-*/a.log")).containsExactly("2026-01/a.log", "2026-02/a.log");
    assertThat(list(in + "/2026-0[1]")).containsExactly("2026-01/16:00.txt", "2026-01/a.log");
    assertThat(list(in + "/*/??:*.{txt,md}")).containsExactly("2026-01/16:00.txt");
    assertThat(list(in + "/{2026-02/a,x[1]/*}.log")).containsExactly("2026-02/a.log", "x[1]/b.log");
  }

  @Test
  void noPathGlobOrLinkLeavesTheAllowedFolders() throws IOException {
    write("in/sub/a");
    Files.createSymbolicLink(home.resolve("in/sub/out"), home.resolve("outside"));
    Files.createSymbolicLink(home.resolve("in/sub/state"), home.resolve("in/data"));
    for (String path :
        List.of(
            "/../outside/secret",
            "/../outside/missing",
            "-other",
            "*",
            "/..",
            "/sub/out",
            "/sub/out/secret",
            "/sub/out/*",
            "/{../outside,sub}",
            "/*/../../outside",
            "/data",
            "/data/*",
            "/sub/state")) {
      assertRefused(in + path, "path_not_allowed");
    }
    for (String path :
        List.of(
            "/\\.\\./outside",
            "/{..,x}/outside",
            "/*/out/secret",
            "/*/out/*",
            "/*/o*/secret",
            "/d*/*",
            "/*/state")) {
      assertRefused(in + path, "no_files");
    }
    assertThat(list(in)).containsExactly("sub/a");
    assertThat(skips)
        .extracting(skip -> skip.origin().source() + ": " + skip.code())
        .containsExactly(in + "/sub/out: link", in + "/sub/state: link");
  }

  @Test
  void aLinkThatIsNamedAndStaysInsideKeepsItsNameInIds() throws IOException {
    write("in/v2/a");
    Files.createSymbolicLink(home.resolve("in/current"), home.resolve("in/v2"));
    assertThat(list(in + "/current")).containsExactly("current/a");
    InputFile file = files(List.of(in + "/current")).get(0);
    assertThat(reading.read(file, DEFAULTS).clean()).hasSize(1);
  }

  @Test
  void aNameThatIsNotUtf8IsReported() throws IOException {
    write("in/a");
    Files.createFile(Path.of(URI.create(home.toUri() + "in/caf%E9")));
    assertThat(list(in)).containsExactly("a");
    assertThat(skips).extracting(skip -> skip.origin().file()).containsExactly(in + "/caf%E9");
  }

  @Test
  void whatCanBeKnownAtOnceIsRefused() throws IOException {
    write("in/empty/_SUCCESS", "in/a");
    assertRefused(in + "/missing", "path_not_found");
    assertRefused(in + "/a/below", "path_not_found");
    assertRefused(in + "/" + "长".repeat(200), "path_not_found");
    assertRefused(in + "/empty", "no_files");
    assertRefused(in + "/*.pdf", "no_files");
    assertRefused(in + "/[a", "invalid_path");
    assertRefused(in + "/{a/,b/}".repeat(30), "invalid_path");
    assertRefused("", "invalid_path");
    assertRefused("other://127.0.0.1/a", "unsupported_path");
    assertRefused("file://127.0.0.1" + home + "/in", "unsupported_path");
  }

  @Test
  void aHostThatIsNotAllowedIsNeverContacted() throws IOException {
    try (var server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      assertRefused("hdfs://127.0.0.1:" + server.getLocalPort() + home + "/in", "path_not_allowed");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void filesComeOnceAndInTheOrderOfTheirIds() throws IOException {
    write("in/a/b", "in/a.txt", "in/a0", "in/a-b/c");

    assertThat(list(in + "/a0", in + "/a*", in + "/a"))
        .containsExactly("a-b/c", "a.txt", "a/b", "a0");
  }

  private List<InputFile> files(List<String> paths) throws IOException {
    List<InputFile> files = new ArrayList<>();
    Listing listing = lister.list(paths, false);
    for (Found found = listing.next(); found != null; found = listing.next()) {
      if (found instanceof Found.File listed) {
        files.add(listed.file());
      } else if (found instanceof Found.Unreadable unreadable) {
        skips.add(unreadable.skip());
      }
    }
    return files;
  }

  private void assertRefused(String path, String code) {
    assertThatThrownBy(() -> lister.check(List.of(path), false), path)
        .isInstanceOfSatisfying(
            RefusedException.class, refusal -> assertThat(refusal.code()).as(path).isEqualTo(code));
  }

  private List<String> list(String... paths) throws IOException {
    return files(lister.check(List.of(paths), false)).stream()
        .map(file -> file.source().replace(in + "/", ""))
        .toList();
  }

  private void write(String... names) throws IOException {
    for (String name : names) {
      Path path = Path.of(new Location(Location.LOCAL, home + "/" + name).toUri());
      Files.createDirectories(path.getParent());
      Files.writeString(path, "text");
    }
  }
}
