package io.termdex.source.extract;

import static io.termdex.source.Packed.GBK;
import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.gzip;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.Reading.BY_LINE;
import static io.termdex.source.Reading.inCharset;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.source.Collected;
import io.termdex.source.Packed;
import io.termdex.source.Reading;
import io.termdex.source.RichFiles;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All of these go through one parsing JVM, as a task's files do. */
class ExtractionIT {
  private static final Reading READING = new Reading();

  @AfterAll
  static void close() throws IOException {
    READING.close();
  }

  @Test
  void eachFormatGivesItsText() throws IOException {
    for (Packed.Member file :
        List.of(
            file("a.pdf", RichFiles.pdf(List.of("one", "", "two"))),
            file("no-extension", RichFiles.pdf(List.of("one two"))),
            file("open.pdf", RichFiles.lockedPdf("one two", "")),
            file("a.pdf.gz", gzip(RichFiles.pdf(List.of("one two")))),
            file("a.DOCX", RichFiles.docx("one two")),
            file("a.dotm", RichFiles.docx("one two")),
            file("a.odt", RichFiles.odt("one two")),
            file("a.epub", RichFiles.epub("one two")),
            file("a.rtf", "{\\rtf1\\ansi\\pard {\\b o}ne two\\par}"))) {
      assertThat(words(READING.read(file.name(), file.bytes(), BY_LINE)))
          .as(file.name())
          .isEqualTo("one two");
    }
    assertThat(words(READING.read("a.xls", RichFiles.xls("one", "two"), DEFAULTS)))
        .isEqualTo("Sheet one two");
  }

  @Test
  void theLabelsOfAShapeAreWordsOfTheirOwn() throws IOException {
    String paragraph =
        """
        <t:span>be</t:span>fore<rect xmlns="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
        xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
        ><svg:title>title</svg:title><svg:desc>description</svg:desc></rect>after""";
    assertThat(words(READING.read("a.odt", RichFiles.odt(paragraph), DEFAULTS)))
        .isEqualTo("before title description after");
  }

  @Test
  void aPageGivesWhatAReaderSees() throws IOException {
    String page =
        """
        <!doctype html><title>Title</title><style>p {}</style><script>hidden()</script>
        <section>a</section><section>b<br>c</section><script>hidden()</script><!-- hidden -->
        <table><tr><td>d<td>e</table><b>F</b>at caf&eacute;<button>g</button><x-y>h</x-y>"""
            + "<div>".repeat(300)
            + "deep";
    assertThat(words(READING.read("a.html", page, DEFAULTS)))
        .isEqualTo("Title a b c d e Fat café g h deep");
  }

  @Test
  void aPageUnderAnOfficeNameGivesItsTextWithoutTags() throws IOException {
    String table = "<table border=1><tr><td>one</td><td>索引</td></tr></table>";
    String workbook =
        """
        <?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
        <Worksheet><Table><Row><Cell><Data>one</Data></Cell><Cell><Data>索引</Data></Cell></Row>
        </Table></Worksheet></Workbook>""";
    for (Packed.Member file :
        List.of(
            file("a.xls", table),
            file("wide.xls", ("\uFEFF" + table).getBytes(UTF_16LE)),
            file("declared.xls", ("<meta charset=gbk>" + table).getBytes(GBK)),
            file("a.doc", "\r\n<div>one</div>索引"),
            file("xml.xls", workbook))) {
      assertThat(words(READING.read(file.name(), file.bytes(), BY_LINE)))
          .as(file.name())
          .isEqualTo("one 索引");
    }
  }

  @Test
  void markupIsDecodedAsItDeclaresAndNeverGuessed() throws IOException {
    for (var markup :
        Map.of(
                "a.html", "<meta http-equiv=Content-Type content='text/html; charset=gb2312'><p>索引",
                "a.xml", "<?xml version='1.0' encoding='GBK'?><p>索引</p>")
            .entrySet()) {
      String name = markup.getKey();
      assertThat(words(READING.read(name, markup.getValue().getBytes(GBK), DEFAULTS)))
          .isEqualTo("索引");
      byte[] resaved = ("\uFEFF" + markup.getValue()).getBytes(UTF_16LE);
      assertThat(words(READING.read(name, resaved, DEFAULTS))).isEqualTo("索引");
      byte[] undeclared = "<p>索引</p>".getBytes(GBK);
      READING.read(name, undeclared, DEFAULTS).refused("undecodable");
      assertThat(words(READING.read(name, undeclared, inCharset("GBK")))).isEqualTo("索引");
    }
  }

