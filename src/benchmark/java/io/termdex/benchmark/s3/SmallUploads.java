package io.termdex.benchmark.s3;

import io.termdex.benchmark.sides.TermdexIndex;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What a job of one small file takes, and how soon after its end a replica shows the file. */
final class SmallUploads {
  private static final int WARM_UPS = 2;

  /** With one more, the index would be compacted. */
  private static final int UPLOADS = 7;

  private static final int LONGEST_PAUSE_MILLIS = 1000;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private SmallUploads() {}

  static void measure(FarStore store) throws Exception {
    URI root = store.newRoot();
    List<Traffic<?>> jobs = new ArrayList<>();
    List<Traffic<?>> waits = new ArrayList<>();
    var random = new Random(1);
    try (FarService writer = store.startWriter(root, Map.of())) {
      TermdexIndex index = writer.termdex().newIndex(true);
      try (FarService replica = store.startReplica(root)) {
        TermdexIndex followed = replica.termdex().index(index.name());
        for (int number = 0; number < UPLOADS; number++) {
          String word = "word" + number;
          // Otherwise each upload would keep step with the replica's looks.
          Thread.sleep(random.nextInt(LONGEST_PAUSE_MILLIS));
          jobs.add(writer.watch(() -> index.upload(Map.of(word + ".txt", word))));
          waits.add(replica.watch(() -> awaitDocument(followed, word)));
        }
      }
    }
    store.print("a small upload", jobs.subList(WARM_UPS, UPLOADS));
    store.print("until a replica finds its word", waits.subList(WARM_UPS, UPLOADS));
  }

  private static String awaitDocument(TermdexIndex index, String word) throws Exception {
    String id = word + ".txt";
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!index.lookUp(word).findValuesAsString("document").equals(List.of(id))) {
      if (System.nanoTime() > deadline) {
        throw new IllegalStateException("The replica does not show " + id);
      }
      Thread.sleep(20);
    }
    return id;
  }
}
