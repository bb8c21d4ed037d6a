package io.termdex.job.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.Service;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RoutineJobsIT {
  private static final String MIRROR = "/indexes/default/mirrors/app";

  @Test
  void aBusyMirrorKeepsItsNewestJobsAndFiles(@TempDir Path home) throws IOException {
    Path logs = Files.createDirectory(home.resolve("logs")).toRealPath();
    Path root = home.resolve("data");
    Files.writeString(logs.resolve("app.txt"), "word");
    Path goes = Files.writeString(logs.resolve("goes.txt"), "other");
    try (Service service =
        Service.start(
            root,
            "termdex.allowed-paths=" + logs,
            "termdex.cleanup.grace=0s",
            "termdex.cleanup.interval=200ms")) {
      Api api = service.api();
      List<String> kept = new ArrayList<>();
      kept.add(api.add("default", Upload.of("upload", "word")).path("id").asString());
      api.put(MIRROR + "?wait=true", Map.of("paths", List.of(logs.toString()))).expect(201);
      Files.delete(goes);
      kept.add(pass(api));

      int surplus = 5;
      for (int pass = 0; pass < surplus + RoutineJobs.KEPT; pass++) {
        Files.writeString(logs.resolve("app.txt"), "word ".repeat(2 + pass));
        String job = pass(api);
        if (pass >= surplus) {
          kept.add(job);
        }
      }

      await().untilAsserted(() -> assertThat(jobs(api)).containsExactlyInAnyOrderElementsOf(kept));
      Path index = root.resolve("indexes").toFile().listFiles()[0].toPath();
      await()
          .untilAsserted(
              () -> {
                assertThat(index.resolve("manifests").toFile().list()).hasSize(1);
                assertThat(index.resolve("imports").toFile().list()).hasSize(1);
              });
    }
  }

  private static String pass(Api api) {
    return api.post(MIRROR + "/run?wait=true").json().path("lastJob").asString();
  }

  private static List<String> jobs(Api api) {
    JsonNode jobs = api.get("/jobs?limit=1000").json().path("jobs");
    return jobs.valueStream().map(job -> job.path("id").asString()).toList();
  }
}
