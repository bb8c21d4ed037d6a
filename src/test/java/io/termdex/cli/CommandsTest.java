package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.SharedService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands as a shell runs them, on a root of their own and against the shared service. */
class CommandsTest {
  private static final String ESCAPE = "\u001b";

  @TempDir static Path home;
  private static Path corpus;
  private static List<String> local;
  private static List<String> remote;

  private record Run(int status, String out, String err) {}

  @BeforeAll
  static void index() throws IOException {
    corpus = SharedService.newInputFolder();
    Files.writeString(
        corpus.resolve("a.txt"),
        "the cat sat\nno pets\nThe cat ran " + ESCAPE + "[2J \u009b2J far\n");
    Files.writeString(
        corpus.resolve("b.jsonl"),
        """
        {"year":2020,"text":"a cat & a dog"}
        {"year":2021,"text":"a dog"}
        """);
    local = List.of("--root", home.resolve("data").toString());
    remote =
        List.of(
            "--server", SharedService.api().base().toString(), "--index", SharedService.newIndex());
    for (List<String> place : List.of(local, remote)) {
      Run run = piped(place, "index", corpus.toString());
      assertThat(run.out)
          .as(run.err)
          .startsWith("Index '")
          .contains("documents 3", "Files read as text: 1");
      assertThat(run.status).isZero();
    }
  }

  @Test
  void countsWordsAndPhrases() {
    assertThat(piped(local, "count", "cat", "the cat", "@none"))
        .isEqualTo(new Run(0, "cat\t3\t2\nthe cat\t2\t1\n@none\t0\t0\n", ""));
    assertThat(piped(local, "count", "dog", "--filter", "year:2021").out).isEqualTo("dog\t1\t1\n");
  }

  @Test
  void writesWhatStandsBesideAPhraseAsCsv() {
    assertThat(piped(local, "neighbours", "the cat", "--format", "csv"))
        .isEqualTo(new Run(0, "text,count\r\nran,1\r\nsat,1\r\n", ""));
    assertThat(piped(local, "neighbours", "dog", "--side=before", "--format=csv").out)
        .isEqualTo("text,count\r\na,2\r\n");
  }

  @Test
  void overlapReadsJsonLines() throws IOException {
    Path texts = home.resolve("texts.jsonl");
    Files.writeString(texts, "{\"id\":\"q\",\"ask\":\"The cat sat down\"}\n{\"ask\":\"\"}\n");
    String expected =
        """
        {"texts":[{"id":"q","tokenCount":4,"covered":3,\
        "longest":{"tokens":3,"text":"The cat sat","document":"file:%s/a.txt"}},\
        {"id":"2","tokenCount":0,"covered":0,"longest":null}]}
        """
            .formatted(corpus);
    for (List<String> place : List.of(local, remote)) {
      assertThat(piped(place, "overlap", texts.toString(), "--n=2", "--textField=ask"))
          .isEqualTo(new Run(0, expected, ""));
    }
    assertThat(piped(local, "overlap")).isEqualTo(new Run(0, "{\"texts\":[]}\n", ""));
    assertThat(piped(local, "overlap", texts.toString()).err).contains("1 has no string 'text'");
    assertThat(piped(local, "overlap", corpus + "/a.txt").err).contains("1 is not JSON");
  }

