package io.termdex.source.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.ZeroByteFileException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.PDF;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.ParserDecorator;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Parses one document and all that is embedded in it, and speaks up where Tika would quietly give
 * less than the whole text.
 */
final class CheckedParser extends ParserDecorator {
  private static final int PDF_TAIL_BYTES = 8192;
  private static final int MAX_NAME_LENGTH = 255;
  private static final int MAX_SKIPPED_PARTS = 1000;

  private final Deque<Metadata> containers = new ArrayDeque<>();
  private final List<Message> skippedParts = new ArrayList<>();

  CheckedParser(Parser parser) {
    super(parser);
  }

  @Override
  public void parse(
      TikaInputStream bytes, ContentHandler handler, Metadata metadata, ParseContext context)
      throws IOException, SAXException, TikaException {
    Metadata container = containers.peek();
    containers.push(metadata);
    try {
      super.parse(bytes, new Headings(handler, metadata), metadata, context);
      check(bytes, metadata, container == null);
    } catch (TikaException e) {
      if (container != null && !(e instanceof ZeroByteFileException)) {
        report(Refusal.of(e), metadata, container);
      }
      throw e;
    } finally {
      containers.pop();
    }
  }

  private static void check(TikaInputStream bytes, Metadata metadata, boolean outermost)
      throws IOException, Refusal {
    String type = Headings.typeOf(metadata);
    if (List.of(metadata.getValues(TikaCoreProperties.TIKA_PARSED_BY))
        .contains(EmptyParser.class.getName())) {
      throw new Refusal(
          "unsupported_format",
          "Its content is " + type + ", which has no text extraction. Check that it is whole.");
    }
    if (!type.equals("application/pdf")) {
      return;
    }
    // PDFBox makes what it can of a truncated file.
    if (outermost && !tailOf(bytes.getPath()).contains("%%EOF")) {
      throw Refusal.damaged("the PDF ends too early");
    }
    if (Arrays.stream(metadata.getValues(PDF.CHARACTERS_PER_PAGE)).allMatch("0"::equals)) {
      throw new Refusal(
          "scanned",
          "The PDF's pages hold no text, as when they are scanned images. Run OCR on it first.");
    }
  }

  private static String tailOf(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      bytes.skipNBytes(Math.max(0, Files.size(file) - PDF_TAIL_BYTES));
      return new String(bytes.readAllBytes(), ISO_8859_1);
    }
  }

  /** Pictures, fonts and signatures are no loss. Attachments and locked parts are. */
  private void report(Refusal refusal, Metadata part, Metadata container) {
    String type = Headings.typeOf(part);
    boolean attachment =
        Headings.isMail(container) && !type.matches("(image|audio|video)/.*|.*signature.*");
    if ((attachment || refusal.code().equals("locked"))
        && skippedParts.size() < MAX_SKIPPED_PARTS) {
      String name =
          Objects.requireNonNullElse(
              part.get(TikaCoreProperties.RESOURCE_NAME_KEY),
              "attachment-" + (skippedParts.size() + 1));
      skippedParts.add(
          Message.of(
              Message.Kind.PART_SKIPPED,
              refusal.code(),
              refusal.detail(),
              StringUtils.abbreviate(name, MAX_NAME_LENGTH)));
    }
  }

  List<Message> skippedParts() {
    return skippedParts;
  }
}
