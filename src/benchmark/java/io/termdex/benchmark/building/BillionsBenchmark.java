package io.termdex.benchmark.building;

import static io.termdex.benchmark.sides.Server.encode;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.input.Unit;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/**
 * The input is hard links to one file, so it takes up little disk. A power of two of lines in each
 * puts document 2^31 at the start of a file, where the rare word's pages step over it.
 */
@Command(
    name = "billions",
    description = "One index of over 2^31 lines of one word: each answer is checked, and timed.")
public final class BillionsBenchmark extends Experiment {
  private static final int LINES_PER_FILE = 1 << 22;
  private static final String COMMON = "word";
  private static final String RARE = "rare";

  /** The rare word is on the first and the last line of each file. */
  private static final int RARE_PER_FILE = 2;

  /** The last line of one file, and the rare lines of the two files after it. */
  private static final int PAGE = 5;

  @Option(
      names = "--files",
      description = "Files of 4,194,304 lines. Document 2^31 is the first of the 513th.")
  int files = 514;

  @Override
  protected void run() throws Exception {
    if (files < 3) {
      throw usageError("--files must be 3 or more.");
    }
    Path folder = newFolder("input");
    writeInput(folder);
    try (Termdex termdex = startTermdex(Map.of("termdex.limits.query.time", "30m"), folder)) {
      TermdexIndex index = termdex.newIndex(false);
      Build build = index.build(folder, Unit.LINE);
      require("the build", documents(), build.documents());
      index.awaitIdle();
      System.out.printf(
          "%,d documents in %d segments and %,d MB, built in %.0f s%n",
          build.documents(),
          index.statistic("segmentCount"),
          index.statistic("bytes") / 1_000_000,
          build.seconds());
      ask(index, folder);
      change(index, folder);
    }
  }

  private void ask(TermdexIndex index, Path folder) throws Exception {
    long rare = (long) RARE_PER_FILE * files;
    check("lookup of the common word", documents() - rare, () -> holders(index, COMMON));
    check("lookup of the rare word", rare, () -> holders(index, RARE));
    check(
        "search for the rare word",
        rare,
        () -> index.server().get(index.searchTarget(RARE)).required("total").asLong());
    String lastFile = fileName(files - 1);
    check(
        "count by file of the last file's common word",
        Map.of(lastFile, (long) LINES_PER_FILE - RARE_PER_FILE),
        () ->
            index.counts(
                "by=file.name&filter=" + COMMON + "&filter=" + encode("file.name:=" + lastFile)));
    check(
        "count of all with the common word",
        documents() - rare,
        () -> index.countSelected("filter=" + COMMON));

    // The page starts at the document before the last two files.
    int boundary = files - 2;
    String page =
        index.target(
            "/terms/" + RARE,
            "limit=" + PAGE + "&cursor=" + cursorAfter(index, RARE_PER_FILE * boundary - 1));
    List<String> expected =
        LongStream.range((long) RARE_PER_FILE * boundary - 1, rare)
            .mapToObj(
                posting ->
                    source(folder, (int) (posting / RARE_PER_FILE))
                        + "#L"
                        + (posting % RARE_PER_FILE == 0 ? 1 : LINES_PER_FILE))
            .toList();
    check(
        "page across document %,d".formatted((long) boundary * LINES_PER_FILE),
        expected,
        () -> idsIn(index.server().get(page)));
  }

  private void change(TermdexIndex index, Path folder) throws Exception {
    String lastLine = source(folder, files - 1) + "#L" + LINES_PER_FILE;
    check(
        "upload that replaces the last document",
        1L,
        () -> index.upload(Map.of(lastLine, "fresh")).required("replaced").asLong());
    require("the upload", List.of(lastLine), idsIn(index.lookUp("fresh")));
    long rare = (long) RARE_PER_FILE * files - 1;
    check(
        "delete of the last file but one",
        (long) LINES_PER_FILE,
        () -> index.deleteSelected("source=" + encode(source(folder, files - 2))));
    check(
        "delete of the rare word from every file",
        rare - RARE_PER_FILE,
        () -> index.deleteSelected("filter=" + RARE));
    require("the rare word, once deleted", 0L, holders(index, RARE));
    long left = (files - 1L) * (LINES_PER_FILE - RARE_PER_FILE);
    check("lookup of the common word after the deletes", left, () -> holders(index, COMMON));
    require("the index's documents", left + 1, index.statistic("documentCount"));
  }

  private void writeInput(Path folder) throws IOException {
    Path first = folder.resolve(fileName(0));
    try (BufferedWriter out = Files.newBufferedWriter(first)) {
      for (int line = 1; line <= LINES_PER_FILE; line++) {
        out.append(line == 1 || line == LINES_PER_FILE ? RARE : COMMON).append('\n');
      }
    }
    for (int number = 1; number < files; number++) {
      Files.createLink(folder.resolve(fileName(number)), first);
    }
  }

  private long documents() {
    return (long) files * LINES_PER_FILE;
  }

  private static String cursorAfter(TermdexIndex index, int postings) throws Exception {
    String target = index.target("/terms/" + RARE, "limit=" + postings);
    return encode(index.server().get(target).required("next").asString());
  }

  private static long holders(TermdexIndex index, String word) throws Exception {
    return index.lookUp(word).required("documentCount").asLong();
  }

  private static List<String> idsIn(JsonNode page) {
    List<String> ids = new ArrayList<>();
    page.required("postings").forEach(posting -> ids.add(posting.required("document").asString()));
    return ids;
  }

  private static String fileName(int number) {
    return "%05d.txt".formatted(number);
  }

  private static String source(Path folder, int number) {
    return "file:" + folder.resolve(fileName(number));
  }

  private static <T> void check(String what, T expected, Callable<T> request) throws Exception {
    Stopwatch stopwatch = Stopwatch.start();
    T answer = request.call();
    double seconds = stopwatch.seconds();
    require(what, expected, answer);
    System.out.printf("%-48s %9.3f s%n", what, seconds);
  }

  private static <T> void require(String what, T expected, T actual) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException(what + ": expected " + expected + ", but got " + actual);
    }
  }
}
