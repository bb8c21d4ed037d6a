package io.termdex.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import io.termdex.testing.PackagedService;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Working through logs and tables in the view of events. */
class EventsIT extends PageFixture {
  private static final String FIRST_FAILURE =
      "2026-12-02 07:00:00 ERROR read timeout on disk sdb\n\tat Disk.read(Disk.java:88)\n";

  @Test
  void aSpikeLeadsToItsCauseAndItsLinesAreTakenAway() throws IOException {
    open("incident", "writer");
    choose(file("datanode.log", logWithASpike()));
    assertThat(page.locator("#own-job")).containsText("succeeded");
    assertThat(page.locator(".read-as")).hasText("Read 1 file as log");
    assertThat(page.locator(".event").first()).containsText("2026-12-02 23:59:00");

    unfold("level");
    page.getByLabel("Show level as a column").check();
    button("ERROR").click();
    assertThat(page.locator(".event .value").nth(1)).hasText("ERROR");
    ask("timeout");
    awaitChart("for each 30 minutes");
    photograph("events");
    drag("from 2026-12-02 07:00:00", "from 2026-12-02 08:30:00");
    assertThat(page.getByLabel("From", exactly())).hasValue("2026-12-02 07:00:00");
    assertThat(page.getByLabel("To", exactly())).hasValue("2026-12-02 09:00:00");
    assertThat(page.locator("#summary")).containsText("120 events");

    page.getByLabel("To", exactly()).fill("2026-12-02 07:02");
    ask("sdb timeout");
    assertThat(page.locator("#summary")).containsText("2 events, for sdb AND timeout");
    assertThat(page.locator(".event").last().locator("p")).hasCount(2);
    assertEquals(
        FIRST_FAILURE.replace("07:00", "07:01") + FIRST_FAILURE, download("events as text"));
    assertEquals(
        "_id,time,level,text", download("events as CSV").lines().findFirst().orElseThrow());
    assertEquals(2, download("events as JSON Lines").lines().count());

    page.getByLabel("Time range", exactly()).selectOption("now-15m");
    assertThat(page.locator("#summary")).containsText("0 events");
  }

  @Test
  void jsonLogsWithSharedIdsAndEpochTimesAreShownAndDownloadedWhole() throws IOException {
    open("pino", "writer");
    choose(
        file(
            "app.jsonl",
            """
      {"time":1798970400000,"id":7,"msg":"disk full","sent":"2026-12-01"}
      {"time":1798970460000,"id":7,"text":"hello"}
      """));
    assertThat(page.locator(".event .value"))
        .hasText(new String[] {"2027-01-03T10:01:00.000Z", "2027-01-03T10:00:00.000Z"});
    awaitChart("By time, for each second");
    String saved = download("events as JSON Lines");
    assertTrue(saved.contains("disk full") && saved.contains("hello"), saved);

    page.getByLabel("From", exactly()).fill("2027-01-03 10:01");
    ask("7");
    assertThat(page.locator("#summary")).containsText("1 event");
    page.getByLabel("To", exactly()).fill("2027-01-03 09:00");
    ask("7");
    assertThat(page.locator("#reversed")).isVisible();

    page.getByLabel("Time range", exactly()).selectOption("");
    page.getByLabel("Field of the time").selectOption("sent");
    awaitChart("By sent");
  }

  @Test
  void theChartWorksByKeyboardAndComesBackAfterAFailure() {
    api.add("chart", Upload.of("a.log", logWithASpike()));
    open("chart", "reader");
    awaitChart("for each 30 minutes");
    page.route("**/counts?*", Route::abort);
    ask("timeout");
    assertThat(page.locator("#chart-error")).hasText("The service cannot be reached.");
    page.unrouteAll();
    awaitChart("for each 30 minutes");

    page.locator(".bars").focus();
    assertThat(page.locator("#chart-readout")).hasText("30 from 2026-12-02 07:00:00");
    page.keyboard().press("ArrowRight");
    page.keyboard().press("Shift+ArrowRight");
    assertThat(page.locator("#chart-readout")).hasText("60 from 2026-12-02 07:30:00");
    page.keyboard().press("Enter");

    assertThat(page.locator("#summary")).containsText("60 events");
  }

  @Test
  void newLinesComeOnlyOnRequest() throws IOException {
    Path log =
        Files.writeString(
            Files.createDirectory(folder.resolve("inputs/live")).resolve("a.log"),
            "2026-12-01 09:00:00 INFO one\n");
    api.put(
            "/indexes/live/mirrors/app?wait=true",
            Map.of("paths", List.of(log.getParent().toString()), "every", "1s"))
        .expect(201);
    open("live", "reader");
    assertThat(page.locator(".event")).hasCount(1);

    Files.writeString(log, "2026-12-01 09:00:01 INFO two\n", StandardOpenOption.APPEND);
    assertThat(button("The index has changed. Show what is new")).isVisible();
    assertThat(page.locator(".event")).hasCount(1);
    page.getByLabel("Follow new lines").check();
    assertThat(page.locator(".event")).hasCount(2);
    Files.writeString(log, "2026-12-01 09:00:02 INFO three\n", StandardOpenOption.APPEND);

    assertThat(page.locator(".event").first()).containsText("three");
    api.delete("/indexes/live").expect(204);
  }