  @Test
  void nothingIsFetchedFromAFileOrAnAddress() throws IOException {
    Path secret = Files.writeString(READING.folder.resolve("secret"), "classified");
    try (var server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      String address = "http://127.0.0.1:" + server.getLocalPort() + "/";
      String xml =
          """
          <?xml version="1.0"?><!DOCTYPE a SYSTEM "%s" [<!ENTITY file SYSTEM "%s">
          <!ENTITY web SYSTEM "%s"><!ENTITY own "mine">]>
          <a><style>&file; &web; &own;</style><b>caf&eacute;</b></a>"""
              .formatted(address, secret.toUri(), address);
      assertThat(words(READING.read("a.xml", xml, DEFAULTS))).isEqualTo("mine café");
      byte[] mail = RichFiles.mail("s", "b", file("a.xml", xml));
      assertThat(READING.read("a.eml", mail, DEFAULTS).texts().get(0)).doesNotContain("classified");
      String page = "<link href=X><img src=X><iframe src=X></iframe>text".replace("X", address);
      assertThat(words(READING.read("a.html", page, DEFAULTS))).isEqualTo("text");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aMailHasItsHeadersAndAttachmentsAndReportsThoseItLacks() throws IOException {
    byte[] mail =
        RichFiles.mail(
            "Budget",
            "Grüße",
            file("a.docx", RichFiles.docx("attached")),
            file("b.pdf", RichFiles.lockedPdf("hidden", "password")),
            file("c.zip", zip(file("x", "zipped"))),
            file("d.eml", RichFiles.mail("Forwarded", "inner")));
    InputFile file = READING.upload("a.eml", mail);
    Collected read = READING.read(file, DEFAULTS);
    assertThat(read.texts().get(0))
        .contains("Budget", "sender@example.org", "Grüße", "attached", "Forwarded", "inner");
    assertThat(read.skipped())
        .containsExactly("a.eml!/b.pdf: locked", "a.eml!/c.zip: unsupported_format");
    assertThat(READING.retry(file, read, "GBK").skipped()).isEqualTo(read.skipped());
  }

  @ParameterizedTest
  @CsvSource({
    "text/plain; charset=ISO-8859-1, ISO-8859-1, 'Some text, voilà!'",
    "text/html; charset=ISO-8859-1, ISO-8859-1, 'Some text, voilà!'",
    "text/plain; charset=KOI8-R, KOI8-R, да",
    "text/plain, UTF-8, Grüße aus Köln",
    "text/csv, UTF-8, 'Grüße,Köln'"
  })
  void aMailIsDecodedAsItDeclares(String type, String charset, String text) throws IOException {
    String mail = "From: me\nMIME-Version: 1.0\nContent-Type: " + type + "\n\n" + text;
    assertThat(words(READING.read("a.eml", mail.getBytes(Charset.forName(charset)), DEFAULTS)))
        .isEqualTo("me " + text);
  }

  @Test
  void aDocumentWithADamagedPartIsNeverPassedOffAsWhole() throws IOException {
    assertThat(READING.read("a.docx", RichFiles.docx("one <broken two"), DEFAULTS).skips)
        .isNotEmpty();
    assertThat(READING.read("a.odt", RichFiles.odt("one <broken two"), DEFAULTS).skips)
        .isNotEmpty();
    assertThat(READING.read("a.epub", RichFiles.epub("one <broken two"), DEFAULTS).skips)
        .isNotEmpty();
  }

  @Test
  void whatGivesNoTextOrOnlySomeIsSkippedWithTheCause() throws IOException {
    READING.read("a.pdf", RichFiles.lockedPdf("one", "password"), DEFAULTS).refused("locked");
    READING.read("a.pdf", RichFiles.pdf(List.of("", "")), DEFAULTS).refused("scanned");
    byte[] pdf = RichFiles.pdf(Collections.nCopies(20, "page"));
    READING.read("a.pdf", Arrays.copyOf(pdf, pdf.length / 2), DEFAULTS).refused("damaged");
    READING.read("a.pdf", "", DEFAULTS).refused("damaged");
    READING.read("a.rtf", "{\\rtf1 no paragraph}", DEFAULTS).refused("damaged");
    byte[] docx = RichFiles.docx("one");
    assertThat(READING.read("a.docx", Arrays.copyOf(docx, docx.length / 2), DEFAULTS).skips)
        .hasSize(1);
    assertThat(READING.read("a.xml", "<a>\n<b></a>", DEFAULTS).refused("damaged"))
        .contains("line 2", "unit=file");
  }

  @Test
  void theDetectorSeesOnlyWhatIsNotUtf8() throws IOException {
    String russian =
        "Обратный индекс хранит для каждого слова список документов, где оно встречается.";
    String late = "plain start\n".repeat(20_000) + russian.repeat(20);
    ReadOptions auto = inCharset("auto");
    for (String text : List.of(russian, late)) {
      for (String charset : List.of("UTF-8", "KOI8-R", "windows-1251")) {
        String read =
            READING.read("a", text.getBytes(Charset.forName(charset)), auto).clean().get(0);
        assertThat(read.substring(read.length() - russian.length())).as(charset).isEqualTo(russian);
      }
    }
    assertThat(READING.read("a", new byte[99], auto).texts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "main-|tenance, maintenance",
    "e-|mail, e-mail",
    "UTF-|8, UTF-8",
    "state-of-|the-art, state-of-the-art",
    "long-|term long-term, long-term long-term",
    "pre-|and post, pre- and post"
  })
  void aWordBrokenAtTheEndOfAPdfLineIsWhole(String lines, String text) throws IOException {
    byte[] pdf = RichFiles.pdf(List.of(lines.replace("|", ")Tj 0 -11 Td(")));
    assertThat(words(READING.read("a.pdf", pdf, DEFAULTS))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0 1 -1 0", "-1 0 0 -1", "0 -1 1 0"})
  void rotatedTextKeepsItsWords(String rotation) throws IOException {
    byte[] pdf = RichFiles.pdf(List.of(")Tj " + rotation + " 300 300 Tm(regular maintenance"));
    assertThat(words(READING.read("a.pdf", pdf, DEFAULTS))).isEqualTo("regular maintenance");
  }

  @Test
  void marksAndDeletionsStayOutOfWords() throws IOException {
    String page =
        "<ruby>図<rp>(<rt>と<rp>)</ruby>書 port<sup>1</sup>is sea<sup><a href=#n>a</a></sup> 1<sup>st</sup>";
    assertThat(words(READING.read("a.html", page, DEFAULTS))).isEqualTo("図書 port 1 is sea a 1st");
    String rtf =
        "{\\rtf1\\ansi\\pard In {\\b\\deleted dr\\'e9i\\u252?{\\i x}}{\\revised f\\u252?nf} \\deleted no\\plain caf\\'e9s\\par}";
    assertThat(words(READING.read("a.rtf", rtf, DEFAULTS))).isEqualTo("In fünf cafés");
    String paragraph =
"""
<t:tracked-changes><t:deletion><t:p>gone</t:p></t:deletion></t:tracked-changes
><t:ruby><t:ruby-base>図</t:ruby-base><t:ruby-text>と</t:ruby-text></t:ruby>書""";
    assertThat(words(READING.read("a.odt", RichFiles.odt(paragraph), DEFAULTS))).isEqualTo("図書");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 14, 45356, 2024-03-05",
    "1, 14, 43894, 2024-03-05",
    "1, 22, 43894.5, 2024-03-05 12:00:00",
    "1, 20, 0.75, 18:00:00",
    "0, 46, 1.5, 36:00:00",
    "1, 46, 1.5, 36:00:00",
    "0, 14, 15, 1900-01-15",
    "1, 14, 59, 1904-02-29",
    "1, 14, 61, 1904-03-02"
  })
  void excelsDatesAreIso8601(short from1904, short format, double days, String text)
      throws IOException {
    String cell = "<c r='A1' s='0'><v>" + days + "</v></c>";
    assertThat(
            words(READING.read("a.xlsx", RichFiles.xlsx(false, from1904, format, cell), DEFAULTS)))
        .isEqualTo("Sheet " + text);
    byte[] xlsb = RichFiles.xlsb(from1904, BuiltinFormats.getBuiltinFormat(format), days);
    assertThat(words(READING.read("a.xlsb", xlsb, DEFAULTS))).isEqualTo("Sheet " + text);
    var xls = new ByteArrayOutputStream();
    try (var workbook = new HSSFWorkbook()) {
      ((DateWindow1904Record)
              workbook.getInternalWorkbook().findFirstRecordBySid(DateWindow1904Record.sid))
          .setWindowing(from1904);
      var date = workbook.createSheet("Sheet").createRow(0).createCell(0);
      var style = workbook.createCellStyle();
      style.setDataFormat(format);
      date.setCellStyle(style);
      date.setCellValue(days);
      workbook.write(xls);
    }
    assertThat(words(READING.read("a.xls", xls.toByteArray(), DEFAULTS)))
        .isEqualTo("Sheet " + text);
  }

  @Test
  void rawBytesInRtfDoNotBringDeletionsBack() throws IOException {
    String picture = "{\\pict\\pngblip\\bin20 \u0089PNG\r\n\u001A\n}}\\deleted {}";
    String rtf =
        "{\\rtf1\\ansi\\pard one {\\deleted before}"
            + picture
            + "two {\\deleted after"
            + picture
            + "inside}three\\par}";
    assertThat(words(READING.read("a.rtf", rtf.getBytes(ISO_8859_1), DEFAULTS)))
        .isEqualTo("one two three");
  }

  @Test
  void aBackslashAtTheEndOfAnRtfLineEndsAParagraphAsOnMacOs() throws IOException {
    String rtf =
        "{\\rtf1\\ansi\\cocoartf2761\n{\\fonttbl\\f0\\fswiss Helvetica;}\n\\pard\\f0 one\\\ntwo}";
    assertThat(words(READING.read("a.rtf", rtf, DEFAULTS))).isEqualTo("one two");
  }

  @Test
  void aStrayBackslashInRtfDoesNotCrashTheParser() throws IOException {
    assertThat(words(READING.read("a.rtf", "{\\rtf1\\ansi\\pard one \\1 two\\par}\\", DEFAULTS)))
        .contains("one", "two");
  }

  @Test
  void scannedPagesAmongOthersAreListedAndBlankOnesAreNot() throws IOException {
    String text = "BT/F 9 Tf 9 99 Td(typed)Tj ET";
    String inline = "BI/W 1/H 1/CS/G/BPC 8 ID x EI";
    byte[] pdf = RichFiles.pdfOfOperators(text, "", "/I Do", "/I Do " + text, "/X Do", inline);
    Collected read = READING.read("a.pdf", pdf, DEFAULTS);
    assertThat(read.documents.get(0).text().strip().split("\\s+"))
        .containsExactly("typed", "typed");
    assertThat(read.skipped()).containsExactly("a.pdf!/scanned-pages: scanned");
    assertThat(read.skips.get(0).detail()).contains(": 3, 5, 6.", "OCR");

    byte[] mail = RichFiles.mail("s", "b", file("b.pdf", pdf));
    assertThat(READING.read("a.eml", mail, DEFAULTS).skipped())
        .containsExactly("a.eml!/b.pdf!/scanned-pages: scanned");
  }

  @Test
  void aStrictWorkbookIsRead() throws IOException {
    String cells =
        "<c r='A1' t='inlineStr'><is><t>Zürich</t></is></c><c r='B1' s='0' t='d'><v>2024-03-05</v></c>";
    assertThat(words(READING.read("a.xlsx", RichFiles.xlsx(true, 0, cells), DEFAULTS)))
        .isEqualTo("Sheet Zürich 2024-03-05");
  }

  private static String words(Collected read) {
    assertThat(read.clean()).hasSize(1);
    return read.documents.get(0).text().strip().replaceAll("\\s+", " ");
  }
}
