package io.termdex.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.termdex.testing.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The machine's own Chromium, headless. No browser is ever downloaded. */
final class Chromium implements AutoCloseable {
  private static final double PATIENCE_MILLIS = Integer.getInteger("browser.patience", 60_000);

  private final Playwright playwright;
  private final Browser browser;
  private final List<String> faults = new ArrayList<>();

  /** Skips the test where there is no Chromium, except in CI. */
  Chromium() {
    Optional<Path> program = Programs.onPath("chromium", "chromium-browser", "google-chrome");
    assumeTrue(program.isPresent() || "true".equals(System.getenv("CI")), "No chromium on PATH");
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(program.orElseThrow()));
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
  }

  /** Opens a tab that shares nothing with the others. */
  Page open(String url) {
    Page page = browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLIS);
    // Playwright starts to catch file choosers a moment after the first listener is added.
    page.onFileChooser(chooser -> {});
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            faults.add(message.text());
          }
        });
    page.navigate(url);
    return page;
  }

  /** Closes all tabs. No script may have thrown, and nothing may have met the content policy. */
  void closeTabs() {
    browser.contexts().forEach(context -> context.close());
    List<String> seen = List.copyOf(faults);
    faults.clear();
    assertThat(seen).isEmpty();
  }

  @Override
  public void close() {
    playwright.close();
  }
}
