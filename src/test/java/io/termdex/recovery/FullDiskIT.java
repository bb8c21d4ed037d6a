package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Upload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The storage root is a disk of 4 MiB, mounted where only the service's process sees it. */
class FullDiskIT {
  private static final String MOUNT = "mount -t tmpfs -o size=4m none data && exec \"$@\"";

  @Test
  void fullDiskRefusesAnUploadOrFailsItsJobAndLeavesTheIndexWhole(@TempDir Path folder)
      throws Exception {
    int unshare = new ProcessBuilder("sh", "-c", "unshare -rm true").start().waitFor();
    assumeTrue(unshare == 0 || "true".equals(System.getenv("CI")), "No mount namespaces");

    try (PackagedService service = new PackagedService(folder)) {
      Files.createDirectory(service.storageRoot());
      Api api = service.through("unshare", "-rm", "sh", "-c", MOUNT, "sh").start().api();
      api.add("default", Upload.of("before.txt", "word"));
      String export = api.export("default");

      api.upload("/documents", randomWords(5_000_000)).expect(507);
      JsonNode job = api.finished(api.upload("/documents", randomWords(2_500_000)));

      assertThat(job.path("state").asString()).isEqualTo("failed");
      assertThat(job.at("/error/detail").asString()).contains("No space left");
      assertThat(api.export("default")).isEqualTo(export);
      api.add("default", Upload.of("after.txt", "word"));
      assertThat(api.counts("default", "word")).containsOnlyKeys("before.txt", "after.txt");
    }
  }

  /** Text whose index is larger than itself. */
  private static Upload randomWords(int bytes) {
    return Upload.of(
        "large.txt",
        new Random(1)
            .longs(bytes / 13, 1L << 55, 1L << 60)
            .mapToObj(word -> Long.toString(word, 32))
            .collect(Collectors.joining(" ")));
  }
}
