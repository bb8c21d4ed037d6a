package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/termdex}, run through a link. */
class LauncherIT {
  private static final String COUNTED = "word\t2\t1\n";

  @TempDir Path folder;
  private final Map<String, String> variables = new HashMap<>();

  @Test
  void answersAlikeWithoutACacheWhileItIsMadeAndFromIt() throws Exception {
    Files.createSymbolicLink(folder.resolve("termdex"), Path.of("bin/termdex").toAbsolutePath());
    Path page = Files.writeString(folder.resolve("a.html"), "<p>word <b>word</b></p>");
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    assertThat(outputOf(start("index", "a.html"))).contains("documents 1, tokens 2");

    variables.put("XDG_CACHE_HOME", page.resolve("cannot be made").toString());
    assertThat(outputOf(start("count", "word"))).isEqualTo(COUNTED);

    Path cache = folder.resolve("cache/termdex");
    Path idle = Files.createDirectories(cache.resolve("copy-of-an-old-jar"));
    Files.setLastModifiedTime(idle, FileTime.fromMillis(0));
    variables.put("XDG_CACHE_HOME", cache.getParent().toString());
    for (Process rival : List.of(start("count", "word"), start("count", "word"))) {
      assertThat(outputOf(rival)).isEqualTo(COUNTED);
    }
    await().atMost(Duration.ofMinutes(5)).until(() -> holdsOneFinishedCopy(cache));

    variables.put("JAVA_OPTS", "-XX:+UseG1GC -Xlog:class+load:file=loaded.log");
    assertThat(outputOf(start("count", "word"))).isEqualTo(COUNTED);
    assertThat(Files.readAllLines(folder.resolve("loaded.log")))
        .filteredOn(line -> line.contains(" io.termdex.app.Main "))
        .singleElement()
        .asString()
        .endsWith("shared objects file");
  }

  @Test
  void readsUtf8WhereThereIsNoLocale() throws Exception {
    Files.writeString(folder.resolve("a.txt"), "café caf caf");
    Path script =
        Files.writeString(
            folder.resolve("run"), "mv a.txt é.txt; \"$1\" index é.txt; \"$1\" count café");
    var builder =
        new ProcessBuilder(
            "bash", script.toString(), Path.of("bin/termdex").toAbsolutePath().toString());
    builder.environment().putAll(Map.of("LC_ALL", "C", "XDG_CACHE_HOME", "none"));

    assertThat(outputOf(builder.directory(folder.toFile()).start())).endsWith("café\t1\t1\n");
  }

  private static boolean holdsOneFinishedCopy(Path cache) throws IOException {
    try (Stream<Path> listed = Files.list(cache)) {
      List<Path> copies = listed.toList();
      return copies.size() == 1
          && Files.exists(copies.get(0).resolve("classes.jsa"))
          && Files.notExists(copies.get(0).resolve("trial"));
    }
  }

  private Process start(String... arguments) throws IOException {
    List<String> line = new ArrayList<>(List.of(folder.resolve("termdex").toString()));
    Collections.addAll(line, arguments);
    var builder = new ProcessBuilder(line).directory(folder.toFile());
    builder.environment().putAll(variables);
    return builder.start();
  }

  private static String outputOf(Process command) throws Exception {
    String out = new String(command.getInputStream().readAllBytes(), UTF_8);
    assertThat(command.getErrorStream()).hasContent("");
    assertThat(command.waitFor()).isZero();
    return out;
  }
}
