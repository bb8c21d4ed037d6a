package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Service;
import io.termdex.testing.SharedService;
import io.termdex.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Mirrors and imports a {@link LogFolder} through a random history. The system properties {@code
 * logs.seed}, {@code logs.histories} and {@code logs.kills} make another or a longer run.
 */
class LiveLogsIT {
  private static final long SEED = Long.getLong("logs.seed", 1);
  private static final int HISTORIES = Integer.getInteger("logs.histories", 1);
  private static final int KILLS = Integer.getInteger("logs.kills", 1);
  private static final int PASSES = 15;
  private static final int PASSES_PER_KILL = 3;

  @TempDir Path home;

  static LongStream seeds() {
    return LongStream.range(SEED, SEED + HISTORIES);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachPassEqualsAFreshImport(long seed) throws IOException {
    Api api = SharedService.api();
    try (LogFolder folder = local(SharedService.newInputFolder(), seed)) {
      LogIndexes indexes = new LogIndexes(api, folder, "1d");
      for (int pass = 0; pass < PASSES; pass++) {
        indexes.readAndCheck(api);
        folder.change();
      }
      indexes.checkEventsHaveFields(api);
      indexes.delete(api);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void changesDuringPassesLeaveNoTrace(long seed) throws Exception {
    Api api = SharedService.api();
    try (LogFolder folder = local(SharedService.newInputFolder(), seed)) {
      LogIndexes indexes = new LogIndexes(api, folder, "1d");
      for (int round = 0; round < 4; round++) {
        AtomicBoolean stop = new AtomicBoolean();
        FutureTask<Void> writer =
            new FutureTask<>(
                () -> {
                  while (!stop.get()) {
                    folder.change();
                    Thread.sleep(20);
                  }
                  return null;
                });
        new Thread(writer).start();
        try {
          for (int pass = 0; pass < 3; pass++) {
            indexes.read(api);
          }
        } finally {
          stop.set(true);
          writer.get();
        }
        indexes.readAndCheck(api);
      }
      indexes.delete(api);
    }
  }

  @Test
  void killsLeaveNoTraceOnALocalDisk() throws IOException {
    try (LogFolder folder = local(Files.createDirectory(home.resolve("logs")), SEED)) {
      killRepeatedly(folder);
    }
  }

  @Test
  void killsLeaveNoTraceOfFilesThatAreOpenOnHdfs() throws IOException {
    TestCluster cluster = TestCluster.shared();
    try (LogFolder folder =
        new LogFolder(cluster.newFolder().toString(), cluster.configuration(), new Random(SEED))) {
      killRepeatedly(folder);
    }
  }

  private void killRepeatedly(LogFolder folder) throws IOException {
    Random random = new Random(SEED);
    try (var service =
        new PackagedService(home.resolve("service"))
            .jvmFlags("-XX:+UseSerialGC")
            .settings(
                "termdex.allowed-paths=" + folder.uri(),
                "termdex.cleanup.grace=1s",
                "termdex.cleanup.interval=200ms")
            .start()) {
      LogIndexes indexes = new LogIndexes(service.api(), folder, "1s");
      for (int kill = 0; kill < KILLS; kill++) {
        for (int pass = 0; pass < PASSES_PER_KILL; pass++) {
          folder.change();
          indexes.readAndCheck(service.api());
        }
        folder.change();
        indexes.startReading(service.api());
        LockSupport.parkNanos(random.nextInt(300_000_000));
        service.kill();
        folder.change();
        indexes.readAndCheck(service.start().api());
      }

      // Nothing asks for this pass, so the schedule has survived the restart.
      Api api = service.api();
      JsonNode lastPass = api.get(indexes.aMirror()).json().path("lastPass");
      await().until(() -> !api.get(indexes.aMirror()).json().path("lastPass").equals(lastPass));
      try (Service replica = Service.start(service.storageRoot(), "termdex.read-only=true")) {
        JsonNode mirror = replica.api().get(indexes.aMirror()).json();
        assertThat(mirror.path("lastGoodPass").isString()).isTrue();
        replica.api().post(indexes.aMirror() + "/run").problem(403, "read_only");
      }
    }
  }

  private static LogFolder local(Path folder, long seed) throws IOException {
    return new LogFolder("file:" + folder.toRealPath(), new Configuration(), new Random(seed));
  }
}
