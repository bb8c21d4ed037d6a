package io.termdex.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.Gson;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import io.termdex.testing.Upload;
import io.termdex.web.SlowFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Getting files into an index, through the page and Swagger UI. */
class BrowserIT extends PageFixture {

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
    page.keyboard().press("ArrowRight");
    page.keyboard().press("ArrowRight");

    button("x").press("Enter");
    assertThat(page.locator("#summary")).hasText("x occurs 1 time in 1 document");
  }

  @Test
  void aSyntaxErrorIsShownAndPlainWordsGetPastIt() {
    api.add("plain", Upload.of("a.txt", "line before\nfree(pointer);\nline after"));
    open("plain", "reader");

    page.getByLabel("Search", exactly()).check();
    ask("free(");
    assertThat(page.locator("#query-error")).containsText("Syntax error");
    button("Search for the words as typed").click();
    assertThat(page.getByLabel("Plain words")).isChecked();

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
  void eachSkippedFileIsRetriedInItsOwnEncodingEvenLateInALongList() {
    open("retry", "writer");
    List<FilePayload> files =
        new ArrayList<>(
            List.of(
                file("good.txt", "tea"),
                new FilePayload("menu.txt", "text/plain", "café".getBytes(ISO_8859_1)),
                new FilePayload("zh.txt", "text/plain", "倒排索引".getBytes(Charset.forName("GBK")))));
    IntStream.range(0, 25).forEach(n -> files.add(file("binary" + n, "\0\1\2\3".repeat(9))));
    choose(files.toArray(FilePayload[]::new));
    page.locator(".job summary").click();
    page.getByLabel("Encoding of menu.txt").selectOption("windows-1252");
    page.getByLabel("Encoding of zh.txt").selectOption("GBK");
    assertThat(page.locator("samp")).hasText(new String[] {"café", "倒排索引"});
    button("Read 2 files again").click();
    for (String word : List.of("café", "倒排索引")) {
      ask(word);
      assertThat(page.locator("mark")).hasText(word);
    }
  }

  @Test
  void optionsShowWhileFoldedAndEveryJobIsNamedAndReachable() throws IOException {
    for (int job = 0; job < 9; job++) {
      api.succeeded(
          api.post(
              "/documents?wait=true&index=jobs",
              Map.of(
                  "paths",
                  List.of(
                      Files.writeString(folder.resolve("inputs/day" + job), "word").toString()))));
      api.post("/indexes/jobs/compact?wait=true").json();
    }
    open("jobs", "writer");
    page.getByText("How to read them").click();
    page.getByLabel("One document is").selectOption("line");
    page.getByText("How to read them").click();
    assertThat(page.locator("#options-in-use")).containsText("by line");

    page.locator("#path").fill(folder + "/inputs/day3");
    button("Import").dblclick();
    assertThat(page.locator(".job").first()).containsText("1 replaced");
    assertThat(page.locator(".job .input").nth(1)).hasText("Tidying the index");
    button("Show older jobs").click();
    assertThat(page.locator(".job")).hasCount(16);
    button("Show older jobs").press("Enter");
    assertThat(page.locator(".job .input").last()).containsText("inputs/day0");
    assertThat(page.locator("section:has(#jobs)")).isFocused();
  }

  @Test
  void leavingDuringAnUploadIsWarnedOf() {
    open("leaving", "writer");
    page.route("**/documents?*", held -> {});
    choose(file("a.txt", "word"));
    assertThat(page.locator(".upload")).containsText("Uploading 1 file");
    List<String> dialogs = new ArrayList<>();
    page.onDialog(
        dialog -> {
          dialogs.add(dialog.type());
          dialog.dismiss();
        });
    page.getByText("Swagger UI").click(new Locator.ClickOptions().setForce(true));
    page.waitForCondition(() -> dialogs.equals(List.of("beforeunload")));
  }

  @Test
  void aRunningJobIsCancelled() throws IOException {
    open("cancel", "writer");

    byte[] slow = SlowFile.gzip();
    choose(
        IntStream.range(0, 10)
            .mapToObj(n -> new FilePayload(n + ".gz", "application/gzip", slow))
            .toArray(FilePayload[]::new));
    assertThat(page.locator(".job .badge")).hasText("running");
    assertThat(page.getByLabel("Progress of the job")).isVisible();
    page.locator(".job button").click();

    assertThat(page.locator(".job .badge")).hasText("cancelled");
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
    page.locator("dialog").getByLabel("Name").fill("exact");
    assertThat(page.locator("option[value=german]")).hasCount(1);
    page.getByLabel("Analyzer").selectOption("whitespace");
    button("Create").click();
    assertThat(page.locator("#key-reason")).containsText("write key");
    giveKey("writer");
    assertThat(page.locator("#index-summary")).containsText("whitespace");
    page.locator("#path").fill(folder.toString());
    button("Import").click();
    assertThat(page.locator("#add-error")).containsText("may not read that path");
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
      assertThat(page.locator("#query")).isInViewport();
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
    upload.locator("input[type=file]").setInputFiles(file("removed", "MapReduce"));
    for (FilePayload file :
        List.of(file("0.txt", "MapReduce is simple"), file("<script>", "MapReduce <script>"))) {
      upload.locator(".opblock-section-request-body .json-schema-form-item-add").click();
      upload.locator("input[type=file]").last().setInputFiles(file);
    }
    upload.locator(".opblock-section-request-body .json-schema-form-item-remove").first().click();
    assertThat(upload.locator("input[type=file]").first()).hasValue("C:\\fakepath\\0.txt");
    upload.locator("button.execute").click();
    assertThat(upload.locator(".live-responses-table")).containsText("\"state\": \"succeeded\"");
    Locator lookup = page.locator("#operations-Terms-lookUp");
    lookup.locator(".opblock-summary-control").click();
    lookup.locator("button.execute").click();

    assertThat(lookup.locator(".live-responses-table")).containsText("\"document\": \"0.txt\"");
    assertThat(lookup.locator(".live-responses-table")).containsText("\"document\": \"<script>\"");
    assertThat(lookup.locator(".live-responses-table")).not().containsText("removed");
    Locator json = page.locator(".opblock:has([data-path='/documents/json'])");
    json.locator(".opblock-summary-control").click();
    json.locator("button.execute").click();
    assertThat(json.locator(".live-responses-table")).containsText("\"state\": \"succeeded\"");
  }

  private void drop(Path path) {
    CDPSession devTools = page.context().newCDPSession(page);
    var data =
        Map.of("items", List.of(), "files", List.of(path.toString()), "dragOperationsMask", 1);
    for (String type : List.of("dragEnter", "dragOver", "drop")) {
      var event = Map.of("type", type, "x", 900, "y", 170, "data", data);
      devTools.send("Input.dispatchDragEvent", new Gson().toJsonTree(event).getAsJsonObject());
    }
  }
}
