package io.termdex.source;

import static io.termdex.source.Packed.GBK;
import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.joined;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Packed.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** People's files, hostile ones among them, through the packaged jar with a 512 MiB heap. */
@TestMethodOrder(OrderAnnotation.class)
class DocumentsIT {
  private static final int MEBIBYTE = 1 << 20;

  @TempDir static Path home;
  private static Path inputs;
  private static PackagedService service;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    inputs = Files.createDirectory(home.resolve("inputs")).toRealPath();
    service =
        new PackagedService(home.resolve("service"))
            .jvmFlags("-Xmx512m")
            .settings("termdex.allowed-paths=" + inputs, "termdex.limits.extraction-memory=128MB")
            .start();
    api = service.api();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void aZipOfUtf8AndGbkIsWhollyRightAfterOneRetry() throws IOException {
    byte[] zip =
        zip(
            GBK,
            file("new.txt", "倒排索引"),
            file("old.txt", "索引和索引".getBytes(GBK)),
            file("报告/新.txt", "统一码的索引"),
            file("报告/旧.txt", "旧的索引".getBytes(GBK)));
    JsonNode first = upload("mixed", Upload.of("docs.zip", zip));
    assertThat(first.path("state").asString()).isEqualTo("partial");
    assertThat(api.counts("mixed", "索引")).containsOnly(entry("docs.zip!/new.txt", 1L));

    api.succeeded(api.post("/jobs/" + first.path("id").asString() + "/retry?charset=GBK"));
    assertThat(api.counts("mixed", "索引"))
        .containsOnly(
            entry("docs.zip!/new.txt", 1L),
            entry("docs.zip!/old.txt", 2L),
            entry("docs.zip!/报告/新.txt", 1L),
            entry("docs.zip!/报告/旧.txt", 1L));
  }

  @Test
  void theLastWordOfAThousandPagesIsFound() {
    List<String> pages = new ArrayList<>(Collections.nCopies(999, "filler ".repeat(100)));
    pages.add("the very last word is zymurgy");
    api.add("long", Upload.of("book.pdf", RichFiles.pdf(pages)));
    assertThat(api.counts("long", "zymurgy")).containsOnly(entry("book.pdf", 1L));
    assertThat(api.counts("long", "filler")).containsOnly(entry("book.pdf", 99_900L));
  }

  @Test
  void aDocumentThatExhaustsItsParserIsSkippedAndTheRestGoOn() throws IOException {
    JsonNode job =
        upload(
            "greedy",
            Upload.of("1.html.gz", gzip(utf8("<p>x".repeat(5_000_000)))),
            Upload.of("2.html", utf8("<p>survivor")));
    assertThat(skipped(job))
        .containsOnly(
            entry("1.html.gz", "extraction_out_of_memory termdex.limits.extraction-memory"));
    assertThat(api.counts("greedy", "survivor")).containsOnlyKeys("2.html");
    assertThat(parsersOf(service)).isEmpty();
  }

  /** On a service of its own, since a limit this short would stop sound files on a busy machine. */
  @Test
  void aDocumentThatHangsItsParserIsSkippedAndTheRestGoOn(@TempDir Path folder) throws IOException {
    try (var impatient =
        new PackagedService(folder)
            .jvmFlags("-Xmx512m")
            .settings("termdex.limits.extraction-time=3s")
            .start()) {
      Api own = impatient.api();
      Upload endless = Upload.of("1.pdf", RichFiles.endlessPdf());
      JsonNode job =
          own.finished(own.upload("/documents", endless, Upload.of("2.txt", utf8("survivor"))));
      assertThat(skipped(job))
          .containsOnly(entry("1.pdf", "extraction_timeout termdex.limits.extraction-time"));
      assertThat(own.counts("default", "survivor")).containsOnlyKeys("2.txt");
      assertThat(parsersOf(impatient)).isEmpty();
    }
  }

