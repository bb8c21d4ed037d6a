package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.termdex.storage.Storage;
import io.termdex.storage.remote.Heartbeat;
import io.termdex.storage.roots.Roots;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.TestCluster;
import io.termdex.testing.TestMinio;
import io.termdex.testing.TestS3;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Kills the packaged service, as {@code kill -9} does, while lookups and each kind of {@link Work}
 * go on. Each kill aims at a {@link Moment} and lands a random time after it. The system properties
 * {@code kills.local}, {@code kills.cluster}, {@code kills.s3} and {@code kills.seed} make a longer
 * or a different run, as {@code scripts/kills} does.
 */
class KillIT {
  private static final long SEED = Long.getLong("kills.seed", 1);
  private static final int LOCAL_KILLS = Integer.getInteger("kills.local", Moment.values().length);
  private static final int CLUSTER_KILLS = Integer.getInteger("kills.cluster", 1);
  private static final int S3_KILLS = Integer.getInteger("kills.s3", 2);

  /** More local kills than this are spread over several roots, which can run side by side. */
  private static final int MAX_KILLS_PER_ROOT = 150;

  /**
   * From this many kills on, a run has the time to archive classes, to send more jobs and to check
   * its root.
   */
  private static final int LONG_RUN = 10;

  /** The work that takes a Hadoop job. */
  private static final List<Work> BUILDS =
      List.of(Work.UPLOAD, Work.IMPORT, Work.MIRROR_PASS, Work.COMPACTION, Work.LIVE_PASS);

  @TempDir Path folder;
  private PackagedService service;
  private Storage storage;
  private Ledger ledger;
  private Random random;

  static Stream<Arguments> localRuns() {
    int roots = 1 + (LOCAL_KILLS - 1) / MAX_KILLS_PER_ROOT;
    return IntStream.range(0, roots)
        .mapToObj(root -> Arguments.of((LOCAL_KILLS + root) / roots, SEED + root));
  }

