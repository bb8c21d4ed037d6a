package io.termdex.source.extract.tika;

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
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.ZeroByteFileException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.PDF;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Parses a document and all that is embedded in it, and reports the cases in which Tika would
 * silently return only part of the text.
 *
 * <p>It does not extend ParserDecorator, because the mail parser unwraps those, parses a body
 * itself and then loses the charset that the body declares.
 */
final class CheckedParser implements Parser {
  private static final int PDF_TAIL_BYTES = 8192;
  private static final int MAX_NAME_LENGTH = 255;
  private static final int MAX_SKIPPED_PARTS = 1000;
  private static final int MAX_PAGES_IN_MESSAGE = 20;

  private static final Pattern WITH_TEXT =
      Pattern.compile(
          "application/(pdf|rtf|msword|zip|gzip|x-7z-compressed|x-rar-compressed|x-tar)");

  private final Parser parser;
  private final Deque<Metadata> containers = new ArrayDeque<>();
  private final List<ParserMessage> skippedParts = new ArrayList<>();

  CheckedParser(Parser parser) {
    this.parser = parser;
  }

  @Override
  public Set<MediaType> getSupportedTypes(ParseContext context) {
    return parser.getSupportedTypes(context);
  }

  @Override
  public void parse(
      TikaInputStream bytes, ContentHandler handler, Metadata metadata, ParseContext context)
      throws IOException, SAXException, TikaException {
    if (isThumbnail(metadata)) {
      return;
    }
    Metadata container = containers.peek();
    containers.push(metadata);
    try {
      ContentHandler text = new Headings(new ShapeLabels(handler, metadata), metadata);
      text = new SpreadsheetDates(new LineEndHyphens(text, metadata), bytes, metadata, context);
      parser.parse(bytes, text, metadata, context);
      check(bytes, metadata, container == null);
      reportScannedPages(metadata, container == null);
      String warning = metadata.get(TikaCoreProperties.TIKA_META_EXCEPTION_WARNING);
      if (warning != null) {
        skipPart(ExtractionFailure.damaged(warning.lines().findFirst().orElse("")), "damaged-part");
      }
    } catch (TikaException e) {
      if (container != null && !(e instanceof ZeroByteFileException)) {
        report(ExtractionFailure.of(e), metadata, container);
      }
      throw e;
    } finally {
      containers.pop();
    }
  }

  /** Thumbnails are left out, since one that is a PDF would count the first page twice. */
  private static boolean isThumbnail(Metadata metadata) {
    return TikaCoreProperties.EmbeddedResourceType.THUMBNAIL
        .name()
        .equals(metadata.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE));
  }

  private static void check(TikaInputStream bytes, Metadata metadata, boolean outermost)
      throws IOException, ExtractionFailure {
    String type = Headings.typeOf(metadata);
    if (List.of(metadata.getValues(TikaCoreProperties.TIKA_PARSED_BY))
        .contains(EmptyParser.class.getName())) {
      throw new ExtractionFailure(
          "unsupported_format",
          "Its content is " + type + ", which has no text extraction. Check that it is whole.");
    }
    if (!type.equals("application/pdf")) {
      return;
    }
    // PDFBox reads part of a truncated file without complaint.
    if (outermost && !tailOf(bytes.getPath()).contains("%%EOF")) {
      throw ExtractionFailure.damaged("the PDF ends too early");
    }
    if (Arrays.stream(metadata.getValues(PDF.CHARACTERS_PER_PAGE)).allMatch("0"::equals)) {
      throw new ExtractionFailure(
          "scanned",
          "The PDF's pages hold no text, as when they are scanned images. Run OCR on it first.");
    }
  }

  private void reportScannedPages(Metadata metadata, boolean outermost) {
    List<String> pages = List.of(metadata.getValues(ScanFindingPdfParser.SCANNED_PAGES));
    if (pages.isEmpty()) {
      return;
    }
    int unnamed = Math.max(0, pages.size() - MAX_PAGES_IN_MESSAGE);
    String detail =
        "These pages have a picture and no text, as when they are scanned: %s%s. The other pages are indexed. Run OCR on the PDF to index these too."
            .formatted(
                String.join(", ", pages.subList(0, pages.size() - unnamed)),
                unnamed > 0 ? " and " + unnamed + " more" : "");
    skipPart(
        new ExtractionFailure("scanned", detail),
        (outermost ? "" : nameOf(metadata) + "!/") + "scanned-pages");
  }

  private static String tailOf(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      bytes.skipNBytes(Math.max(0, Files.size(file) - PDF_TAIL_BYTES));
      return new String(bytes.readAllBytes(), ISO_8859_1);
    }
  }

  /**
   * Reports an unreadable part if it is attached to a mail or a PDF, is locked, or is a document or
   * an archive. Pictures, fonts, signatures and the like hold no text, so they are not reported.
   */
  private void report(ExtractionFailure refusal, Metadata part, Metadata container) {
    String type = Headings.typeOf(part);
    boolean attachment =
        (Headings.isMail(container) || Headings.typeOf(container).equals("application/pdf"))
            && !type.matches("(image|audio|video)/.*|.*signature.*");
    if (attachment || refusal.code().equals("locked") || WITH_TEXT.matcher(type).matches()) {
      skipPart(refusal, nameOf(part));
    }
  }

  private String nameOf(Metadata part) {
    String name = part.get(TikaCoreProperties.RESOURCE_NAME_KEY);
    return name == null ? "attachment-" + (skippedParts.size() + 1) : name;
  }

  private void skipPart(ExtractionFailure refusal, String name) {
    if (skippedParts.size() < MAX_SKIPPED_PARTS) {
      String shown = StringUtils.abbreviate(name, MAX_NAME_LENGTH);
      skippedParts.add(
          ParserMessage.of(
              ParserMessage.Kind.PART_SKIPPED, refusal.code(), refusal.detail(), shown));
    } else if (skippedParts.size() == MAX_SKIPPED_PARTS) {
      String detail =
          "More parts cannot be read. Only the first " + MAX_SKIPPED_PARTS + " are listed.";
      skippedParts.add(
          ParserMessage.of(ParserMessage.Kind.PART_SKIPPED, refusal.code(), detail, "more-parts"));
    }
  }

  List<ParserMessage> skippedParts() {
    return skippedParts;
  }
}
