package io.termdex.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Upload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A thousand small jobs, with lookups going on through every commit, compaction and clean-up. */
class SteadyStateIT {
  private static final List<String> INDEXES = List.of("left", "right");
  private static final int NAMES = 40;
  private static final int WARM_UP_JOBS = 100;
  private static final int JOBS = 500;

  private final ExecutorService threads = Executors.newCachedThreadPool();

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
      Api api = service.api();
      INDEXES.forEach(index -> upload(api, index, 0, 1));

      work(api, 1, WARM_UP_JOBS);
      long threadsBefore = threadCount(service);
      long heapBefore = liveHeapBytes(service);
      long scratchBefore = fileCount(scratch.toFile());
      assertThat(List.of(scratch, service.storageRoot().resolve("indexes")))
          .allMatch(Files::isDirectory);

      work(api, WARM_UP_JOBS, JOBS);
      await()
          .untilAsserted(
              () -> {
                assertThat(threadCount(service)).isLessThanOrEqualTo(threadsBefore + 8);
                assertThat(fileCount(scratch.toFile())).isLessThanOrEqualTo(scratchBefore);
                // One segment left behind by each job would make ten times as many.
                assertThat(fileCount(service.storageRoot().resolve("indexes").toFile()))
                    .isLessThan(600);
                // That allows a job under 3 kB. One Hadoop Configuration takes over a hundred.
                assertThat(liveHeapBytes(service)).isLessThan(heapBefore + 2_000_000);
              });
      assertThat(service.log()).doesNotContain("WARN", "ERROR");
    }
  }

  private void work(Api api, int from, int to) {
    CompletableFuture<?> uploads =
        CompletableFuture.allOf(
            INDEXES.stream()
                .map(
                    index ->
                        CompletableFuture.runAsync(() -> upload(api, index, from, to), threads))
                .toArray(CompletableFuture<?>[]::new));
    await()
        .atMost(Duration.ofMinutes(15))
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              INDEXES.forEach(index -> checkLookup(api, index));
              return uploads.isDone();
            });
    uploads.join();
    for (String index : INDEXES) {
      assertThat(api.counts(index, "word")).hasSize(2 * NAMES);
      await().until(() -> api.lookUp(index, "word").path("pendingJobs").asInt() == 0);
    }
  }

  /** Each job adds or replaces two files, which hold the word three times between them. */
  private static void upload(Api api, String index, int from, int to) {
    IntStream.range(from, to)
        .forEach(
            job ->
                api.add(
                    index,
                    Upload.of(job % NAMES + "a", "word " + job),
                    Upload.of(job % NAMES + "b", "word word " + job)));
  }

  private static void checkLookup(Api api, String index) {
    JsonNode found = api.get("/terms/word?snippets=true&index=" + index).json();
    int documents = found.path("documentCount").asInt();
    assertThat(found.path("postings")).hasSize(documents);
    assertThat(2 * found.path("totalCount").asInt()).isPositive().isEqualTo(3 * documents);
  }

  /** Unlike Files.walk, this bears with a folder that the service removes meanwhile. */
  private static long fileCount(File file) {
    File[] children = file.listFiles();
    return 1
        + (children == null ? 0 : Stream.of(children).mapToLong(SteadyStateIT::fileCount).sum());
  }

  private static long threadCount(PackagedService service) throws IOException {
    return jcmd(service, "Thread.print").lines().filter(line -> line.startsWith("\"")).count();
  }

  /** The histogram collects garbage first, and ends with the total. */
  private static long liveHeapBytes(PackagedService service) throws IOException {
    String histogram = jcmd(service, "GC.class_histogram").strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
  }

  private static String jcmd(PackagedService service, String command) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process process = new ProcessBuilder(jcmd, Long.toString(service.pid()), command).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }
}
