package io.termdex.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.crawl.CrawledPage;
import io.termdex.source.crawl.TrecDocuments;
import io.termdex.source.crawl.WarcPages;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.extract.tika.ParserMessage;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import io.termdex.source.text.Utf8Validator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The readers for web crawls and TREC collections. */
final class CrawlReaders {
  private static final Pattern WITHOUT_TEXT = Pattern.compile("(image|audio|video|font)/.*");
  private static final Pattern HTML = Pattern.compile("text/html|application/xhtml\\+xml");
  private static final Pattern XML = Pattern.compile(".*[/+]xml");
  private static final Pattern TEXT = Pattern.compile("text/(?!rtf).*|.*[/+](json|javascript)");

  private CrawlReaders() {}

  static long trec(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    Lines lines =
        RecordReaders.recordLines(context.text().unchecked(bytes, encoding), encoding, context);
    new TrecDocuments(lines, file.origin(), context.options().idPrefix(), context.sink()).read();
    return lines.number();
  }

  static long warc(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    try (var memory = new RecordMemory();
        var pages = new WarcPages(bytes, context.scratch())) {
      return warc(file, bytes, pages, memory, context);
    }
  }

  private static long warc(
      UnpackedFile file, FileBytes bytes, WarcPages pages, RecordMemory memory, ReadContext context)
      throws IOException {
    Origin origin = file.origin().ofRows();
    DocumentSink sink = context.sink();
    long number = 0;
    while (pages.next()) {
      number++;
      memory.endRecord();
      CrawledPage page;
      byte[] text;
      List<UnreadableException> lostParts = new ArrayList<>();
      try {
        page = pages.page();
        try (InputStream content = page.decoded(bytes)) {
          text =
              textOf(
                  page,
                  bytes.inner(context.expansion().metered(content, file.layer())),
                  memory,
                  lostParts::add,
                  context);
        }
      } catch (UnreadableException e) {
        pages.requireWhole(); // The whole file may be at fault, not just this record.
        sink.skip(e.toSkip(origin, number));
        continue;
      }
      memory.growTo(text.length);
      byte[] url = page.url().getBytes(UTF_8);
      if (url.length > 0) {
        sink.field("url", url);
      }
      sink.record(origin, number, null, text);
      UnreadableException missingEnd = pages.missingEnd();
      if (missingEnd != null) {
        lostParts.add(missingEnd);
      }
      for (UnreadableException part : lostParts) {
        sink.skip(part.toSkip(origin, number));
      }
    }
    return number;
  }

  private static byte[] textOf(
      CrawledPage page,
      FileBytes content,
      RecordMemory memory,
      Consumer<UnreadableException> lostParts,
      ReadContext context)
      throws IOException {
    String type = page.typeName();
    if (content.headAt(0) < 0 || WITHOUT_TEXT.matcher(type).matches()) {
      return new byte[0];
    }
    Runnable heartbeat = () -> context.sink().advance(0);
    boolean isHtml = HTML.matcher(type).matches();
    boolean isMarkup = isHtml || XML.matcher(type).matches();
    if (!isMarkup && !TEXT.matcher(type).matches()) {
      return context.extractor().textOf(ParserMessage.Kind.EXTRACT, content, heartbeat, lostParts);
    }
    byte[] text = asUtf8(page, content, isMarkup, memory, context);
    if (!isMarkup) {
      return text;
    }
    ParserMessage.Kind xml =
        page.isCut() ? ParserMessage.Kind.EXTRACT_CUT_XML : ParserMessage.Kind.EXTRACT_XML;
    return context
        .extractor()
        .textOf(
            isHtml ? ParserMessage.Kind.EXTRACT_HTML : xml,
            new ByteArrayInputStream(text),
            heartbeat,
            lostParts);
  }

  /**
   * A crawl mixes encodings, so a page that declares none and is not UTF-8 gets the request's, or a
   * guess.
   */
  private static byte[] asUtf8(
      CrawledPage page,
      FileBytes content,
      boolean isMarkup,
      RecordMemory memory,
      ReadContext context)
      throws IOException {
    Encoding stated = Encoding.stated(content, isMarkup, page.charset());
    Objects.requireNonNullElse(stated, Encoding.STRICT_UTF_8).refuseBinary(content);
    int maxBytes = context.limits().recordBytes();
    byte[] raw = memory.metered(content).readNBytes(maxBytes);
    if (content.read() >= 0) {
      throw ReadLimits.recordTooLong(maxBytes);
    }
    Charset charset =
        stated != null
            ? stated.charset()
            : new Utf8Validator().advance(ByteBuffer.wrap(raw), !page.isCut())
                ? UTF_8
                : context.options().statedCharset();
    if (charset == null) {
      charset = context.extractor().detectCharset(new ByteArrayInputStream(raw));
    }
    var lenient = new Encoding(charset, stated == null ? 0 : stated.markBytes(), true);
    return context.text().whole(new ByteArrayInputStream(raw), lenient).readAllBytes();
  }
}
