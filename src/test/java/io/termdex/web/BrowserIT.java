package io.termdex.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.Gson;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page and Swagger UI, used as a person would use them, from the packaged jar. */
class BrowserIT {
  @TempDir static Path folder;
  private static Chromium chromium;
  private static PackagedService service;
  private static Api api;

  private Page page;

  @BeforeAll
  static void start() throws IOException {
    chromium = new Chromium();
    service = new PackagedService(folder.resolve("service"));
    service
        .settings(
            "termdex.api-keys.read=reader",
            "termdex.api-keys.write=writer",
            "termdex.allowed-paths=" + Files.createDirectory(folder.resolve("inputs")))
        .start();
    api = service.api().withKey("writer");
  }

  @AfterEach
  void closeTabs() {
    chromium.closeTabs();
  }

  @AfterAll
  static void stop() {
    if (chromium != null) {
      chromium.close();
      service.close();
    }
  }

  @Test
  void uploadsWatchesTheJobAndLooksAWordUpByKeyboard() {
    open("keyboard", "writer");

    page.waitForFileChooser(() -> button("Choose files").press("Enter"))
        .setFiles(
            new FilePayload[] {
              file("a.txt", "MapReduce"), file("b.txt", "x\nmapreduce, MAPREDUCE")
            });
    assertThat(page.locator(".job")).containsText("succeeded2 documents");
    assertThat(page.locator("#index-summary")).containsText("2 documents");
    page.getByLabel("Word to look up").pressSequentially("Map");
    assertThat(page.locator("#completions option")).hasAttribute("value", "mapreduce");
    page.keyboard().type("Reduce\n");

    assertThat(page.locator("#summary")).hasText("MapReduce occurs 3 times in 2 documents");
    assertThat(page.locator(".result .name")).hasText(new String[] {"b.txt", "a.txt"});
    assertThat(page.locator(".result meter").last()).hasAttribute("value", "0.5");
    assertThat(page.locator(".snippet").first()).containsText("line 2");
    assertThat(page.locator("mark")).hasText(new String[] {"mapreduce", "MAPREDUCE", "MapReduce"});

    page.keyboard().press("Shift+Tab");
    page.keyboard().press("ArrowRight");
    assertThat(page.locator("#summary")).containsText("2 documents found");
    page.keyboard().press("ArrowRight");
    button("x").press("Enter");
    assertThat(page.locator("#summary")).hasText("x occurs 1 time in 1 document");
  }

  @Test
  void aSyntaxErrorIsShownAndPlainWordsGetPastIt() {
    api.add("plain", Upload.of("a.txt", "line before\nfree(pointer);\nline after"));
    open("plain", "reader");

    page.getByLabel("Search", new Page.GetByLabelOptions().setExact(true)).check();
    ask("free(");
    assertThat(page.locator("#query-error")).containsText("Syntax error");
    page.getByLabel("Plain words").check();

    assertThat(page.locator(".snippet p")).hasText("free(pointer);");
  }

  @Test
  void markupInANameOrADocumentShowsAsText() {
    String markup = "<script>throw 1</script><img src=x onerror=\"throw 2\">";
    open("markup", "writer");

    choose(
        file(markup, "word " + markup),
        new FilePayload(markup + ".bin", "text/plain", new byte[9]));
    assertThat(page.locator(".skipped .name")).hasText(markup + ".bin");
    ask("word");

    assertThat(page.locator(".result .name")).hasText(markup);
    assertThat(page.locator(".snippet")).containsText("word <script>throw 1</script>");
    assertThat(page.locator("main script, main img")).hasCount(0);
  }

  @Test
  void aSkippedFileIsRetriedInItsEncoding() {
    open("retry", "writer");

    choose(
        file("good.txt", "tea"),
        new FilePayload("menu.txt", "text/plain", "café".getBytes(ISO_8859_1)));
    assertThat(page.locator(".skipped")).containsText("charset");
    page.locator(".job").getByLabel("Encoding").fill("windows-1252");
    button("Retry skipped").click();
    ask("café");

    assertThat(page.locator(".result .name")).hasText("menu.txt");
  }

  @Test
  void aRunningJobIsCancelled() throws IOException {
    open("cancel", "writer");

    byte[] slow = SlowFile.gzip();
    choose(
        IntStream.range(0, 10)
            .mapToObj(n -> new FilePayload(n + ".gz", "application/gzip", slow))
            .toArray(FilePayload[]::new));
    assertThat(page.locator(".job .state")).hasText("running");
    assertThat(page.getByLabel("Progress of the job")).isVisible();
    page.locator(".job button").click();

    assertThat(page.locator(".job .state")).hasText("cancelled");
    assertThat(button("Retry")).isVisible();
  }

