package io.termdex.benchmark.tables;

import static io.termdex.benchmark.input.DuckDb.literal;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.DuckDb;
import io.termdex.benchmark.input.Table;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Comparison;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

@Command(
    name = "tables",
    description = "Questions about a table's words and fields, beside DuckDB on one Parquet file.")
public final class TablesBenchmark extends Experiment {
  @Option(names = "--table", split = ",", paramLabel = "TABLE", description = "What to ask about.")
  List<Table> tables = List.of(Table.values());

  @Option(names = "--only", split = ",", paramLabel = "QUESTION", description = "What to ask.")
  List<String> only = List.of();

  @Option(names = "--rows", description = "The rows of each table.")
  long rows = 2_000_000;

  @Option(names = "--from", description = "The kind of file that Termdex indexes.")
  Table.Format format = Table.Format.JSONL;

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description = "Where to keep the generated files, and to look for those of an earlier run.")
  @Nullable Path keep;

  @Option(names = "--seconds", description = "The length of a round, and of a warm-up.")
  double seconds = 0.3;

  private int failures;

  TablesBenchmark() {
    warmUps = 3;
  }

  @Override
  protected void run() throws Exception {
    List<String> names =
        tables.stream()
            .flatMap(table -> Question.about(table).stream())
            .map(Question::name)
            .toList();
    if (!names.containsAll(only)) {
      throw usageError("--only takes these questions: " + String.join(", ", names));
    }
    Path folder = keep == null ? newFolder("tables") : existingFolder(keep);
    for (Table table : tables) {
      List<Question> questions =
          Question.about(table).stream()
              .filter(question -> only.isEmpty() || only.contains(question.name()))
              .toList();
      if (!questions.isEmpty()) {
        ask(questions, table, folder);
      }
    }
    if (failures > 0) {
      throw new IllegalStateException(failures + " questions were refused or answered wrongly.");
    }
  }

  private void ask(List<Question> questions, Table table, Path folder) throws Exception {
    Path input = table.file(folder, rows, format);
    Path parquet = table.file(folder, rows, Table.Format.PARQUET);
    try (DuckDb duckDb = new DuckDb();
        Termdex termdex = startTermdex(folder)) {
      duckDb.execute("SET parquet_metadata_cache = true; SET preserve_insertion_order = false");
      duckDb.execute("CREATE VIEW t AS FROM read_parquet(" + literal(parquet) + ")");
      TermdexIndex index = termdex.newIndex(true);
      Build build = index.buildFromRows(input);
      index.awaitIdle();
      requireEqual("the number of rows", rows, build.documents());
      System.out.printf(
          Locale.ROOT,
          "%s: %.0f MB (Parquet %.0f MB), a first build of %.1f s, an index of %.0f MB or %.2f of"
              + " the input%n",
          input.getFileName(),
          Files.size(input) / 1e6,
          Files.size(parquet) / 1e6,
          build.seconds(),
          build.megabytes(),
          (double) build.bytes() / Files.size(input));
      Path answers = newFolder("answers");
      for (Question question : questions) {
        try {
          new Asking(question, index, duckDb, answers).compare();
        } catch (IOException refusal) {
          fail(question, "REFUSED: " + refusal.getMessage());
        }
      }
    }
  }

  private void fail(Question question, String how) {
    failures++;
    System.out.println(question.name() + ": " + how);
  }

  /** One question on both sides. Records that are taken out go to a file on each. */
  private final class Asking {
    private final Question question;
    private final TermdexIndex index;
    private final DuckDb duckDb;
    private final String target;
    private final Path ourFile;
    private final Path theirFile;

    Asking(Question question, TermdexIndex index, DuckDb duckDb, Path answers)
        throws URISyntaxException {
      this.question = question;
      this.index = index;
      this.duckDb = duckDb;
      URI request = new URI(null, null, question.route(), question.parameters(), null);
      target = index.target(request.getRawPath(), request.getRawQuery());
      ourFile = answers.resolve("termdex.jsonl");
      theirFile = answers.resolve("duckdb.jsonl");
    }

    void compare() throws Exception {
      Jvm.awaitQuiet();
      Comparison<Double> first = Comparison.inTurn(1, List.of(ourSide(0), theirSide(0)));
      List<String> ours = Replies.comparable(question, ourAnswer());
      List<String> theirs = Replies.comparable(question, theirAnswer());
      if (!ours.equals(theirs)) {
        int row = Arrays.mismatch(ours.toArray(), theirs.toArray());
        fail(
            question,
            "WRONG: Termdex has %d rows and DuckDB %d. Row %d is %s and %s"
                .formatted(ours.size(), theirs.size(), row + 1, at(ours, row), at(theirs, row)));
        return;
      }
      first.printTime(question.name() + ", first, ms", Double::doubleValue);
      warmUp(ourSide(seconds), theirSide(seconds));
      Jvm.awaitQuiet();
      time(ourSide(seconds), theirSide(seconds))
          .printTime(question.name() + ", warm, ms", Double::doubleValue);
    }

    private Side<Double> ourSide(double forSeconds) {
      return repeated(
          "Termdex",
          forSeconds,
          () ->
              question.takesRowsOut()
                  ? index.server().save(target, ourFile)
                  : index.server().drain(target));
    }

    private Side<Double> theirSide(double forSeconds) {
      return repeated(
          "DuckDB",
          forSeconds,
          () -> {
            if (!question.takesRowsOut()) {
              return duckDb.rows(question.sql());
            }
            duckDb.execute("COPY (" + question.sql() + ") TO " + literal(theirFile));
            return theirFile;
          });
    }

    private List<List<String>> ourAnswer() throws IOException, SQLException {
      return question.takesRowsOut()
          ? digest(ourFile)
          : Replies.rows(question, JsonMapper.shared().readTree(index.server().read(target)));
    }

    private List<List<String>> theirAnswer() throws SQLException {
      return question.takesRowsOut() ? digest(theirFile) : duckDb.rows(question.sql());
    }

    /** The number of records and a hash of them all, read as the table's own types. */
    private List<List<String>> digest(Path records) throws SQLException {
      duckDb.execute("CREATE OR REPLACE TABLE taken AS FROM t LIMIT 0");
      duckDb.execute("COPY taken FROM " + literal(records));
      return duckDb.rows("SELECT count(*), '#' || sum(hash(taken)) FROM taken");
    }
  }

  private static String at(List<String> rows, int row) {
    return row < rows.size() ? rows.get(row) : "missing";
  }

  /** A round gives the mean of many requests, since one is too short to time or to warm a JVM. */
  private static Side<Double> repeated(String name, double forSeconds, Callable<?> request) {
    return new Side<>(name, () -> 1000 * Stopwatch.meanSecondsOf(request, forSeconds));
  }
}
