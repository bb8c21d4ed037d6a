package io.termdex.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.view.JobState;
import io.termdex.job.view.JobView;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Deletes that were waiting in stored format 2, in which a prefix could be a glob. */
class StoredDeleteTest {
  private static final String RUN_1 = "file:/logs/run1/a";
  private static final String BRACKETED = "file:/logs/run[1]/a";

  @TempDir Path home;

  @Test
  void aPrefixThatOneSpellingFindsStillDeletes() throws IOException {
    JobView waiting = storeDelete("/logs/run[1]/", "file:/logs/run[1]/");

    try (Rig rig = new Rig(home)) {
      assertThat(rig.await(waiting).state()).isEqualTo(JobState.SUCCEEDED);
      assertThat(rig.counts().get("word")).containsOnlyKeys(RUN_1);
    }
  }

  @Test
  void aPrefixThatWasAGlobFailsAndDeletesNothing() throws IOException {
    JobView waiting = storeDelete("file:/logs/run1/", "/logs/run*", "file:/logs/run*");

    try (Rig rig = new Rig(home)) {
      JobView.Failure error = rig.await(waiting).error();
      assertThat(error.code()).isEqualTo("invalid_parameter");
      assertThat(error.detail()).contains("sourceGlob=/logs/run*");
      assertThat(rig.counts().get("word")).containsOnlyKeys(RUN_1, BRACKETED);
    }
  }

  private JobView storeDelete(String... prefixes) throws IOException {
    try (Rig rig = new Rig(home)) {
      rig.upload(Map.of(RUN_1, "word", BRACKETED, "word"));
    }
    JobView waiting;
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      waiting =
          rig.service.delete(IndexName.DEFAULT, new Selector(List.of("x"), List.of(), List.of()));
    }
    try (Stream<Path> queue = Files.list(home.resolve("data/queue"))) {
      Path file = queue.findFirst().orElseThrow();
      JsonNode job = Json.MAPPER.readTree(file).path("value");
      ((ObjectNode) job.path("request"))
          .putPOJO(
              "selector",
              Map.of(
                  "ids", List.of(),
                  "sources", List.of(),
                  "sourcePrefixes", List.of(prefixes),
                  "filters", List.of()));
      String start = "{\"format\":2,\"value\":" + Json.MAPPER.writeValueAsString(job);
      CRC32C checksum = new CRC32C();
      checksum.update(start.getBytes(UTF_8));
      Files.writeString(file, start + ",\"crc32c\":\"%08x\"}\n".formatted(checksum.getValue()));
    }
    return waiting;
  }
}