  @BeforeEach
  void prepare() throws IOException {
    service =
        new PackagedService(folder)
            .jvmFlags("-XX:+UseSerialGC")
            .settings("termdex.cleanup.grace=0s", "termdex.cleanup.interval=200ms");
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @ParameterizedTest
  @MethodSource("localRuns")
  void everyAcceptedJobTakesEffectOnceLocally(int kills, long seed) throws Exception {
    assumeTrue(kills > 0);
    Path inputs = Files.createDirectory(folder.resolve("inputs")).toRealPath();
    connect(service.storageRoot().toUri(), inputs.toUri(), new Configuration(), seed);
    killRepeatedly(kills, kills >= LONG_RUN ? 3 : 1, "locally, seed " + seed);
  }

  /** Each job on YARN takes many seconds, so there is only one for each kill. */
  @Test
  void everyAcceptedJobTakesEffectOnceOnTheCluster() throws Exception {
    assumeTrue(CLUSTER_KILLS > 0);
    TestCluster cluster = TestCluster.shared();
    URI root = cluster.newFolder();
    service.settings(cluster.settings(root));
    connect(root, cluster.newFolder(), cluster.configuration(), SEED);
    killRepeatedly(CLUSTER_KILLS, 1, "on the cluster, seed " + SEED);
  }

  @Test
  void everyAcceptedJobTakesEffectOnceOnS3() throws Exception {
    assumeTrue(S3_KILLS > 0);
    TestMinio server = TestMinio.shared();
    URI root = server.newRoot();
    service
        .jvmFlags(TestS3.NO_METADATA)
        .settings(TestMinio.settings(server.port()))
        .settings(
            "termdex.storage-root=" + root,
            "termdex.hadoop.properties." + Heartbeat.LEASE_KEY + "=1s");
    Path inputs = Files.createDirectory(folder.resolve("inputs")).toRealPath();
    connect(root, inputs.toUri(), TestMinio.configuration(server.port()), SEED);
    killRepeatedly(S3_KILLS, S3_KILLS >= LONG_RUN ? 3 : 1, "on S3, seed " + SEED);
    await().untilAsserted(() -> assertThat(server.unfinished(root)).isEmpty());
  }

  private void connect(URI root, URI inputs, Configuration hadoop, long seed) throws IOException {
    var inputFolder = new org.apache.hadoop.fs.Path(inputs);
    FileSystem files = inputFolder.getFileSystem(hadoop);
    files.mkdirs(inputFolder);
    String qualified = files.getFileStatus(inputFolder).getPath().toString().replaceFirst("/$", "");
    service.settings("termdex.allowed-paths=" + qualified);
    storage = Roots.open(root, hadoop);
    ledger = new Ledger(files, qualified, seed);
    random = new Random(seed);
  }

  private void killRepeatedly(int kills, int buildsPerKill, String title) throws Exception {
    long start = System.nanoTime();
    if (kills >= LONG_RUN) {
      service.archiveClasses();
    }
    ledger.createIndex(service.start().api());
    if (kills >= LONG_RUN) {
      // These jobs load the classes that are worth archiving.
      sendJobs(service.api(), chooseWork(0, BUILDS.size()), () -> {});
      ledger.check(service.api());
      service.stop();
      service.start();
    }
    KillTally tally = new KillTally();
    List<Moment> moments = new ArrayList<>(List.of(Moment.values()));
    for (int kill = 0; kill < kills; kill++) {
      if (kill % moments.size() == 0) {
        Collections.shuffle(moments, random);
      }
      Moment moment = moments.get(kill % moments.size());
      boolean hit = killAt(moment, chooseWork(kill, buildsPerKill));
      tally.count(hit ? moment.name() : "IDLE", storage);

      Api api = service.start().api();
      ledger.checkNoHalfJob(api);
      ledger.check(api);
    }
    assertNothingLeftOver(service.api(), storage);
    ledger.check(service.api());
    if (kills >= LONG_RUN) {
      service.check();
    }
    System.out.printf(
        "%d kills %s: %d jobs, %d s%n%s%n",
        kills,
        title,
        ledger.jobCount(),
        Duration.ofNanos(System.nanoTime() - start).toSeconds(),
        tally);
  }

  /** A deletion and some builds, in any order. The kinds of build take turns. */
  private List<Work> chooseWork(int kill, int builds) {
    List<Work> work = new ArrayList<>(List.of(Work.DELETE));
    for (int build = 0; build < builds; build++) {
      work.add(BUILDS.get((kill + build) % BUILDS.size()));
    }
    Collections.shuffle(work, random);
    return work;
  }

  /** Says whether the moment came. */
  private boolean killAt(Moment moment, List<Work> work) throws IOException {
    Api api = service.api();
    AtomicBoolean killed = new AtomicBoolean();
    long pause = random.nextInt(10_000_000);
    AtomicInteger sent = new AtomicInteger();
    CompletableFuture<Void> jobs =
        untilKilled(
            killed,
            () ->
                sendJobs(
                    api,
                    work,
                    () -> {
                      sent.incrementAndGet();
                      LockSupport.parkNanos(pause);
                    }));
    CompletableFuture<Void> lookups = untilKilled(killed, () -> lookUpForever(api));

    // Unless it aims at a request, the kill waits for them all, so that it cuts off more jobs.
    int awaited = moment.comesWithRequest() ? random.nextInt(work.size()) : work.size();
    while (sent.get() < awaited && !jobs.isDone()) {
      LockSupport.parkNanos(500_000);
    }
    boolean hit = moment.await(storage, jobs::isDone);
    // Mostly within a few milliseconds, where the next step is; at times much later.
    LockSupport.parkNanos((long) Math.pow(10, 4 + 4.5 * random.nextDouble()));
    killed.set(true);
    service.kill();
    CompletableFuture.allOf(jobs, lookups).join();
    return hit;
  }

  private void sendJobs(Api api, List<Work> work, Runnable afterEach) {
    // All files are written first, so that the requests come fast enough to queue up.
    for (Runnable request : work.stream().map(each -> ledger.prepare(each, api)).toList()) {
      request.run();
      afterEach.run();
    }
    ledger.awaitPasses(work, api);
    awaitIdle(api);
    // Clean-up comes after the last job.
    LockSupport.parkNanos(Duration.ofMillis(400).toNanos());
  }

  private void lookUpForever(Api api) {
    while (true) {
      long start = System.nanoTime();
      ledger.checkNoHalfJob(api);
      // On a busy machine, lookups without a rest would take the cores from the jobs.
      LockSupport.parkNanos(Math.min(40_000_000 + 2 * (System.nanoTime() - start), 300_000_000));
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
        .until(() -> sumOverIndexes(api, "pendingJobs") == 0);
  }

  private static int sumOverIndexes(Api api, String count) {
    return api.get("/indexes").json().findValues(count).stream().mapToInt(JsonNode::asInt).sum();
  }

  private static void assertNothingLeftOver(Api api, Storage storage) throws IOException {
    awaitIdle(api);

    await()
        .untilAsserted(
            () -> {
              // A compaction is queued only after the job that made it due has ended.
              int stored = 0;
              for (Storage.Entry index : storage.list("indexes")) {
                stored += storage.list("indexes/" + index.name() + "/segments").size();
              }
              assertThat(stored).isEqualTo(sumOverIndexes(api, "segmentCount"));
              assertThat(storage.list("queue")).isEmpty();
              assertThat(storage.list("receiving")).isEmpty();
              assertThat(storage.list("writer"))
                  .filteredOn(Storage.Entry::folder)
                  .hasSize(Moment.stagesWrites(storage) ? 1 : 0);
            });
  }
}
