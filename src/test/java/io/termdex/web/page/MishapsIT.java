package io.termdex.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the page says and offers when mirrors, keys, files or names go wrong. */
class MishapsIT extends PageFixture {
  @Test
  void aMirrorShowsItsTroubleAtTheTopAndCanBeChanged() throws IOException {
    Path logs = folder.resolve("inputs/later");
    open("mirrored", "writer");
    button("New mirror…").click();
    page.getByLabel("Name", exactly()).fill(".");
    page.getByLabel("Folders").fill(logs.toString());
    page.getByLabel("Pause between looks").fill("soon");
    button("Start mirroring").click();
    assertThat(page.locator("dialog .error")).containsText("must start with a letter");
    page.getByLabel("Name", exactly()).fill("app");
    button("Start mirroring").click();
    assertThat(page.locator("dialog .error")).containsText("The pause must be");
    page.getByLabel("Pause between looks").fill("1h");
    button("Start mirroring").click();
    assertThat(page.locator("#notices .error")).containsText("does not exist");
    assertThat(page.locator("#notices .error")).isInViewport();

    Files.writeString(Files.createDirectory(logs).resolve("menu.txt"), "café", ISO_8859_1);
    Files.writeString(logs.resolve("a.txt"), "word");
    button("Run now").click();
    assertThat(page.locator(".mirror .skipped")).containsText("menu.txt");
    photograph("mirror");
    button("Change…").click();
    page.locator("dialog").getByLabel("Encoding").selectOption("windows-1252");
    button("Save").click();
    assertThat(page.locator("#index-summary")).containsText("1 mirror up to date");
    assertThat(page.locator(".mirror")).containsText("every 1h");
    assertThat(page.locator("#notices .error")).hasCount(0);

    view("Documents");
    button("Remove file:" + logs + "/menu.txt").click();
    assertThat(page.locator("dialog")).containsText("The mirror app brings it back");
  }

  @Test
  void aDamagedMirrorIsShownAndCanBeEnded() throws IOException {
    Path input = Files.writeString(folder.resolve("inputs/kept.txt"), "word");
    api.put(
            "/indexes/damaged/mirrors/broken?wait=true",
            Map.of("paths", List.of(input.toString()), "every", "1d"))
        .expect(201);
    try (Stream<Path> files = Files.walk(service.storageRoot().resolve("mirrors"))) {
      Files.writeString(
          files.filter(file -> file.toString().contains("broken")).findAny().orElseThrow(), "{");
    }
    service.kill();
    service.start();
    api = service.api().withKey("writer");
    open("damaged", "writer");
    assertThat(page.locator("#notices .error"))
        .containsText("Mirror broken: Its record is damaged");

    button("End…").click();
    button("End the mirror").click();

    assertThat(page.locator(".mirror")).hasCount(0);
  }

  @Test
  void aGoodKeyRevivesThePageAndAMistypedOneKeepsTheLast() {
    api.add("keys", Upload.of("a", "word"));
    page = chromium.open(api.base() + "/#index=keys&q=word");
    button("Cancel").click();
    assertThat(page.locator("#service-error")).hasText("This service needs a key.");
    button("API key…").click();
    giveKey("reader");
    assertThat(page.locator("mark")).hasText("word");
    assertThat(page.locator("#service-error")).hasCount(0);

    choose(file("b", "other"));
    giveKey("wirter");
    assertThat(page.locator("dialog .error")).hasText("The service does not know that key.");
    page.locator("dialog").getByText("Cancel").click();
    assertThat(page.locator("#add-error")).containsText("Your key may only read");
    page.reload();

    assertThat(page.locator("mark")).hasText("word");
  }

  @Test
  void twoFilesOfOneNameAreBothKept() {
    open("twins&view=documents", "writer");
    choose(file("notes.txt", "one"), file("notes.txt", "two"));
    button("Keep all").click();

    assertThat(page.locator(".result .name")).hasText(new String[] {"2/notes.txt", "notes.txt"});

    choose(file("notes.txt", "three"));
    button("Add").click();
    assertThat(page.locator(".result .name").last()).hasText("3/notes.txt");

    choose(file("notes.txt", "four"));
    page.getByLabel("Remove the old").check();
    button("Add").click();
    assertThat(page.locator("#own-job")).containsText("1 replaced");
  }

