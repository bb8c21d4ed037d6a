package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.PackagedService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged jar as a process, for what only a process has: signals, pipes and a folder of its
 * own.
 */
class CommandsIT {
  @TempDir Path folder;

  @Test
  void ctrlCCancelsTheJobAndLeavesTheIndexWhole() throws Exception {
    Files.writeString(folder.resolve("first.txt"), "word and more\n".repeat(100_000));
    assertThat(outputOf("index", "first.txt")).startsWith("Index 'default': documents 1,");
    try (var large = Files.newBufferedWriter(folder.resolve("large.txt"))) {
      for (int line = 0; line < 5_000_000; line++) {
        large.write("word " + line + "\n");
      }
    }

    Process indexing = start("index", "large.txt", "--unit", "line");
    await().pollInterval(Duration.ofMillis(5)).until(() -> !isEmpty("data/queue"));
    // A process that a script has started may ignore SIGINT. The JVM treats SIGTERM alike.
    indexing.toHandle().destroy();

    assertThat(new String(indexing.getErrorStream().readAllBytes(), UTF_8)).contains("cancelled");
    indexing.waitFor();
    assertThat(isEmpty("data/queue")).isTrue();
    assertThat(outputOf("count", "word")).isEqualTo("word\t100000\t1\n");
    assertThat(outputOf("check")).contains("Damaged files: 0.");

    Process grep = start("grep", "word");
    assertThat(grep.inputReader().readLine()).endsWith("first.txt:1:word and more");
    grep.getInputStream().close();
    assertThat(grep.getErrorStream()).isEmpty();
    assertThat(grep.waitFor()).isEqualTo(141);
  }

  @Test
  void readsTheSettingsFileThatTheServiceWould() throws Exception {
    Files.writeString(folder.resolve("application.yaml"), "termdex.storage-root: elsewhere");
    assertThat(new String(start("count", "word").getErrorStream().readAllBytes(), UTF_8))
        .contains("termdex.storage-root=elsewhere");
    assertThat(outputOf("--version")).matches("Termdex [0-9].*\n");
  }

  private boolean isEmpty(String path) throws IOException {
    return Files.notExists(folder.resolve(path))
        || PathUtils.isEmptyDirectory(folder.resolve(path));
  }

  private String outputOf(String... arguments) throws Exception {
    Process command = start(arguments);
    String out = new String(command.getInputStream().readAllBytes(), UTF_8);
    assertThat(command.getErrorStream()).hasContent("");
    assertThat(command.waitFor()).isZero();
    return out;
  }

  private Process start(String... arguments) throws IOException {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                PackagedService.QUICK_JVM,
                "-jar",
                Path.of("target/termdex.jar").toAbsolutePath().toString()));
    Collections.addAll(line, arguments);
    return new ProcessBuilder(line).directory(folder.toFile()).start();
  }
}
