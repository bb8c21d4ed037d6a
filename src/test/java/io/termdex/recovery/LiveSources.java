package io.termdex.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.table.IcebergTable;
import io.termdex.testing.Api;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tools.jackson.databind.JsonNode;

/**
 * A log that grows and an Iceberg table that gets new versions, under one mirror. Nothing asks to
 * compact their index, so the service does that by itself.
 *
 * <p>Step N adds line N to the log and row N to the table, and deletes the oldest row once there
 * are a few. So the number of steps says all that the index must hold.
 */
final class LiveSources {
  static final String MIRROR_NAME = "live";
  private static final String MIRROR = "/indexes/live/mirrors/" + MIRROR_NAME;
  private static final int KEPT_ROWS = 5;

  private final FileSystem files;
  private final String uri;
  private IcebergTable table;
  private volatile int steps;
  private volatile int checkedSteps;

  LiveSources(FileSystem files, String uri) {
    // The local file system cannot append through its layer of checksums.
    this.files = files instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : files;
    this.uri = uri;
  }

  /** Takes one step, and returns the request for a pass. A kill may come before its job. */
  Runnable change(Api api) {
    int step = steps + 1;
    steps = step;
    try {
      var log = new Path(uri + "/app.log");
      try (OutputStream out = step == 1 ? files.create(log) : files.append(log)) {
        out.write("2026-12-01 09:00:00 INFO line%d\n".formatted(step).getBytes(UTF_8));
      }
      if (step == 1) {
        table = IcebergTable.create(uri + "/table", files.getConf(), 2);
        table.append(table.row(1L, "row1"));
      } else {
        table.deleteByPosition(
            row -> row.get(0, Long.class) == step - KEPT_ROWS,
            table.row((long) step, "row" + step));
      }
    } catch (IOException e) {
      // An UncheckedIOException would pass for a connection that the kill has cut.
      throw new IllegalStateException(e);
    }
    return () -> startPass(api);
  }

  void awaitPass(Api api) {
    await().pollInSameThread().until(() -> indexed(api).contains("line" + steps + ":1"));
  }

  /** Finishes the last step, whether or not its pass was cut off. */
  void check(Api api) {
    if (checkedSteps < steps) {
      startPass(api);
      // No pass may be left over, since it could see the next step half written.
      await().pollInSameThread().until(() -> api.post(MIRROR + "/run?wait=true").status() == 200);
      checkedSteps = steps;
    }
    checkNoHalfPass(api);
  }

  void checkNoHalfPass(Api api) {
    if (checkedSteps > 0) {
      assertThat(indexed(api)).isIn(after(checkedSteps), after(steps));
    }
  }

  /** This request also makes the mirror, if there is none yet. */
  private void startPass(Api api) {
    assertThat(api.put(MIRROR, Map.of("paths", List.of(uri), "every", "1d")).status())
        .isIn(200, 201);
  }

  /** Each line's and each row's own word, with how often one generation of the index has it. */
  private static List<String> indexed(Api api) {
    JsonNode terms = api.get("/terms?index=live&limit=10000").json().path("terms");
    return terms
        .valueStream()
        .map(term -> term.path("term").asString() + ":" + term.path("totalCount"))
        .filter(term -> term.matches("(line|row)\\d.*"))
        .sorted()
        .toList();
  }

  private static List<String> after(int steps) {
    List<String> words = new ArrayList<>();
    IntStream.rangeClosed(1, steps).forEach(step -> words.add("line" + step + ":1"));
    IntStream.rangeClosed(Math.max(1, steps - KEPT_ROWS + 1), steps)
        .forEach(step -> words.add("row" + step + ":1"));
    return words.stream().sorted().toList();
  }
}
