package io.termdex.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.settings.Settings;
import io.termdex.storage.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RootTest {
  @TempDir Path folder;

  private Termdex open(String... settings) throws IOException {
    Map<String, String> values = new HashMap<>();
    values.put("termdex.scratch-dir", folder.resolve("scratch").toString());
    values.put("termdex.storage-root", folder.resolve("data").toString());
    Stream.of(settings)
        .map(setting -> setting.split("=", 2))
        .forEach(parts -> values.put(parts[0], parts[1]));
    return Termdex.open(Settings.of(values));
  }

  @Test
  void localRootMayHoldAnyCharacter() throws IOException {
    Path root = folder.resolve("a b%20#c:d");
    try (Termdex engine = open("termdex.storage-root=" + root)) {
      assertThat(Path.of(engine.storage().uri(""))).isEqualTo(root);
    }
  }

  @Test
  void singlePropertiesWinOverSiteFilesWhichWinOverDefaults() throws IOException {
    writeSite("mapred", "mapreduce.task.timeout", "1");
    writeSite("hdfs", "dfs.replication", "7");
    try (Termdex engine =
        open(
            "termdex.hadoop.conf-dir=" + folder,
            "termdex.hadoop.properties.dfs.replication=2",
            "termdex.hadoop.properties.dfs.ha.namenodes.myCluster=a,b")) {
      Configuration hadoop = engine.hadoop();
      Files.delete(folder.resolve("mapred-site.xml"));
      hadoop.reloadConfiguration();
      assertThat(hadoop.get("mapreduce.task.timeout")).isEqualTo("1");
      assertThat(hadoop.get("dfs.replication")).isEqualTo("2");
      assertThat(hadoop.get("dfs.ha.namenodes.myCluster")).isEqualTo("a,b");
    }
  }

  @Test
  void localRootIsRefusedWithYarn() throws IOException {
    writeSite("yarn", "yarn.resourcemanager.hostname", "127.0.0.1");
    assertThatThrownBy(() -> open("termdex.hadoop.conf-dir=" + folder))
        .hasMessageContainingAll("termdex.storage-root", "YARN", "hdfs://");
  }

  @ParameterizedTest
  @CsvSource({
    "termdex.storage-root=ftp://127.0.0.1/data, an hdfs:// or s3a:// URI",
    "termdex.storage-root=, is empty",
    "termdex.read-only=1, must be true or false",
    "termdex.storage-root=hdfs:///data, termdex.hadoop.conf-dir",
    "termdex.hadoop.conf-dir=src, holds none of core-site.xml",
    "termdex.hadoop.conf-dir=missing, holds none of core-site.xml",
    "termdex.hadoop.kerberos.principal=termdex, Name a readable keytab",
    "termdex.hadoop.kerberos.keytab=pom.xml, Name the principal"
  })
  void unusableSettingStopsTheStartWithItsRemedy(String setting, String remedy) {
    assertThatThrownBy(() -> open(setting))
        .satisfies(
            failure ->
                assertThat(ExceptionUtils.getRootCause(failure)).hasMessageContaining(remedy));
  }

  @Test
  void scratchOfADeadProcessIsRemovedAndThatOfALiveOneIsKept() throws IOException {
    Path parent = folder.resolve("scratch");
    Path dead = Files.createDirectories(parent.resolve("termdex-scratch-1/files/job"));
    try (ScratchFolder live = new ScratchFolder(parent)) {
      assertThat(dead).doesNotExist();
      try (Termdex engine = open()) {
        assertThat(Path.of(engine.hadoop().get("termdex.scratch")))
            .isDirectory()
            .isNotEqualTo(live.path());
      }
      assertThat(live.path()).isDirectory();
    }
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void scratchOutlivesASystemThatRemovesIdleTemporaryFiles() throws IOException {
    Path parent = folder.resolve("scratch");
    Instant idleSince = Instant.now().minus(Duration.ofDays(11));
    try (ScratchFolder live = new ScratchFolder(parent)) {
      Path library = Files.createFile(live.path().resolve("parser.jar"));
      Files.setAttribute(library, "lastAccessTime", FileTime.from(idleSince));
      Files.delete(live.path().resolveSibling("lock"));

      live.renew();

      assertThat(((FileTime) Files.getAttribute(library, "lastAccessTime")).toInstant())
          .isAfter(idleSince.plus(Duration.ofDays(10)));
      assertThat(live.path().resolveSibling("lock")).exists();
      new ScratchFolder(parent).close();
      assertThat(library).exists();
    }
  }

  private void writeSite(String site, String name, String value) throws IOException {
    Files.writeString(
        folder.resolve(site + "-site.xml"),
        "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
            .formatted(name, value));
  }
}
