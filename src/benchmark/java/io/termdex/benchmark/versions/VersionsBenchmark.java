package io.termdex.benchmark.versions;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import io.termdex.table.IcebergTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.data.Record;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "versions",
    description =
        "Importing a table of Delta Lake or Iceberg again, unchanged and after a few rows were"
            + " deleted, beside the first time.")
public final class VersionsBenchmark extends Experiment {
  private static final int ROWS_OF_A_FILE = 100;
  private static final int ROWS_OF_A_DELETE = 5;

  @Option(names = "--files", description = "How many data files, of 100 rows each.")
  int files = 10_000;

  /** The seconds of three imports into one index. */
  private record Round(double first, double unchanged, double deletes) {}

  @Override
  protected void run() throws Exception {
    if (files < warmUps + rounds) {
      throw usageError("Each round deletes from a file of its own, so give more --files.");
    }
    Path model = writeDataFile();
    Path delta = newFolder("delta");
    Path iceberg = newFolder("iceberg");
    List<Path> deltaFiles = copy(model, delta);
    List<Path> icebergFiles = copy(model, iceberg);
    var deltaTable = new DeltaOfFiles(delta, deltaFiles, ROWS_OF_A_FILE);
    var icebergTable = new IcebergOfFiles(iceberg, icebergFiles, ROWS_OF_A_FILE);
    try (Termdex termdex = startTermdex(delta, iceberg)) {
      List<Round> ofDelta = new ArrayList<>();
      List<Round> ofIceberg = new ArrayList<>();
      for (int round = 0; round < warmUps + rounds; round++) {
        long rows = (long) files * ROWS_OF_A_FILE - (long) round * ROWS_OF_A_DELETE;
        ofDelta.add(follow(termdex, delta, deltaTable, rows, deltaFiles.get(round)));
        ofIceberg.add(follow(termdex, iceberg, icebergTable, rows, icebergFiles.get(round)));
      }
      print("Delta Lake", ofDelta.subList(warmUps, ofDelta.size()));
      print("Iceberg", ofIceberg.subList(warmUps, ofIceberg.size()));
    }
  }

  private Path writeDataFile() throws IOException {
    var table = IcebergTable.create(newFolder("model").toString(), new Configuration(), 2);
    List<Record> rows =
        LongStream.range(0, ROWS_OF_A_FILE)
            .mapToObj(id -> table.row(id, "person " + id, "city " + id % 7))
            .toList();
    return Path.of(table.write(rows).get(0).location());
  }

  private List<Path> copy(Path model, Path table) throws IOException {
    Path data = Files.createDirectory(table.resolve("data"));
    List<Path> copies = new ArrayList<>();
    for (int number = 0; number < files; number++) {
      copies.add(Files.copy(model, data.resolve("part-" + number + ".parquet")));
    }
    return copies;
  }

  private static Round follow(
      Termdex termdex, Path folder, VersionedTable table, long rows, Path losingRows)
      throws Exception {
    TermdexIndex index = termdex.newIndex(true);
    double first = secondsOfImport(index, folder, rows, rows);
    double unchanged = secondsOfImport(index, folder, 0, rows);
    table.deleteFirstRows(losingRows, ROWS_OF_A_DELETE);
    double deletes = secondsOfImport(index, folder, 0, rows - ROWS_OF_A_DELETE);
    index.delete();
    return new Round(first, unchanged, deletes);
  }

  private static double secondsOfImport(TermdexIndex index, Path folder, long added, long held)
      throws Exception {
    index.awaitIdle();
    Jvm.awaitQuiet();
    Build build = index.buildFromRows(folder);
    requireEqual("the number of new rows", added, build.documents());
    requireEqual("the number of rows", held, index.statistic("documentCount"));
    return build.seconds();
  }

  private static void print(String format, List<Round> timed) {
    print(format, timed, "unchanged", Round::unchanged);
    print(format, timed, "only deletes", Round::deletes);
  }

  private static void print(
      String format, List<Round> timed, String side, Function<Round, Double> seconds) {
    List<Double> first = timed.stream().map(Round::first).toList();
    Comparison.of(side, timed.stream().map(seconds).toList(), "first", first)
        .printTime(format + ", s", Double::doubleValue);
  }
}