  @Test
  void eachDefaultLimitOnAFileSkipsItAndNamesTheSetting() throws IOException {
    byte[] spaces = gzip(utf8(" ".repeat(MEBIBYTE)));
    byte[] longLine = joined(Collections.nCopies(600, spaces).toArray(byte[][]::new));
    byte[] good = gzip(utf8("\n{\"t\": \"survivor\"}\n"));
    try (var sparse = new RandomAccessFile(inputs.resolve("huge.pdf").toFile(), "rw")) {
      sparse.setLength(513L * MEBIBYTE);
    }
    Files.write(inputs.resolve("line.jsonl.gz"), joined(longLine, good));
    Files.write(inputs.resolve("deep.gz.gz.gz.gz"), gzip(gzip(gzip(good))));
    Files.write(inputs.resolve("bomb.gz.gz"), gzip(joined(longLine, longLine)));

    JsonNode job =
        api.finished(
            api.post("/documents?index=limits", Map.of("paths", List.of(inputs.toString()))));
    String folder = "file:" + inputs + "/";
    assertThat(skipped(job))
        .containsOnly(
            entry(folder + "huge.pdf", "too_large_to_extract termdex.limits.extraction-size"),
            entry(folder + "line.jsonl.gz#L1", "line_too_long termdex.limits.line-size"),
            entry(folder + "deep.gz.gz.gz.gz", "nested_too_deep termdex.limits.archive-depth"),
            entry(folder + "bomb.gz.gz", "expands_too_much termdex.limits.expansion-ratio"));
    assertThat(api.counts("limits", "survivor")).containsOnlyKeys(folder + "line.jsonl.gz#L2");
  }

  @ParameterizedTest
  @CsvSource({"jsonl, '{\"t\": \"', '\"}'", "csv, 't\n\"', '\"'"})
  void aRecordTooLargeForTheHeapIsSkippedAndOneThatFitsIsIndexed(
      String type, String before, String after) throws IOException {
    IntFunction<String> ofMebibytes =
        size -> before + "索引" + " some words here".repeat(size * MEBIBYTE / 16) + " last" + after;
    String large = "large." + type + ".gz";
    String fitting = "fitting." + type + ".gz";
    JsonNode job =
        api.finished(
            api.upload(
                "/documents?unit=record&index=" + type,
                Upload.of(large, gzip(utf8(ofMebibytes.apply(63)))),
                Upload.of(fitting, gzip(utf8(ofMebibytes.apply(15))))));
    assertThat(skipped(job).values()).containsExactly("line_too_long termdex.limits.line-size");
    assertThat(api.counts(type, "last").keySet()).singleElement().asString().startsWith(fitting);
  }

  @Test
  @Order(Integer.MAX_VALUE) // It kills the service.
  void aHungParserEndsWithItsJobOrItsService() {
    Upload endless = Upload.of("a.pdf", RichFiles.endlessPdf());
    String job = api.upload("/documents", endless).json().path("id").asString();
    ProcessHandle parser = busyParser();
    api.post("/jobs/" + job + "/cancel").json();
    assertThat(api.finished(job).path("state").asString()).isEqualTo("cancelled");
    awaitEnd(parser);

    api.upload("/documents", endless).json();
    parser = busyParser();
    service.kill();
    awaitEnd(parser);
  }

  private static ProcessHandle busyParser() {
    return await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () ->
                parsersOf(service).stream()
                    .filter(
                        parser ->
                            parser.info().totalCpuDuration().orElse(Duration.ZERO).toSeconds() > 2)
                    .findAny(),
            Optional::isPresent)
        .orElseThrow();
  }

  /** An orphan that nothing reaps stays "alive", but no longer has a command. */
  private static void awaitEnd(ProcessHandle parser) {
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> parser.info().arguments().isEmpty());
    } finally {
      parser.destroyForcibly();
    }
  }

  private static List<ProcessHandle> parsersOf(PackagedService owner) {
    return ProcessHandle.of(owner.pid()).orElseThrow().children().toList();
  }

  private static JsonNode upload(String index, Upload... files) {
    return api.finished(api.upload("/documents?index=" + index, files));
  }

  /** Each skipped document's code, and the first setting that its detail names. */
  private static Map<String, String> skipped(JsonNode job) {
    assertThat(job.path("state").asString()).as("%s", job).isEqualTo("partial");
    Map<String, String> causes = new LinkedHashMap<>();
    for (JsonNode skip : job.path("skipped")) {
      String setting =
          skip.path("detail").asString().replaceAll(".*?(termdex\\.limits\\.[a-z-]+).*", "$1");
      causes.put(skip.path("document").asString(), skip.path("code").asString() + " " + setting);
    }
    return causes;
  }
}
