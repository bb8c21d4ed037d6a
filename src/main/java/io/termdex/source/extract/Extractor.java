package io.termdex.source.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.extract.tika.ParserMessage;
import io.termdex.value.Conventions.DecimalMark;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Has Tika extract text in a JVM of its own, which can be killed when a document hangs it. That JVM
 * starts with the first such file and serves the rest of the task. Bytes and text pass through
 * files in scratch, so the time limit measures the parser alone and no half document is indexed.
 */
public final class Extractor implements Closeable {
  private static final int CHARSET_SAMPLE_BYTES = 1 << 16;

  private final ReadLimits limits;
  private final Path sharedScratch;
  private final Path folder;
  private @Nullable ParserProcess process;

  /**
   * {@code scratch} is the task's own folder. Tika's libraries are unpacked in {@code
   * sharedScratch}, once for all tasks.
   */
  public Extractor(ReadLimits limits, Path scratch, Path sharedScratch) {
    this.limits = limits;
    this.sharedScratch = sharedScratch;
    this.folder = scratch.resolve("extraction");
  }

  /**
   * Gives the sink a file's fields and text, and a skip for each unreadable attachment. HTML and
   * XML must already be UTF-8, whatever they declare.
   */
  public void extract(
      ParserMessage.Kind kind,
      Origin origin,
      String extension,
      InputStream bytes,
      DocumentSink sink)
      throws IOException {
    List<ParserMessage> replies = parse(kind, extension, bytes, () -> sink.advance(0));
    try (InputStream text = Files.newInputStream(folder.resolve(ParserMessage.TEXT_FILE))) {
      List<String> fields = replies.get(replies.size() - 1).values();
      for (int i = 0; i < fields.size(); i += 2) {
        byte[] value = fields.get(i + 1).getBytes(UTF_8);
        sink.field(fields.get(i), value);
      }
      sink.file(origin, text);
    }
    for (ParserMessage part : replies.subList(0, replies.size() - 1)) {
      var attachment = new Origin(origin.source(), origin.idOfEntry(part.value(2)));
      sink.skip(new Skip(attachment, 0, part.value(0), part.value(1)));
    }
  }

  /**
   * Returns the text of a page that is one record of a larger file.
   *
   * @param lostParts takes the reason for each attachment that cannot be read
   */
  public byte[] textOf(
      ParserMessage.Kind kind,
      InputStream bytes,
      Runnable heartbeat,
      Consumer<UnreadableException> lostParts)
      throws IOException {
    List<ParserMessage> replies = parse(kind, "", bytes, heartbeat);
    for (ParserMessage part : replies.subList(0, replies.size() - 1)) {
      String detail =
          "The page is indexed without '%s'. %s".formatted(part.value(2), part.value(1));
      lostParts.accept(new UnreadableException(part.value(0), detail));
    }
    Path text = folder.resolve(ParserMessage.TEXT_FILE);
    if (Files.size(text) > limits.recordBytes()) {
      throw ReadLimits.recordTooLong(limits.recordBytes());
    }
    return Files.readAllBytes(text);
  }

  /** Returns a spreadsheet's rows. They must be closed before the next request. */
  public SheetRows sheetsOf(InputStream bytes, @Nullable DecimalMark decimal, Runnable heartbeat)
      throws IOException {
    String maxBytes = Long.toString(limits.expandedBytes(store(bytes)));
    // Cells that were typed as text use the request's decimal mark, so numeric cells must too.
    String mark = decimal == DecimalMark.COMMA ? "," : ".";
    List<String> names =
        ask(ParserMessage.of(ParserMessage.Kind.READ_SHEETS, maxBytes, mark), heartbeat)
            .get(0)
            .values();
    return new SheetRows(folder.resolve(ParserMessage.TEXT_FILE), names, limits.recordBytes());
  }

  private List<ParserMessage> parse(
      ParserMessage.Kind kind, String extension, InputStream bytes, Runnable heartbeat)
      throws IOException {
    String maxText = Long.toString(limits.expandedBytes(store(bytes)));
    return ask(ParserMessage.of(kind, maxText, extension), heartbeat);
  }

  public Charset detectCharset(InputStream text) throws IOException {
    store(new ByteArrayInputStream(text.readNBytes(CHARSET_SAMPLE_BYTES)));
    return Charset.forName(
        ask(ParserMessage.of(ParserMessage.Kind.DETECT_CHARSET), () -> {}).get(0).value(0));
  }

  private long store(InputStream bytes) throws IOException {
    Files.createDirectories(folder);
    try (OutputStream copy = Files.newOutputStream(folder.resolve(ParserMessage.INPUT_FILE))) {
      long size = IOUtils.copyLarge(bytes, copy, 0, limits.extractionBytes());
      if (bytes.read() >= 0) {
        throw UnreadableException.pastLimit(
            "too_large_to_extract",
            "The file needs text extraction and is larger than " + size + " bytes",
            "extraction-size");
      }
      return size;
    }
  }

  private List<ParserMessage> ask(ParserMessage request, Runnable heartbeat) throws IOException {
    if (process == null || !process.isAlive()) {
      process =
          ParserProcess.start(
              ParserClassPath.under(sharedScratch), request.kind(), limits, folder, heartbeat);
    }
    List<ParserMessage> replies = process.ask(request, heartbeat);
    ParserMessage last = replies.get(replies.size() - 1);
    return switch (last.kind()) {
      case DONE -> replies;
      case UNREADABLE -> throw new UnreadableException(last.value(0), last.value(1));
      case TOO_MUCH_TEXT -> throw limits.expansionExceeded();
      default -> throw new IOException("Text extraction failed: " + last.value(0));
    };
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
