package io.termdex.benchmark.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Fills a folder with about so many bytes of one format. Each method returns the folder. */
public final class GeneratedFiles {
  private static final int SMALL_FILE_BYTES = 20_000;
  private static final String PAGE_START =
      """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8"><title>A page</title>
      <style>.note { margin: 0 auto; color: #333 }</style>
      <script>document.documentElement.className = "scripted";</script></head><body>
      """;
  private static final String PAGE_SECTION =
      """
      <div class="note"><h2>%s</h2>
      <p>%s<a href="/pages/%s.html">%s</a> &amp; <em>%s</em>. %s</p>
      <ul><li>%s</li><li>%s</li></ul></div>
      """;

  private GeneratedFiles() {}

  public static Path html(Path folder, long bytes) throws IOException {
    Prose prose = Prose.english();
    Supplier<String> sections =
        () ->
            PAGE_SECTION.formatted(
                prose.words(3),
                prose.sentence(),
                prose.number(10_000),
                prose.words(2),
                prose.words(2),
                prose.sentence(),
                prose.words(4),
                prose.words(4));
    for (long page = 0; page * SMALL_FILE_BYTES < bytes; page++) {
      write(
          folder.resolve(page + ".html"),
          SMALL_FILE_BYTES,
          PAGE_START,
          sections,
          "</body></html>\n");
    }
    return folder;
  }

  public static Path text(Path folder, long bytes, Prose prose) throws IOException {
    for (long file = 0; file * SMALL_FILE_BYTES < bytes; file++) {
      write(folder.resolve(file + ".txt"), SMALL_FILE_BYTES, "", () -> prose.sentence() + "\n", "");
    }
    return folder;
  }

  private static void write(Path file, long bytes, String start, Supplier<String> parts, String end)
      throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      out.write(start.getBytes(UTF_8));
      long written = 0;
      while (written < bytes) {
        byte[] part = parts.get().getBytes(UTF_8);
        out.write(part);
        written += part.length;
      }
      out.write(end.getBytes(UTF_8));
    }
  }
}