  @Test
  void aFileWhoseJobHasNotEndedIsNotReplacedUnasked() {
    open("hasty&view=documents", "writer");
    choose(file("notes.txt", "one"));
    choose(file("notes.txt", "two"));
    button("Add").click();

    assertThat(page.locator(".result .name")).hasText(new String[] {"notes.txt", "2/notes.txt"});
  }

  @Test
  void aTableIsOfferedAsRowsBeforeItsOlderVersionCanBeRemoved() {
    api.add("tables", Upload.of("a.csv", "id,name\n1,old\n"));
    open("tables", "writer");
    choose(file("a.csv", "id,name\n1,new\n"));

    assertThat(page.locator("dialog[open] h2")).hasText("Read as rows?");
    button("Add").click();
    assertThat(page.locator("dialog[open] h2")).hasText("Already in the index");
  }

  @Test
  void replacingAFileLeavesNoRecordUnderAnIdOfItsOwn() {
    api.add("items", Upload.of("items.jsonl", "{\"id\":17,\"name\":\"old\"}"));
    open("items&view=documents", "writer");
    choose(file("items.jsonl", "{\"id\":17,\"name\":\"new\"}"));
    page.getByLabel("Remove the old").check();
    button("Add").click();

    assertThat(page.locator(".result .name")).hasText(new String[] {"items.jsonl#L1"});
  }

  @Test
  void anImportAnswersAtTheTopAndItsErrorGoesWithItsCause() throws IOException {
    Path input = Files.writeString(folder.resolve("inputs/imported.txt"), "word");
    open("importing", "writer");
    page.setViewportSize(390, 640);
    importPath(folder);
    assertThat(page.locator("#add-error")).isInViewport();
    page.locator("#path").fill("/");
    assertThat(page.locator("#add-error")).hasCount(0);
    importPath(folder);
    assertThat(page.locator("#add-error")).isVisible();
    page.getByLabel("Index", exactly()).selectOption("default");
    assertThat(page.locator("#add-error")).hasCount(0);

    importPath(input);

    assertThat(page.locator("#own-job")).containsText("imported.txt: 1 document");
    assertThat(page.locator("#own-job")).isInViewport();
    button("New…").click();
    page.getByLabel("Name", exactly()).fill("..");
    button("Create").click();
    assertThat(page.locator("dialog .error")).containsText("must start with a letter");
  }

  @Test
  void manySkipsTakeOneEncodingAndAMendedFileIsOutOfTheWay() {
    open("skips", "writer");
    choose(
        IntStream.range(0, 45)
            .mapToObj(n -> new FilePayload(n + ".txt", "text/plain", "café".getBytes(ISO_8859_1)))
            .toArray(FilePayload[]::new));
    Locator skips = page.locator(".job summary");
    assertThat(skips).hasText("45 skipped");
    choose(file("0.txt", "café"));
    assertThat(skips).hasText("45 skipped, and 1 file read since");

    skips.click();
    page.getByLabel("Encoding of all").selectOption("windows-1252");
    photograph("skips");
    button("Read 44 files again").click();

    assertThat(skips).hasText("45 skipped, and 45 files read since");
    assertThat(button("Retry skipped")).hasCount(0);
    ask("café");
    assertThat(page.locator("#summary")).containsText("in 45 documents");
  }

  @Test
  void aNewIndexDoesNotShowTheJobsOfARemovedOneOfItsName() {
    api.add("again", Upload.of("old.txt", "word"));
    api.delete("/indexes/again").expect(204);
    open("again", "writer");
    assertThat(page.locator("#index-summary")).hasText("no such index yet");
    assertThat(page.locator(".job")).hasCount(0);

    choose(file("new.txt", "word"));

    assertThat(page.locator(".job .input")).hasText(new String[] {"new.txt"});
  }

  private void importPath(Path path) {
    page.locator("#path").fill(path.toString());
    button("Import").click();
  }
}
