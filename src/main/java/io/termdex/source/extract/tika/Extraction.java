package io.termdex.source.extract.tika;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.extract.sheets.SheetWriter;
import io.termdex.source.extract.sheets.Workbooks;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.apache.tika.config.EmbeddedLimits;
import org.apache.tika.config.OutputLimits;
import org.apache.tika.config.TimeoutLimits;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.DefaultEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.epub.EpubParser;
import org.apache.tika.parser.html.HtmlMapper;
import org.apache.tika.parser.html.IdentityHtmlMapper;
import org.apache.tika.parser.html.JSoupParser;
import org.apache.tika.parser.mail.RFC822Parser;
import org.apache.tika.parser.mbox.MboxParser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.OldExcelParser;
import org.apache.tika.parser.microsoft.TNEFParser;
import org.apache.tika.parser.microsoft.ooxml.xwpf.ml2006.Word2006MLParser;
import org.apache.tika.parser.microsoft.xml.SpreadsheetMLParser;
import org.apache.tika.parser.microsoft.xml.WordMLParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.parser.txt.TXTParser;
import org.apache.tika.parser.xml.DcXMLParser;
import org.apache.tika.sax.SAXOutputConfig;
import org.apache.tika.utils.XMLReaderUtils;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** Carries out requests with Tika. */
final class Extraction {
  /** This is the JDK's default. Tika's limit of 20 refuses ordinary DocBook files. */
  private static final int MAX_ENTITY_EXPANSIONS = 64_000;

  private final Path input;
  private final Path output;
  private final Parser utf8Html =
      new JSoupParser((bytes, metadata, context) -> List.of(new EncodingResult(UTF_8, 1)));
  private @Nullable Parser anyFormat;

  Extraction(Path input, Path output) {
    this.input = input;
    this.output = output;
    XMLReaderUtils.setMaxEntityExpansions(MAX_ENTITY_EXPANSIONS);
  }

  List<ParserMessage> answer(ParserMessage request) {
    try {
      return switch (request.kind()) {
        case DETECT_CHARSET -> List.of(detectCharset());
        case READ_SHEETS ->
            List.of(readSheets(Long.parseLong(request.value(0)), request.value(1).charAt(0)));
        default -> extract(request.kind(), Long.parseLong(request.value(0)), request.value(1));
      };
    } catch (IOException e) {
      return List.of(ParserMessage.of(ParserMessage.Kind.FAULT, e.toString()));
    }
  }

  private ParserMessage detectCharset() throws IOException {
    try (TikaInputStream bytes = TikaInputStream.get(input)) {
      List<EncodingResult> results =
          Detector.INSTANCE.detect(bytes, new Metadata(), new ParseContext());
      return results.isEmpty()
          ? ParserMessage.of(
              ParserMessage.Kind.UNREADABLE,
              "undecodable",
              "No encoding could be detected. If this is text, retry with charset set to its"
                  + " encoding.")
          : ParserMessage.of(ParserMessage.Kind.DONE, results.get(0).getDecodeAs().name());
    }
  }

