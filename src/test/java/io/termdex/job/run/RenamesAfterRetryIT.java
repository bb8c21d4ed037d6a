package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.job.ImportFixture;
import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A line that only a retry could read stays under its file's old name when that is renamed. */
class RenamesAfterRetryIT extends ImportFixture {
  private static final ReadOptions BY_LINE = Rig.by(ReadOptions.Unit.LINE);
  private static final String LATIN = "ISO-8859-1";

  /** The file takes each name in turn, and is imported. With a "+" it also grows by a line. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.log b.log a.log",
        "a.log b.log +a.log",
        "a.log +b.log +c.log a.log",
        "a.log.1 a.log a.log.1",
        "a.log a.log.gz a.log",
        "a.log a.log.gz b.log"
      })
  void eachLineCountsOnceOrIsSkipped(String series) throws IOException {
    List<String> steps = List.of(series.split(" ", -1));
    String name = steps.get(0);
    write(name, "word\ncafé\n");
    int lines = 2;
    JobView job = rig.importInputs(BY_LINE);
    rig.retry(job, LATIN);

    for (String step : steps.subList(1, steps.size())) {
      String next = step.replace("+", "");
      move(name, next);
      name = next;
      if (step.startsWith("+")) {
        Files.writeString(rig.inputs.resolve(name), "word\n", StandardOpenOption.APPEND);
        lines++;
      }
      job = rig.importInputs(BY_LINE);

      Map<String, Integer> goodLines = new HashMap<>(Map.of(id(name + "#L1"), 1));
      for (int line = 3; line <= lines; line++) {
        goodLines.put(id(name + "#L" + line), 1);
      }
      assertThat(rig.counts().get("word")).as(step).isEqualTo(goodLines);
      assertThat(job.result().skipped()).as(step).isOne();
    }

    rig.retry(job, LATIN);
    assertThat(rig.counts().get("café")).containsOnlyKeys(id(name + "#L2"));
    assertThat(rig.importInputs(BY_LINE).result().missing()).isZero();
  }

  @Test
  void severalFilesLeaveLinesWhileOthersAreRestoredFromCopies() throws IOException {
    for (String name : List.of("a", "c", "e")) {
      write(name, "word " + name + "\ncafé\n");
    }
    write("b", "two\n");
    write("d", "four\n");
    rig.retry(rig.importInputs(BY_LINE), LATIN);
    Map<String, String> newNames = Map.of("a", "z", "c", "y", "e", "x");
    for (var names : newNames.entrySet()) {
      move(names.getKey(), names.getValue());
    }
    for (String name : List.of("b", "d")) {
      Path file = rig.inputs.resolve(name);
      Path copy = Files.copy(file, rig.inputs.resolve("copy"));
      Files.setLastModifiedTime(copy, Files.getLastModifiedTime(file));
      Files.delete(file);
      Files.move(copy, file);
    }
    assertThat(rig.importInputs(BY_LINE).result().unchanged()).isEqualTo(2);
    for (var names : newNames.entrySet()) {
      move(names.getValue(), names.getKey());
    }

    rig.retry(rig.importInputs(BY_LINE), LATIN);

    assertThat(rig.counts().get("word")).containsOnlyKeys(id("a#L1"), id("c#L1"), id("e#L1"));
    assertThat(rig.counts().get("café")).containsOnlyKeys(id("a#L2"), id("c#L2"), id("e#L2"));
  }

  /** Compresses or expands the file if the names ask for it. Like gzip, that keeps its time. */
  private void move(String from, String to) throws IOException {
    Path source = rig.inputs.resolve(from);
    Path target = rig.inputs.resolve(to);
    if (from.endsWith(".gz") == to.endsWith(".gz")) {
      Files.move(source, target);
      return;
    }
    try (InputStream stored = Files.newInputStream(source);
        InputStream in = from.endsWith(".gz") ? new GZIPInputStream(stored) : stored;
        OutputStream file = Files.newOutputStream(target);
        OutputStream out = to.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      in.transferTo(out);
    }
    Files.setLastModifiedTime(target, Files.getLastModifiedTime(source));
    Files.delete(source);
  }
}
