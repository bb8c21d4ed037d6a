package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.storage.Storage;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills the packaged service, as {@code kill -9} does, while jobs and lookups go on. Each kill aims
 * at a {@link Moment} and lands a random time after it. The system properties {@code kills.local},
 * {@code kills.cluster} and {@code kills.seed} make a longer or a different run.
 */
class KillIT {
  private static final long SEED = Long.getLong("kills.seed", 1);
  private static final int JOBS_PER_KILL = 4;

  @TempDir Path folder;
  private final Random random = new Random(SEED);
  private final Ledger ledger = new Ledger(SEED);

  @Test
  void everyAcceptedJobTakesEffectOnceLocally() throws Exception {
    try (PackagedService service = newService()) {
      Storage storage = Storage.open(service.storageRoot().toUri(), new Configuration());
      killRepeatedly(service, storage, Integer.getInteger("kills.local", Moment.values().length));
    }
  }

  @Test
  void everyAcceptedJobTakesEffectOnceOnTheCluster() throws Exception {
    TestCluster cluster = TestCluster.shared();
    URI root = cluster.newFolder();
    try (PackagedService service = newService().settings(cluster.settings(root))) {
      Storage storage = Storage.open(root, cluster.configuration());
      killRepeatedly(service, storage, Integer.getInteger("kills.cluster", 1));
    }
  }

  private PackagedService newService() throws IOException {
    return new PackagedService(folder)
        .settings("termdex.cleanup.grace=0s", "termdex.cleanup.interval=200ms");
  }

  private void killRepeatedly(PackagedService service, Storage storage, int kills)
      throws Exception {
    service.start().api().put("/indexes/default", "{}").expect(201);
    Map<String, Integer> tally = new TreeMap<>();
    List<Moment> moments = new ArrayList<>(List.of(Moment.values()));
    Collections.shuffle(moments, random);
    for (int kill = 0; kill < kills; kill++) {
      Moment moment = moments.get(kill % moments.size());
      boolean hit = killAt(moment, service, storage);
      tally.merge(hit ? moment.name() : "IDLE", 1, Integer::sum);

      Api api = service.start().api();
      Ledger.checkNoHalfJob(api);
      ledger.adoptUnanswered(api);
      ledger.check(api);
    }
    assertNothingLeftOver(service.api(), storage);
    System.out.printf("%d kills, %d jobs, seed %d: %s%n", kills, ledger.jobCount(), SEED, tally);
  }

  private boolean killAt(Moment moment, PackagedService service, Storage storage) throws Exception {
    Api api = service.api();
    AtomicBoolean killed = new AtomicBoolean();
    long pause = random.nextInt(300_000_000);
    CompletableFuture<Void> jobs = untilKilled(killed, () -> sendJobs(api, pause));
    CompletableFuture<Void> lookups = untilKilled(killed, () -> lookUpForever(api));

    boolean hit = moment.await(storage, jobs::isDone);
    // Mostly within a few milliseconds, where the next step is; at times much later.
    LockSupport.parkNanos((long) Math.pow(10, 4 + 4.5 * random.nextDouble()));
    killed.set(true);
    service.kill();
    CompletableFuture.allOf(jobs, lookups).join();
    return hit;
  }

  private void sendJobs(Api api, long pause) {
    for (int job = 0; job < JOBS_PER_KILL; job++) {
      ledger.send(api);
      LockSupport.parkNanos(pause);
    }
    awaitIdle(api);
    LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
  }

  private static void lookUpForever(Api api) {
    while (true) {
      Ledger.checkNoHalfJob(api);
      LockSupport.parkNanos(20_000_000);
    }
  }

  private static CompletableFuture<Void> untilKilled(AtomicBoolean killed, Runnable client) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            client.run();
          } catch (UncheckedIOException connectionLost) {
            if (!killed.get()) {
              throw connectionLost;
            }
          }
        },
        task -> new Thread(task).start());
  }

  private static void awaitIdle(Api api) {
    await()
        .atMost(Duration.ofMinutes(15))
        .pollInSameThread()
        .until(() -> api.get("/indexes/default").json().path("pendingJobs").asInt() == 0);
  }

  private static void assertNothingLeftOver(Api api, Storage storage) throws IOException {
    awaitIdle(api);

    String index = "indexes/" + storage.list("indexes").get(0).name();
    await()
        .untilAsserted(
            () -> {
              // A compaction is queued only after the job that made it due has ended.
              int segments = api.get("/indexes/default").json().path("segmentCount").asInt();
              assertThat(storage.list(index + "/segments")).hasSize(segments);
              assertThat(storage.list("queue")).isEmpty();
              assertThat(storage.list("writer")).filteredOn(Storage.Entry::folder).hasSize(1);
            });
  }
}