  private ParserMessage readSheets(long maxBytes, char decimalMark) throws IOException {
    try (var rows = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(output)))) {
      var sheets = new SheetWriter(rows, maxBytes, decimalMark);
      try {
        return Workbooks.read(input, sheets)
            ? new ParserMessage(ParserMessage.Kind.DONE, sheets.names())
            : ParserMessage.of(
                ParserMessage.Kind.UNREADABLE,
                "not_records",
                "Rows are read from .xlsx, .xls of Excel 97 or later, and .ods, but this file's content is none of those. Save it as one, or add it without the record options.");
      } catch (SheetWriter.TooLongException e) {
        return ParserMessage.of(ParserMessage.Kind.TOO_MUCH_TEXT);
      } catch (IOException | XMLStreamException | RuntimeException e) {
        rows.flush(); // If the disk is at fault and not the file, this fails too.
        ExtractionFailure refusal = ExtractionFailure.of(e);
        return ParserMessage.of(ParserMessage.Kind.UNREADABLE, refusal.code(), refusal.detail());
      }
    }
  }

  private List<ParserMessage> extract(ParserMessage.Kind kind, long maxCharacters, String extension)
      throws IOException {
    try (Writer writer =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(output), UTF_8))) {
      boolean isXml =
          kind == ParserMessage.Kind.EXTRACT_XML || kind == ParserMessage.Kind.EXTRACT_CUT_XML;
      var text = new PlainText(writer, !isXml, maxCharacters);
      List<ParserMessage> replies = new ArrayList<>();
      try {
        if (kind == ParserMessage.Kind.EXTRACT_XML) {
          parseXml(text);
          replies.add(ParserMessage.of(ParserMessage.Kind.DONE));
        } else if (kind == ParserMessage.Kind.EXTRACT_CUT_XML) {
          CutXml.parse(input, text);
          replies.add(ParserMessage.of(ParserMessage.Kind.DONE));
        } else {
          replies.addAll(parse(kind, extension, text));
        }
      } catch (IOException
          | SAXException
          | TikaException
          | RuntimeException
          | StackOverflowError
          | LinkageError e) {
        ExtractionFailure refusal = ExtractionFailure.of(e);
        replies.add(
            ParserMessage.of(ParserMessage.Kind.UNREADABLE, refusal.code(), refusal.detail()));
      }
      text.rethrowOutputFailure();
      return text.isTooLong()
          ? List.of(ParserMessage.of(ParserMessage.Kind.TOO_MUCH_TEXT))
          : replies;
    }
  }

  private void parseXml(PlainText text) throws IOException, SAXException, TikaException {
    try (Reader characters = Files.newBufferedReader(input)) {
      XMLReaderUtils.parseSAX(characters, text, new ParseContext());
    } catch (SAXParseException e) {
      throw new ExtractionFailure(
          "damaged",
          "The XML is not well-formed at line %d: %s Mend it, or add it with unit=file."
              .formatted(e.getLineNumber(), e.getMessage()));
    }
  }

  private List<ParserMessage> parse(ParserMessage.Kind kind, String extension, PlainText text)
      throws IOException, SAXException, TikaException {
    boolean html = kind == ParserMessage.Kind.EXTRACT_HTML;
    var metadata = new Metadata();
    if (kind == ParserMessage.Kind.EXTRACT_MAIL) {
      metadata.set(TikaCoreProperties.CONTENT_TYPE_USER_OVERRIDE, "message/rfc822");
    }
    var parser = new CheckedParser(html ? utf8Html : anyFormat());
    ParseContext context = newContext();
    if (html) {
      metadata.set(HttpHeaders.CONTENT_TYPE, "text/html");
    } else {
      metadata.set(TikaCoreProperties.RESOURCE_NAME_KEY, "document." + extension);
      context.set(Parser.class, parser);
    }
    var fields = new DocumentFields(text, metadata);
    try (TikaInputStream bytes = TikaInputStream.get(input)) {
      parser.parse(bytes, fields, metadata, context);
    }
    // Tika takes all of an RTF file that has no paragraph mark for its header.
    if (text.isEmpty() && Headings.typeOf(metadata).equals("application/rtf")) {
      throw ExtractionFailure.damaged("no paragraph of text was found in the RTF");
    }
    List<ParserMessage> replies = new ArrayList<>(parser.skippedParts());
    replies.add(new ParserMessage(ParserMessage.Kind.DONE, fields.namesAndValues()));
    return replies;
  }

  /** The task enforces its own limits. Those of Tika's that would cut text short are lifted. */
  private static ParseContext newContext() {
    var context = new ParseContext();
    long never = Duration.ofDays(365).toMillis();
    context.set(TimeoutLimits.class, new TimeoutLimits(never, never));
    var embedded = new EmbeddedLimits();
    embedded.setThrowOnMaxDepth(true);
    context.set(EmbeddedLimits.class, embedded);
    var outputLimits = new OutputLimits();
    outputLimits.setMaxXmlDepth(Integer.MAX_VALUE);
    context.set(OutputLimits.class, outputLimits);
    var markup = new SAXOutputConfig();
    markup.setWriteFileNameToContent(false);
    context.set(SAXOutputConfig.class, markup);
    // The default mapper drops elements such as section and button, joining the words around them.
    context.set(HtmlMapper.class, IdentityHtmlMapper.INSTANCE);
    var office = new OfficeParserConfig();
    office.setDateOverrideFormat(SpreadsheetDates.CELL_FORMAT);
    office.setConcatenatePhoneticRuns(false);
    context.set(OfficeParserConfig.class, office);
    return context;
  }

  /** Prefers the charset that a mail's part declares, which Tika's own detection would overrule. */
  private static List<EncodingResult> charsetOfPart(
      TikaInputStream bytes, Metadata metadata, ParseContext context) throws IOException {
    // The mail parser reports US-ASCII for a part that declares no charset.
    boolean declares = !"us-ascii".equalsIgnoreCase(metadata.get(HttpHeaders.CONTENT_ENCODING));
    List<EncodingResult> results = new BOMDetector().detect(bytes, metadata, context);
    if (results.isEmpty() && declares) {
      results = new MetadataCharsetDetector().detect(bytes, metadata, context);
    }
    return results.isEmpty() ? Detector.INSTANCE.detect(bytes, new Metadata(), context) : results;
  }

  /**
   * Builds the parser on first use, which saves a second of class loading in a task that has only
   * HTML.
   */
  private Parser anyFormat() {
    if (anyFormat == null) {
      EncodingDetector declaredFirst = Extraction::charsetOfPart;
      var pdf = new PDFParserConfig();
      pdf.setDetectAngles(true); // Otherwise the words of a rotated page come in pieces.
      anyFormat =
          new AutoDetectParser(
              new ScanFindingPdfParser(pdf),
              new StrictOoxmlParser(),
              new OfficeParser(),
              new OldExcelParser(),
              new WordMLParser(),
              new Word2006MLParser(),
              new SpreadsheetMLParser(),
              new RevisedRtfParser(),
              OpenDocumentFilter.zipped(),
              OpenDocumentFilter.flat(),
              new EpubParser(),
              new RFC822Parser(),
              new MboxParser(),
              new TNEFParser(),
              new JSoupParser(declaredFirst),
              new DcXMLParser(),
              new TXTParser(declaredFirst));
    }
    return anyFormat;
  }

  /** Loads its models on first use. */
  private static final class Detector {
    static final EncodingDetector INSTANCE = new DefaultEncodingDetector();
  }
}
