package io.termdex.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged jar with keys, and a browser. Subclasses use the page as a person would. With {@code
 * -Dscreenshots=FOLDER} they also save pictures of it.
 */
abstract class PageFixture {
  @TempDir static Path folder;
  static Chromium chromium;
  static PackagedService service;
  static Api api;
  Page page;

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

  void open(String index, String key) {
    page = chromium.open(api.base() + "/#index=" + index);
    giveKey(key);
    assertThat(page.locator("#index-summary")).not().isEmpty();
  }

  void giveKey(String key) {
    page.locator("#key").fill(key);
    page.keyboard().press("Enter");
  }

  void choose(FilePayload... files) {
    page.waitForFileChooser(() -> button("Choose files").click()).setFiles(files);
  }

  void ask(String word) {
    page.locator("#query").fill(word);
    page.locator("#query").press("Enter");
  }

  void view(String tab) {
    page.getByLabel(tab, exactly()).check();
  }

  Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  String download(String what) throws IOException {
    return Files.readString(
        page.waitForDownload(() -> button("Download the " + what).click()).path());
  }

  void photograph(String name) {
    String pictures = System.getProperty("screenshots");
    for (int width : pictures == null ? List.<Integer>of() : List.of(390, 1280)) {
      page.setViewportSize(width, width < 800 ? 1100 : 800);
      page.waitForTimeout(500);
      page.screenshot(
          new Page.ScreenshotOptions().setPath(Path.of(pictures, name + "-" + width + ".png")));
    }
  }

  static Page.GetByLabelOptions exactly() {
    return new Page.GetByLabelOptions().setExact(true);
  }

  static FilePayload file(String name, String text) {
    return new FilePayload(name, "text/plain", text.getBytes(UTF_8));
  }
}