  @Test
  void aCsvIsOfferedAsRowsAndGivesStatisticsAndAllItsValues() throws IOException {
    open("requests", "writer");
    StringBuilder table = new StringBuilder("id,status,ms\n1,500,n/a 7\n");
    for (int status : List.of(200, 201, 204, 301, 404)) {
      table.append("1,%d,10\n1,%d,%d\n".formatted(status, status, status));
    }
    choose(file("requests.csv", table.toString()));
    button("Add").click();
    assertThat(page.locator(".read-as")).hasText("Read 1 file as CSV");
    assertThat(page.locator("#summary")).hasText("11 rows");

    unfold("status");
    assertThat(page.locator(".field li")).hasCount(5);
    button("More values of status").click();
    assertThat(page.locator(".field li").last()).containsText("500");

    page.getByLabel("Statistics by").selectOption("status");
    page.getByLabel("Statistics of").selectOption("ms");
    assertThat(page.locator("#statistics .error")).containsText("n/a 7");
    assertThat(page.locator("#statistics .error")).not().containsText("lenient");
    photograph("refusal");
    button("Leave such values out").click();
    assertThat(page.locator("#statistics tbody tr").first().locator(".figure"))
        .hasText(new String[] {"2", "10", "10", "105", "200", "200", "210"});
    assertThat(page.locator("#statistics")).containsText("Without 1 unreadable value");
    assertEquals(7, download("statistics as CSV").lines().count());
    photograph("statistics");
  }

  @Test
  void aPartOfAWordIsOfferedAndFoundLateInALongEvent() {
    String trace = "\n\tat Main.main".repeat(20) + "\nCaused by: FileNotFoundException";
    api.add(
        "parts",
        Upload.of(
            "a.log",
            "2026-12-01 09:00:00 ERROR failed" + trace + "\n2026-12-01 09:00:00 INFO ended"));
    open("parts", "reader");
    assertThat(page.locator(".event").first()).containsText("ended");
    page.getByLabel("Follow new lines").check();
    assertThat(page.locator("#following")).containsText("no mirror");

    ask("NotFound");
    button("Also inside longer words").click();

    assertThat(page.locator(".event mark")).hasText("FileNotFoundException");
  }

  @Test
  void severalIndexesAreAskedAsOne() {
    api.add("web", Upload.of("a.log", "2026-12-01 09:00:00 INFO page served"));
    api.add("db", Upload.of("a.log", "2026-12-01 09:00:01 INFO row served"));
    open("web", "reader");
    button("Also ask…").click();
    page.getByLabel("db", exactly()).check();
    button("Done").click();

    assertThat(page.locator(".event .origin"))
        .hasText(new String[] {"db: a.log#L1", "web: a.log#L1"});
    page.locator(".event a").first().click();
    assertThat(page.locator("#viewer .opened")).containsText("row served");
    button("Next match").click();
    assertThat(page.locator("#viewer .opened")).containsText("page served");
  }

  @Test
  void aReplicaOnHdfsAnswersAndOffersNoWrite() throws IOException {
    TestCluster cluster = TestCluster.shared();
    List<String> settings = new ArrayList<>(List.of(cluster.settings(cluster.newFolder())));
    settings.add("termdex.yarn.local-below=1MB");
    try (var writer =
        new PackagedService(folder.resolve("writer"))
            .settings(settings.toArray(String[]::new))
            .start()) {
      writer
          .api()
          .finished(
              writer
                  .api()
                  .upload(
                      "/documents",
                      Upload.of("a.log", FIRST_FAILURE),
                      Upload.of("menu.txt", "café".getBytes(ISO_8859_1))));
    }
    settings.add("termdex.read-only=true");
    try (var replica =
        new PackagedService(folder.resolve("replica"))
            .settings(settings.toArray(String[]::new))
            .start()) {
      page = chromium.open(replica.api().base() + "/#q=timeout");
      assertThat(page.locator("#index-summary")).containsText("read-only copy");
      assertThat(page.locator(".skipped")).containsText("menu.txt");
      assertEquals(FIRST_FAILURE, download("events as text"));
      page.locator(".event a").click();
      assertThat(page.locator("#viewer mark")).hasText("timeout");

      assertThat(
              page.locator(
                  "button",
                  new Page.LocatorOptions()
                      .setHasText(Pattern.compile("New|Remove|Choose|Import|Retry|again"))))
          .hasCount(0);
      var paths = replica.api().get("/v3/api-docs").json().required("paths");
      assertEquals(
          List.of(0, 0, 3),
          Stream.of("put", "delete", "post")
              .map(method -> (int) paths.valueStream().filter(path -> path.has(method)).count())
              .toList());
    }
  }

  private void unfold(String field) {
    page.locator(".field summary:has(bdi:text-is('%s'))".formatted(field)).click();
  }

  private void awaitChart(String caption) {
    assertThat(page.locator("#chart[aria-busy=false]")).containsText(caption);
  }

  private void drag(String firstBar, String lastBar) {
    page.locator(".bars [aria-label$='%s']".formatted(firstBar))
        .dragTo(page.locator(".bars [aria-label$='%s']".formatted(lastBar)));
  }

  /** Two days with a line each minute. From 07:00 to 09:00 on the second, every read fails. */
  private static String logWithASpike() {
    var random = new Random(1);
    var log = new StringBuilder();
    for (int minute = 0; minute < 2880; minute++) {
      String time =
          Instant.parse("2026-12-01T00:00:00Z")
              .plusSeconds(60L * minute)
              .toString()
              .replace("T", " ")
              .replace("Z", "");
      if (minute >= 1860 && minute < 1980) {
        log.append(FIRST_FAILURE.replace("2026-12-02 07:00:00", time));
      } else if (random.nextInt(12) == 0) {
        log.append(time)
            .append(" ERROR timeout while waiting for node")
            .append(random.nextInt(9))
            .append('\n');
      } else {
        log.append(time)
            .append(" INFO served block blk_")
            .append(random.nextInt(100_000))
            .append('\n');
      }
    }
    return log.toString();
  }
}