  @Test
  void aDroppedFolderKeepsItsNamesAndPagesThrough() throws IOException {
    Path dropped = Files.createDirectories(folder.resolve("dropped/inner"));
    for (int number = 0; number < 150; number++) {
      Files.writeString(dropped.resolve("%03d.txt".formatted(number)), "word");
    }
    Files.writeString(dropped.resolve(".DS_Store"), "word");
    open("dropped", "writer");

    drop(dropped.getParent());
    // The page asks again when it learns of the commit, which would undo "Show more".
    assertThat(page.locator("#index-summary")).containsText("150 documents");
    ask("word");

    assertThat(page.locator("#summary")).containsText("in 150 documents");
    assertThat(page.locator(".result .name").first()).containsText("dropped/inner/");
    button("Show more").click();
    assertThat(page.locator(".result")).hasCount(40);
  }

  @Test
  void aReaderIsAskedForAWriteKeyToCreateAnIndexAndImportAPath() throws IOException {
    Path file = Files.writeString(folder.resolve("inputs/a.txt"), "Exactly . As Written");
    open("default", "reader");

    button("New…").click();
    page.getByLabel("Name").fill("exact");
    page.getByLabel("Analyzer").selectOption("whitespace");
    button("Create").click();
    assertThat(page.locator("#key-reason")).containsText("write key");
    giveKey("writer");
    assertThat(page.locator("#index-summary")).containsText("whitespace");
    page.locator("#path").fill(folder.toString());
    button("Import").click();
    assertThat(page.locator("#add-error")).containsText("termdex.allowed-paths");
    page.locator("#path").fill(file.toString());
    button("Import").click();
    ask(".");

    assertThat(page.locator("#summary")).containsText("1 time in 1 document");
  }

  @Test
  void chineseAndArabicFitANarrowScreen() {
    api.add(
        "narrow",
        IntStream.range(0, 3)
            .mapToObj(n -> Upload.of(n + "long-name".repeat(20), "مرحبا بالعالم\n用MapReduce实现倒排索引"))
            .toArray(Upload[]::new));
    open("narrow", "reader");
    page.setViewportSize(320, 640);

    for (String word : List.of("索引", "بالعالم")) {
      ask(word);
      assertThat(page.locator("mark").first()).hasText(word);
      assertEquals(320, page.evaluate("document.documentElement.scrollWidth"));
    }
  }

  @Test
  void swaggerUiUploadsWaitsAndLooksAWordUp() {
    open("default", "reader");
    page.getByText("Swagger UI").click();

    button("Authorize").click();
    page.locator(".auth-container input").fill("writer");
    page.locator(".auth-container button[type=submit]").click();
    button("Close").last().click();
    Locator upload = page.locator("#operations-Documents-addDocuments");
    upload.locator(".opblock-summary-control").click();
    upload.locator("input[type=file]").setInputFiles(file("0.txt", "MapReduce is simple"));
    upload.locator(".opblock-section-request-body .json-schema-form-item-add").click();
    upload.locator("input[type=file]").nth(1).setInputFiles(file("<script>", "MapReduce <script>"));
    upload.locator("button.execute").click();
    assertThat(upload.locator(".live-responses-table")).containsText("\"state\": \"succeeded\"");
    Locator lookup = page.locator("#operations-Terms-lookUp");
    lookup.locator(".opblock-summary-control").click();
    lookup.locator("button.execute").click();

    assertThat(lookup.locator(".live-responses-table")).containsText("\"document\": \"0.txt\"");
    assertThat(lookup.locator(".live-responses-table")).containsText("\"document\": \"<script>\"");
  }

  private void open(String index, String key) {
    page = chromium.open(api.base() + "/#index=" + index);
    giveKey(key);
    assertThat(page.locator("#index")).hasValue(index);
  }

  private void giveKey(String key) {
    page.locator("#key").fill(key);
    page.keyboard().press("Enter");
  }

  private void choose(FilePayload... files) {
    page.waitForFileChooser(() -> button("Choose files").click()).setFiles(files);
  }

  private void drop(Path path) {
    CDPSession devTools = page.context().newCDPSession(page);
    var data =
        Map.of("items", List.of(), "files", List.of(path.toString()), "dragOperationsMask", 1);
    for (String type : List.of("dragEnter", "dragOver", "drop")) {
      var event = Map.of("type", type, "x", 150, "y", 170, "data", data);
      devTools.send("Input.dispatchDragEvent", new Gson().toJsonTree(event).getAsJsonObject());
    }
  }

  private void ask(String word) {
    page.locator("#query").fill(word);
    page.locator("#query").press("Enter");
  }

  private Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  private static FilePayload file(String name, String text) {
    return new FilePayload(name, "text/plain", text.getBytes(UTF_8));
  }
}
