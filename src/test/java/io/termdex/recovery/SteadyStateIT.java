package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.PackagedService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * A soak: two clients upload, cancel and delete, while lookups go on through every commit,
 * compaction and clean-up. The service must end up holding what it held after its warm-up. For a
 * longer one, or another, set {@code -Dsoak.steps} and {@code -Dsoak.seed}.
 */
@EnabledOnOs(OS.LINUX)
class SteadyStateIT {
  private static final int WARM_UP_STEPS = 60;
  private static final int STEPS = Integer.getInteger("soak.steps", 120);
  private static final long SEED = Long.getLong("soak.seed", 1);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, LongAdder> tally = new ConcurrentSkipListMap<>();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  @Test
  void lookupsNeverFailAndNothingPilesUp(@TempDir Path home) throws Exception {
    Path scratch = home.resolve("scratch");
    try (var service =
        new PackagedService(home)
            .jvmFlags("-Xmx512m")
            .settings(
                "termdex.scratch-dir=" + scratch,
                "termdex.cleanup.grace=1s",
                "termdex.cleanup.interval=250ms")
            .start()) {
      List<SoakClient> clients =
          List.of(
              new SoakClient(service.api(), "left", SEED, tally),
              new SoakClient(service.api(), "right", ~SEED, tally));
      work(clients, WARM_UP_STEPS);
      ProcessFootprint before = atRest(service, scratch);
      tally.clear();

      work(clients, STEPS);

      ProcessFootprint after = atRest(service, scratch);
      System.out.printf("Soak, seed %d: %s%nbefore: %s%nafter: %s%n", SEED, tally, before, after);
      assertThat(tally).containsKey("cancels that found it cancelled");
      // Pools keep a few threads more or less, and the JVM maps and unmaps memory of its own.
      assertThat(after.threads()).isLessThanOrEqualTo(before.threads() + 4);
      assertThat(after.maps()).isLessThanOrEqualTo(before.maps() + 50);
      assertThat(after.storageMaps()).isZero();
      // The JVM opens the service's jar once more, which may happen after the warm-up.
      assertThat(after.descriptors()).isLessThanOrEqualTo(before.descriptors() + 1);
      assertThat(after.files()).isLessThanOrEqualTo(before.files());
      // One Hadoop Configuration takes over 100 kB, so a leak of one for each cancel is far more.
      assertThat(after.heapBytes()).isLessThan(before.heapBytes() + 2_000_000);
      assertThat(service.log().lines().filter(line -> line.matches(".* (WARN|ERROR) .*")))
          .allMatch(line -> line.endsWith("failed: all_skipped"));
    }
  }

  private void work(List<SoakClient> clients, int steps) {
    CompletableFuture<?> changes =
        CompletableFuture.allOf(
            clients.stream()
                .map(client -> CompletableFuture.runAsync(() -> client.work(steps), threads))
                .toArray(CompletableFuture<?>[]::new));
    await()
        .atMost(Duration.ofMinutes(5).plusSeconds(5L * steps))
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              clients.forEach(SoakClient::lookUp);
              return changes.isDone();
            });
    changes.join();
  }

  /** Measures once clean-up has removed the deleted indexes, and with them the last jobs' work. */
  private static ProcessFootprint atRest(PackagedService service, Path scratch) throws IOException {
    Path root = service.storageRoot();
    await().untilAsserted(() -> assertThat(root.resolve("indexes")).isEmptyDirectory());
    ProcessFootprint[] last = {ProcessFootprint.of(service.pid(), root, scratch)};
    await()
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              ProcessFootprint earlier = last[0];
              last[0] = ProcessFootprint.of(service.pid(), root, scratch);
              return last[0].threads() == earlier.threads() && last[0].files() == earlier.files();
            });
    return last[0];
  }
}
