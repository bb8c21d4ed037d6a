package io.termdex.benchmark.building;

import io.termdex.benchmark.experiment.TwoJarsExperiment;
import io.termdex.benchmark.input.Corpus;
import io.termdex.benchmark.input.GeneratedFiles;
import io.termdex.benchmark.input.Prose;
import io.termdex.benchmark.input.Table;
import io.termdex.benchmark.input.Unit;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "formats",
    description =
        "Building tables, pages, English and Chinese, and compacting, beside another jar.")
public final class FormatsBenchmark extends TwoJarsExperiment {
  private static final int SEGMENTS = 4;

  /** HTML is several times slower than the rest, so there is less of it. */
  private static final int HTML_DIVISOR = 4;

  /** As JSON Lines. The other tables have the same rows, in fewer bytes. */
  private static final int BYTES_PER_EVENT = 179;

  @Option(names = "--megabytes", description = "The size of each input. HTML gets a quarter.")
  double megabytes = 50;

  @Option(names = "--only", split = ",", paramLabel = "WORK", description = "What to time.")
  List<Work> only = List.of(Work.values());

  @Option(
      names = "--english",
      paramLabel = "FOLDER",
      description = "Text for standard and english, in place of generated text.")
  @Nullable Path english;

  @Option(
      names = "--chinese",
      paramLabel = "FOLDER",
      description = "Text for chinese, in place of generated text.")
  @Nullable Path chinese;

  FormatsBenchmark() {
    rounds = 2;
  }

  @Override
  protected void run() throws Exception {
    for (Work work : only) {
      Path folder = input(work);
      double size = Corpus.under(folder).read() / 1e6;
      try (Termdex other = startOtherJar(Map.of(), folder);
          Termdex ours = startTermdex(folder)) {
        List<Side<Build>> sides = sides(ours, other, termdex -> round(work, termdex, folder));
        String what =
            String.format(Locale.ROOT, "%s of %.1f MB", work.name().toLowerCase(Locale.ROOT), size);
        print(what + ", first", firstBuilds(sides), size);
        print(what + ", warm", warmBuilds(sides), size);
      }
    }
  }

  private static void print(String what, Comparison<Build> builds, double size) {
    builds.printTime(what + ", s", Build::seconds);
    builds.print(what + ", MB/s", build -> size / build.seconds());
  }

  private Path input(Work work) throws IOException, SQLException {
    long bytes = (long) (megabytes * 1e6);
    Path folder = newFolder("input");
    return switch (work) {
      case CSV, JSONL, PARQUET -> {
        Table.EVENTS.file(folder, bytes / BYTES_PER_EVENT, Table.Format.valueOf(work.name()));
        yield folder;
      }
      case HTML -> GeneratedFiles.html(folder, bytes / HTML_DIVISOR);
      case STANDARD, ENGLISH ->
          english != null
              ? existingFolder(english)
              : GeneratedFiles.text(folder, bytes, Prose.english());
      case CHINESE ->
          chinese != null
              ? existingFolder(chinese)
              : GeneratedFiles.text(folder, bytes, Prose.chinese());
      case COMPACTION -> {
        Prose prose = Prose.english();
        for (int segment = 0; segment < SEGMENTS; segment++) {
          GeneratedFiles.text(
              Files.createDirectory(part(folder, segment)), bytes / SEGMENTS, prose);
        }
        yield folder;
      }
    };
  }

  private static Path part(Path folder, int segment) {
    return folder.resolve("segment" + segment);
  }

  private static Build round(Work work, Termdex termdex, Path folder) throws Exception {
    TermdexIndex index = termdex.newIndex(work == Work.ENGLISH ? "english" : "standard", true);
    return switch (work) {
      case CSV, JSONL, PARQUET -> index.buildAndDelete(TermdexIndex.uri(folder), "&unit=record");
      case HTML -> index.buildAndDelete(TermdexIndex.uri(folder), "");
      case STANDARD, ENGLISH, CHINESE -> index.buildAndDelete(folder, Unit.FILE);
      case COMPACTION -> compact(index, folder);
    };
  }

  private static Build compact(TermdexIndex index, Path folder) throws Exception {
    for (int segment = 0; segment < SEGMENTS; segment++) {
      index.add(part(folder, segment), Unit.FILE);
    }
    index.awaitIdle();
    requireEqual("the segments to compact", (long) SEGMENTS, index.statistic("segmentCount"));
    Jvm.awaitQuiet();
    Stopwatch stopwatch = Stopwatch.start();
    index.compact();
    Build build =
        new Build(stopwatch.seconds(), index.statistic("documentCount"), index.statistic("bytes"));
    requireEqual("the compacted segments", 1L, index.statistic("segmentCount"));
    index.delete();
    return build;
  }

  /** What can be timed. The standard analyzer reads the same text as the English one. */
  enum Work {
    CSV,
    JSONL,
    PARQUET,
    HTML,
    STANDARD,
    ENGLISH,
    CHINESE,
    COMPACTION
  }
}
