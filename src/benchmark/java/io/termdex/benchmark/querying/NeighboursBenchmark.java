package io.termdex.benchmark.querying;

import static io.termdex.benchmark.input.DuckDb.literal;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.DuckDb;
import io.termdex.benchmark.input.Prose;
import io.termdex.benchmark.input.Unit;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Command(
    name = "neighbours",
    description = "The words that follow a phrase, beside a regular expression in DuckDB.")
public final class NeighboursBenchmark extends Experiment {
  private static final int LINES_PER_FILE = 1000;
  private static final int WORDS_PER_LINE = 40;
  private static final int LISTED = 100;
  private static final double ROUND_SECONDS = 0.5;

  /** The commonest words that follow a phrase, in the Parquet file. */
  private static final String SQL =
      """
      SELECT word, count(*) AS n
      FROM (SELECT lower(unnest(regexp_extract_all(text, '(?i)\\b%s\\W+(\\w+)', 1))) AS word
            FROM read_parquet(%s))
      GROUP BY word ORDER BY n DESC, word LIMIT %d""";

  @Option(names = "--lines", description = "The lines of generated prose, of 40 words each.")
  long lines = 4_000_000;

  @Option(
      names = "--occurrences",
      split = ",",
      paramLabel = "COUNT",
      description = "How often each phrase occurs, spread evenly over the lines.")
  List<Long> occurrences = List.of(1000L, 100_000L);

  @Option(names = "--unit", description = "What a document is.")
  Unit unit = Unit.FILE;

  NeighboursBenchmark() {
    warmUps = 3;
  }

  @Override
  protected void run() throws Exception {
    if (occurrences.stream().anyMatch(count -> count < 1 || count > lines)) {
      throw usageError("--occurrences must lie from 1 to --lines.");
    }
    Path folder = newFolder("prose");
    Path parquet = newFolder("table").resolve("prose.parquet");
    System.out.printf("%d MB of text%n", write(folder) / 1_000_000);
    try (DuckDb duckDb = new DuckDb();
        Termdex termdex = startTermdex(folder)) {
      duckDb.execute("SET parquet_metadata_cache = true; SET preserve_insertion_order = false");
      duckDb.execute(
          "COPY (FROM read_csv(%s, header = false, columns = {text: 'VARCHAR'})) TO %s"
              .formatted(literal(folder.resolve("*.txt")), literal(parquet)));
      TermdexIndex index = termdex.newIndex(true);
      index.add(folder, unit);
      index.awaitIdle();
      for (long count : occurrences) {
        String request =
            index.target(
                "/neighbours", "limit=" + LISTED + "&word=" + phrase(count).replace(' ', '+'));
        String sql = SQL.formatted(phrase(count).replace(" ", "\\W+"), literal(parquet), LISTED);
        JsonNode page = JsonMapper.shared().readTree(index.server().read(request));
        requireEqual("the occurrences", count, page.required("totalCount").asLong());
        requireEqual("the neighbours", rowsOf(page), duckDb.rows(sql));
        inTurn(
                repeated("Termdex", () -> index.server().drain(request)),
                repeated("DuckDB", () -> duckDb.rows(sql)))
            .printTime(count + " occurrences, ms", Double::doubleValue);
      }
    }
  }

  /** Like most phrases, it has a common word and a rarer one. */
  private static String phrase(long count) {
    return "the needle" + count;
  }

  /** Returns how many bytes were written. */
  private long write(Path folder) throws IOException {
    Prose prose = Prose.english();
    long bytes = 0;
    for (long first = 0; first < lines; first += LINES_PER_FILE) {
      StringBuilder text = new StringBuilder();
      for (long line = first; line < Math.min(lines, first + LINES_PER_FILE); line++) {
        text.append(prose.words(WORDS_PER_LINE / 2));
        for (long count : occurrences) {
          if (line * count % lines < count) {
            text.append(' ').append(phrase(count)).append(' ').append(prose.words(1));
          }
        }
        text.append(' ').append(prose.words(WORDS_PER_LINE / 2)).append(".\n");
      }
      bytes += Files.size(Files.writeString(folder.resolve(first + ".txt"), text));
    }
    return bytes;
  }

  private static List<List<String>> rowsOf(JsonNode page) {
    return page.required("neighbours")
        .valueStream()
        .map(entry -> entry.valueStream().map(JsonNode::asString).toList())
        .toList();
  }

  private static Side<Double> repeated(String name, Callable<?> request) {
    return new Side<>(name, () -> 1000 * Stopwatch.meanSecondsOf(request, ROUND_SECONDS));
  }
}
