package io.termdex.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.FilePayload;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Patience;
import io.termdex.testing.TestCluster;
import io.termdex.testing.Upload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** Getting from an index to an answer. */
class AskingIT extends PageFixture {
  @Test
  void aFirstVisitOffersTheSamplesAndShowsTheJobsSteps() {
    open("default", "writer");
    button("Try the sample files").dblclick();
    assertThat(page.locator("#summary")).hasText("MapReduce occurs 4 times in 3 documents");
    assertThat(page.locator(".job")).hasCount(1);

    view("How it works");
    assertThat(page.locator(".step").last()).containsText("0.txt: 1, 1.txt: 1, 2.txt: 2");
    photograph("lesson");
    page.getByLabel("Each line is a document").fill("<b>own</b> own");
    button("Run the job").click();
    assertThat(page.locator(".step").last().locator("tr")).hasCount(2);

    view("Look up");
    button("Remove…").click();
    button("Remove the index").click();
    assertThat(button("Try the sample files")).isVisible();
    choose(file("own.txt", "MapReduce"));
    assertThat(page.locator("#summary")).hasText("MapReduce occurs 1 time in 1 document");

    button("Forget key").click();
    assertThat(page.locator("#key-reason")).hasText("This service needs a key.");
    assertThat(page.locator(".job")).hasCount(0);
  }

  @Test
  void theViewFollowsTheAddress() {
    api.succeeded(
        api.upload(
            "/documents?wait=true&analyzer=english&index=stems",
            Upload.of("a", "databases everywhere")));
    open("stems", "reader");
    view("Frequent terms");
    button("databas").click();
    assertThat(page.locator("mark")).hasText("databases");
    ask("everywhere");
    assertThat(page.locator("mark")).hasText("everywhere");

    page.goBack();
    assertThat(page.locator("#query")).hasValue("databas");
    assertThat(page.locator("mark")).hasText("databases");
    page.navigate(api.base() + "/#index=absent&q=word");
    assertThat(page.locator("#summary")).containsText("There is no index named absent");
  }

  @Test
  void aHitOpensAtItsMatchInALargeDocumentWhichCanThenBeRemoved() {
    api.add(
        "large",
        Upload.of(
            "big.txt",
            "hay and more hay\n".repeat(50_000)
                + "hay ".repeat(50)
                + "needle"
                + " hay".repeat(50)
                + "\nhay".repeat(500)),
        Upload.of("small", "other"));
    open("large", "writer");
    ask("needle");
    assertThat(page.locator(".snippet p")).hasText(Pattern.compile("^….*needle.*…$"));
    page.locator("a.snippet").click();
    assertThat(page.locator("#viewer mark")).isInViewport();
    assertThat(page.locator("#viewer .opened")).containsText("line 50,001");
    button("Later lines").click();
    assertThat(page.locator("#viewer .line").last()).hasText("line 50,101");
    page.keyboard().press("Escape");
    assertThat(page.locator("a.snippet")).isFocused();

    view("Documents");
    button("Remove big.txt").click();
    button("Remove").click();
    assertThat(page.locator(".result .name")).hasText(new String[] {"small"});
    button("Remove…").click();
    button("Remove the index").click();
    assertThat(page.locator("#index")).hasValue("default");
    api.get("/indexes/large").problem(404, "index_not_found");
  }

  @Test
  void moreOfAListAgreesWithAChangedIndexAndAFailureKeepsIt() {
    api.add(
        "more",
        IntStream.range(0, 50).mapToObj(n -> Upload.of("a" + n, "word")).toArray(Upload[]::new));
    open("more", "reader");
    ask("word");
    assertThat(page.locator(".result")).hasCount(20);
    List<Route> held = new ArrayList<>();
    page.route("**/terms/*cursor=*", held::add);
    button("Show more").click();
    assertThat(page.getByLabel("Loading")).isVisible();
    page.waitForCondition(() -> !held.isEmpty());
    // The page tries again by itself, and those tries must fail too.
    page.route("**/terms/*cursor=*", Route::abort);
    held.get(0).abort();
    assertThat(page.locator("#query-error")).hasText("The service cannot be reached.");
    assertThat(page.locator(".result")).hasCount(20);

    page.unrouteAll();
    api.add("more", Upload.of("b", "word word"));
    assertThat(page.locator(".result")).hasCount(40);
    assertThat(page.locator("#query-error")).hasCount(0);
    assertThat(page.locator("#summary")).containsText("52 times in 51 documents");
    assertThat(page.locator(".result .name").first()).hasText("b");
  }

  @Test
  void theLessonShowsTheShuffleAndKeepsItsSentencesAndLongWordsReadable() {
    open("lesson", "reader");
    view("How it works");
    String sentences = "own " + "long".repeat(50) + "\nown";
    page.getByLabel("Each line is a document").fill(sentences);
    button("Run the job").click();
    assertThat(page.locator(".step").last().locator("tr")).hasCount(2);

    page.reload();

    assertThat(page.getByLabel("Each line is a document")).hasValue(sentences);
    assertThat(page.locator(".step:has(h3:text('Shuffle')) tr:has(bdi:text-is('own')) td"))
        .hasText(new String[] {"0.txt: 1, from mapper 0", "1.txt: 1, from mapper 1"});
    assertEquals(
        true,
        page.evaluate(
            "[...document.querySelectorAll('.step td')].every(cell => cell.clientWidth > 80)"));
  }