  @Test
  void grepHasTheOutputAndTheStatusesOfGrep() {
    assertThat(piped(local, "grep", "sat"))
        .isEqualTo(new Run(0, "file:" + corpus + "/a.txt:1:the cat sat\n", ""));
    assertThat(piped(local, "grep", "bird")).isEqualTo(new Run(1, "", ""));
    assertThat(piped(local, "grep", "cat", "--filter", "colour:red").status).isEqualTo(2);
    assertThat(piped(local, "grep", "cat", "dog").status).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count;cat & a;dog",
        "grep;pets;--context=1",
        "grep;--q=cat AND dog",
        "search;cat OR dog;--snippets=false;--field=year",
        "search",
        "counts;--by=year;--word=dog;--format=CSV",
        "rows;--filter=year:>2020;--lenient",
        "neighbours;cat;--window=2;--sort=logDice",
        "export",
        "count;cat;--filter=colour:red"
      })
  void aServiceGivesWhatARootGives(String command) {
    Run own = piped(local, command.split(";", -1));
    assertThat(own.out + own.err).isNotEmpty();
    assertThat(piped(remote, command.split(";", -1))).isEqualTo(own);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grep;far",
        "search;far",
        "rows",
        "rows;--format=csv",
        "count;" + ESCAPE + "[2J",
        "count;a;--filter=" + ESCAPE + "[2J:b"
      })
  void onATerminalTextCannotSendEscapeCodes(String command) {
    Run run = run(local, true, new ByteArrayOutputStream(), command.split(";", -1));
    assertThat((run.out + run.err).replaceAll(ESCAPE + "\\[[0-9;]+m", ""))
        .contains("2J")
        .doesNotContain(ESCAPE, "\u009b");
  }

  @Test
  void aTerminalGetsATableAndAPipeWhatTheRouteGives() {
    String[] command = {"counts", "--by", "year", "--q", "dog"};
    assertThat(
            run(local, true, new ByteArrayOutputStream(), command)
                .out
                .lines()
                .map(line -> line.replaceAll(" +", " ")))
        .contains("value documentCount tokenCount", "2020 1 5", "2021 1 3");
    assertThat(Backend.JSON.readTree(piped(local, command).out).path("groups")).hasSize(2);
    assertThat(piped(local, "grep", "far").out)
        .contains(ESCAPE + "[2J")
        .doesNotContain(ESCAPE + "[0m");
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 141, false", "No space left on device, 1, true"})
  void onlyAClosedPipeEndsACommandQuietly(String failure, int status, boolean isTold) {
    Run run = run(local, false, new BrokenOutputStream(() -> new IOException(failure)), "export");
    assertThat(run.status).isEqualTo(status);
    assertThat(run.err.contains(failure)).isEqualTo(isTold);
  }

  @Test
  void anImportSaysWhatItSkippedAndWhyItFailed(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("good.txt"), "word");
    Path bad = Files.write(folder.resolve("bad.txt"), new byte[] {'a', (byte) 0xE9, ' ', 'b'});
    List<String> inside = List.of("--root", folder.resolve("data").toString());

    Run partial = piped(inside, "index", folder.toString());
    Run failed = piped(inside, "index", bad.toString());

    assertThat(partial.status).isEqualTo(2);
    assertThat(partial.out).contains("documents 1", "Skipped file:" + bad);
    assertThat(failed.status).isEqualTo(1);
    assertThat(failed.err).contains("all_skipped");
    assertThat(piped(inside, "index", folder + "/none").err).contains("path_not_found");
    assertThat(piped(inside, "index", bad.toString(), "--charset", "ISO-8859-1").status).isZero();
    assertThat(piped(inside, "check").out).contains("Indexes: 1.", "Damaged files: 0.");
  }

  @Test
  void questionsWorkBesideAWriterAndAnImportSaysHowToReachIt() {
    List<String> shared =
        List.of("--root", SharedService.storageRoot().toString(), "--index", remote.get(3));
    assertThat(piped(shared, "count", "cat").out).isEqualTo("cat\t3\t2\n");
    assertThat(piped(shared, "index", corpus.toString()).err).contains("--server");
  }

  @Test
  void takesTheSettingsOfTheService() {
    assertThat(piped(local, "count", "a cat", "--termdex.limits.query.clauses=1").status).isOne();
    assertThat(piped(local, "count", "cat", "--termdex.limits.query.depth=0").err)
        .contains("termdex.limits.query.depth must");
    assertThat(piped(List.of("--root", home + "/none"), "count", "cat").err)
        .contains("termdex index");
  }

  @Test
  void helpsAndCompletesAndServesOnlyWithNoCommand() {
    assertThat(piped(List.of(), "--help").out).contains("index", "grep", "check");
    assertThat(piped(List.of(), "counts", "--help").out).contains("--interval", "--filter");
    assertThat(piped(List.of(), "generate-completion").out)
        .contains("--sourcePrefix", "complete -F");
    assertThat(piped(List.of(), "cuont", "cat").status).isOne();
    assertThat(piped(local, "index").err).contains("Missing", "PATH");
    assertThat(piped(local, "count").err).contains("Missing", "WORD");
    assertThat(Stream.of("--help", "--version", "-h", "--root=x", "count", "--hlep"))
        .allMatch(Commands::areMeantBy);
    assertThat(Commands.areMeantBy("--server.port=1", "--debug")).isFalse();
    assertThat(Commands.areMeantBy()).isFalse();
  }

  @Test
  void refusesAMistypedSettingAndAWordThatTheLocaleCouldNotRead() {
    assertThat(piped(local, "count", "cat", "--termdex.limts.query.time=1m").err)
        .contains("'termdex.limts.query.time'", "unknown_setting");
    assertThat(
            piped(
                local,
                "count",
                "cat",
                "--termdex.limits.query.time=1m",
                "--termdex.allowedPaths=/a,/b",
                "--termdex.hadoop.properties.io.file.buffer.size=8192",
                "--termdex.hadoop.properties[fs.defaultFS]=file:///",
                "--termdex.hadoop.properties.dfs.namenode.rpc-address.myCluster.nn_1=x",
                "--spring.profiles.active=none",
                "--server.port=0",
                "--termdex.api-keys.read=k",
                "--termdex.limits.upload-size=1MB"))
        .isEqualTo(piped(local, "count", "cat"));
    assertThat(piped(local, "count", "cat\uFFFD").err).contains("undecodable_argument");
  }

  private static Run piped(List<String> place, String... command) {
    return run(place, false, new ByteArrayOutputStream(), command);
  }

  private static Run run(
      List<String> place, boolean isTerminal, OutputStream out, String... command) {
    var err = new ByteArrayOutputStream();
    var shell =
        new Shell(
            InputStream.nullInputStream(),
            out,
            new PrintStream(err, true, UTF_8),
            isTerminal,
            () -> false);
    int status =
        new Commands(shell)
            .execute(Stream.concat(Stream.of(command), place.stream()).toArray(String[]::new));
    return new Run(
        status,
        out instanceof ByteArrayOutputStream bytes ? bytes.toString(UTF_8) : "",
        err.toString(UTF_8));
  }
}
