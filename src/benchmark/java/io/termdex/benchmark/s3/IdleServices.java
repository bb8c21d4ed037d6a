package io.termdex.benchmark.s3;

import static io.termdex.benchmark.experiment.Experiment.requireEqual;

import io.termdex.benchmark.sides.TermdexIndex;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What a writer and its replica ask of S3 while nobody uses them. */
final class IdleServices {
  private IdleServices() {}

  static void measure(FarStore store, int indexes, Duration watched) throws Exception {
    URI root = store.newRoot();
    try (FarService writer = store.startWriter(root, Map.of())) {
      writer.relay().delay(Duration.ZERO);
      for (int number = 1; number < indexes; number++) {
        writer.termdex().newIndex(true);
      }
      TermdexIndex last = writer.termdex().newIndex(true);
      last.upload(Map.of("a.txt", "word"));
      writer.relay().delay(store.delay());
      try (FarService replica = store.startReplica(root)) {
        requireEqual(
            "the number of documents",
            1L,
            replica.termdex().index(last.name()).statistic("documentCount"));
        Traffic<Traffic<Duration>> ofWriter =
            writer.watch(() -> replica.watch(() -> rest(watched)));
        store.print("an idle replica of " + indexes + " indexes", List.of(ofWriter.result()));
        store.print("its idle writer", List.of(ofWriter));
      }
    }
  }

  private static Duration rest(Duration time) throws InterruptedException {
    Thread.sleep(time.toMillis());
    return time;
  }
}