  @Test
  void theViewerMarksEveryMatchAsTheDocumentHasItAndStepsThroughThem() {
    api.add(
        "viewer",
        Upload.of("a", "the red\nfox, a red fox\n" + "hay\n".repeat(200) + "red fox"),
        Upload.of("b", "one red fox"));
    open("viewer", "reader");
    ask("red fox");
    page.locator("a.snippet").first().click();
    assertThat(page.locator("#viewer .opened p")).hasText("the red");
    assertThat(page.locator("#viewer mark")).hasText(new String[] {"red", "fox", "red fox"});
    photograph("document");

    step("Next match");
    assertThat(page.locator("#viewer .opened .line")).hasText("line 2");
    step("Next match");
    assertThat(page.locator("#viewer .opened .line")).hasText("line 203");
    assertThat(page.locator("#viewer .opened mark")).isInViewport();
    step("Previous match");
    assertThat(page.locator("#viewer .opened .line")).hasText("line 2");
    step("Next match");
    assertThat(page.locator("#viewer .opened .line")).hasText("line 203");
    step("Next match");
    assertThat(page.locator("#viewer .opened p")).hasText("one red fox");
    assertThat(button("Next match")).isDisabled();
  }

  @Test
  void removingAllOfAnArchiveRemovesIt() throws IOException {
    var zip = new ByteArrayOutputStream();
    try (var entries = new ZipOutputStream(zip)) {
      entries.putNextEntry(new ZipEntry("a.log"));
      entries.write("2026-12-01 09:00:00 INFO one\n2026-12-01 09:00:01 INFO two\n".getBytes(UTF_8));
    }
    open("archive", "writer");
    choose(
        new FilePayload("logs.zip", "application/zip", zip.toByteArray()),
        file("b.log", "2026-12-01 08:00:00 INFO stays"));
    page.locator(".event a").first().click();
    page.locator("#viewer").getByText("Remove…").click();
    page.getByLabel("Remove all of logs.zip").check();
    button("Remove").click();

    assertThat(page.locator(".event .lines"))
        .hasText(new String[] {"2026-12-01 08:00:00 INFO stays"});
  }

  @Test
  void hitsOfAFilterShowTheirTextAndListsDownloadInTheirOrder() throws IOException {
    api.add(
        "order",
        Upload.of(
            "a.jsonl",
            "{\"n\":1,\"say\":\"one cat\"}\n{\"n\":3,\"say\":\"three cat\"}\n{\"n\":2,\"say\":\"two dog\"}"));
    open("order&view=search&filter=n:>1&sort=n", "reader");
    assertThat(page.locator("a.snippet p")).hasText(new String[] {"2 · two dog", "3 · three cat"});
    assertEquals(
        "_id,n,say,file.name\r\n\"a.jsonl#L3\",2,two dog,a.jsonl\r\n\"a.jsonl#L2\",3,three cat,a.jsonl\r\n",
        download("hits as CSV"));
    photograph("search");

    page.navigate(api.base() + "/#index=order&view=matches&q=cat&sort=-n");
    assertThat(page.locator(".match .line")).hasText(new String[] {"line 2", "line 1"});
    page.locator("#query").fill("dog OR one");
    assertEquals("a.jsonl:3:2\ttwo dog\na.jsonl:1:1\tone cat\n", download("matches as text"));
    assertThat(page.locator("mark")).hasText(new String[] {"dog", "one"});
  }

  @Test
  void neighboursAreCountedAndDownloaded() throws IOException {
    api.add("beside", Upload.of("a", "in the end, in the end and in the middle"));
    open("beside&view=neighbours", "reader");
    ask("in the");
    assertThat(page.locator(".result"))
        .hasText(new Pattern[] {Pattern.compile("end\\s*2"), Pattern.compile("middle\\s*1")});
    assertEquals("text,count\r\nend,2\r\nmiddle,1\r\n", download("neighbours as CSV"));
    page.getByLabel("Which neighbours").selectOption("before1");
    assertThat(page.locator(".result").first()).containsText("the edge of the text");
    photograph("neighbours");
  }

  private void step(String name) {
    assertThat(button(name)).isEnabled();
    button(name).click();
  }

  @Test
  void aJobOnTheClusterLinksToYarn() throws IOException {
    TestCluster cluster = TestCluster.shared();
    try (var onYarn =
        new PackagedService(folder.resolve("yarn"))
            .settings(cluster.settings(cluster.newFolder()))
            .start()) {
      page = chromium.open(onYarn.api().base() + "/");
      choose(file("a.txt", "word"));
      assertThat(page.locator(".job a"))
          .hasText(
              "YARN",
              new LocatorAssertions.HasTextOptions()
                  .setTimeout((double) Patience.LIMIT.toMillis()));
      onYarn.api().finished(onYarn.api().get("/jobs").json().at("/jobs/0/id").asString());
      ask("word");
      assertThat(page.locator("mark")).hasText("word");
    }
  }
}
