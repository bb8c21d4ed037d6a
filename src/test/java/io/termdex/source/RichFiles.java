package io.termdex.source;

import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Packed.zip;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** Makes small files in the formats that need extraction. */
public final class RichFiles {
  private static final String OOXML = "http://schemas.openxmlformats.org/";

  private RichFiles() {}

  /** A PDF with one page for each text; a page with an empty one has only a drawing. */
  public static byte[] pdf(List<String> pages) {
    List<String> objects = new ArrayList<>();
    String kids =
        IntStream.range(0, pages.size())
            .mapToObj(page -> (4 + 2 * page) + " 0 R")
            .collect(Collectors.joining(" "));
    objects.add("<</Type/Catalog/Pages 2 0 R>>");
    objects.add("<</Type/Pages/Kids[" + kids + "]/Count " + pages.size() + ">>");
    objects.add("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>");
    for (String text : pages) {
      objects.add(page("/Font<</F 3 0 R>>", objects.size() + 2));
      String drawing = "0 0 99 99 re f";
      objects.add(stream("", text.isEmpty() ? drawing : "BT/F 9 Tf 9 99 Td(" + text + ")Tj ET"));
    }
    return pdfOf(objects);
  }

  /**
   * A PDF whose pages have these operators. All share the font F, the picture I and a form X of it.
   */
  public static byte[] pdfOfOperators(String... pages) {
    String kids =
        IntStream.range(0, pages.length)
            .mapToObj(page -> (6 + 2 * page) + " 0 R")
            .collect(Collectors.joining(" "));
    List<String> objects = new ArrayList<>();
    objects.add("<</Type/Catalog/Pages 2 0 R>>");
    objects.add("<</Type/Pages/Kids[" + kids + "]/Count " + pages.length + ">>");
    objects.add("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>");
    objects.add(
        stream(
            "/Type/XObject/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8",
            "x"));
    objects.add(stream("/Type/XObject/Subtype/Form/BBox[0 0 9 9]", "/I Do"));
    for (String operators : pages) {
      objects.add(page("/Font<</F 3 0 R>>/XObject<</I 4 0 R/X 5 0 R>>", objects.size() + 2));
      objects.add(stream("", operators));
    }
    return pdfOf(objects);
  }

  /** A valid PDF of a few kilobytes whose page draws 20 to the power of 20 nested forms. */
  static byte[] endlessPdf() {
    List<String> objects = new ArrayList<>();
    objects.add("<</Type/Catalog/Pages 2 0 R>>");
    objects.add("<</Type/Pages/Kids[3 0 R]/Count 1>>");
    objects.add(page("/XObject<</X 5 0 R>>", 4));
    objects.add(stream("", "/X Do"));
    String form = "/Type/XObject/Subtype/Form/BBox[0 0 9 9]";
    for (int level = 0; level < 20; level++) {
      String next = "/Resources<</XObject<</X " + (objects.size() + 2) + " 0 R>>>>";
      objects.add(stream(form + next, "/X Do ".repeat(20)));
    }
    objects.add(stream(form, "0 0 1 1 re f"));
    return pdfOf(objects);
  }

  private static String page(String resources, int contents) {
    return "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<<%s>>/Contents %d 0 R>>"
        .formatted(resources, contents);
  }

  private static String stream(String entries, String content) {
    return "<<"
        + entries
        + "/Length "
        + content.length()
        + ">>\nstream\n"
        + content
        + "\nendstream";
  }

  private static byte[] pdfOf(List<String> objects) {
    var body = new StringBuilder("%PDF-1.4\n");
    var table = new StringBuilder("xref\n0 " + (objects.size() + 1) + "\n0000000000 65535 f \n");
    for (int i = 0; i < objects.size(); i++) {
      table.append("%010d 00000 n \n".formatted(body.length()));
      body.append(i + 1).append(" 0 obj\n").append(objects.get(i)).append("\nendobj\n");
    }
    String trailer = "trailer<</Root 1 0 R/Size " + (objects.size() + 1) + ">>\nstartxref\n";
    return utf8(body.toString() + table + trailer + body.length() + "\n%%EOF\n");
  }

  public static byte[] lockedPdf(String text, String password) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (PDDocument document = org.apache.pdfbox.Loader.loadPDF(pdf(List.of(text)))) {
      document.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
      document.save(bytes);
    }
    return bytes.toByteArray();
  }

  public static byte[] docx(String text) throws IOException {
    return zip(
        file(
            "[Content_Types].xml",
            """
            <Types xmlns="%spackage/2006/content-types">
            <Default Extension="rels"
             ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
            <Override PartName="/word/document.xml" ContentType="%s"/></Types>"""
                .formatted(
                    OOXML,
                    "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml")),
        file(
            "_rels/.rels",
            """
            <Relationships xmlns="%spackage/2006/relationships">
            <Relationship Id="r" Type="%sofficeDocument/2006/relationships/officeDocument"
             Target="word/document.xml"/></Relationships>"""
                .formatted(OOXML, OOXML)),
        file(
            "word/document.xml",
            """
            <w:document xmlns:w="%swordprocessingml/2006/main">
            <w:body><w:p><w:r><w:t>%s</w:t></w:r></w:p></w:body></w:document>"""
                .formatted(OOXML, text)));
  }

  /** A workbook with one row of cells, whose style 0 is a date. */
  public static byte[] xlsx(boolean strict, int from1904, String cells) throws IOException {
    return xlsx(strict, from1904, 14, cells);
  }

  /** A workbook with one row of cells, whose style 0 has this built-in format. */
  public static byte[] xlsx(boolean strict, int from1904, int format, String cells)
      throws IOException {
    String namespace = strict ? "http://purl.oclc.org/ooxml/%s/" : OOXML + "%s/2006/";
    String main = " xmlns='" + namespace.formatted("spreadsheetml") + "main'";
    String related = namespace.formatted("officeDocument") + "relationships";
    return workbook(
        "xml",
        related,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml",
        "sheet.main",
        file(
            "xl/workbook.xml",
"""
<workbook%s xmlns:r='%s'><workbookPr date1904='%d'/>
<sheets><sheet name='Sheet' sheetId='1' r:id='worksheet'/></sheets></workbook>"""
                .formatted(main, related, from1904)),
        file(
            "xl/styles.xml",
            "<styleSheet"
                + main
                + "><cellXfs><xf numFmtId='"
                + format
                + "'/></cellXfs></styleSheet>"),
        file(
            "xl/sheet.xml",
            "<worksheet%s><sheetData><row r='1'>%s</row></sheetData></worksheet>"
                .formatted(main, cells)));
  }

  /** A binary workbook with one number, in a format of the workbook's own. */
  public static byte[] xlsb(int from1904, String format, double number) throws IOException {
    return workbook(
        "bin",
        OOXML + "officeDocument/2006/relationships",
        "application/vnd.ms-excel.%s",
        "sheet.binary.macroEnabled.main",
        file(
            "xl/workbook.bin",
            Packed.joined(
                xlsbRecord(153, from1904, 0, ""), xlsbRecord(156, 0, 1, "worksheet", "Sheet"))),
        file(
            "xl/styles.bin",
            Packed.joined(
                xlsbRecord(615, 1),
                xlsbRecord(44, (short) 164, format),
                xlsbRecord(616),
                xlsbRecord(617, 1),
                xlsbRecord(47, (short) 0, (short) 164, 0, 0, 0),
                xlsbRecord(618))),
        file(
            "xl/sheet.bin",
            Packed.joined(
                xlsbRecord(145),
                xlsbRecord(0, 0, 0, 0, 0),
                xlsbRecord(5, 0, 0, number),
                xlsbRecord(146))));
  }

  /** Packs a workbook, its styles and its sheet with the files that say which is which. */
  private static byte[] workbook(
      String ending, String related, String contentType, String mainType, Packed.Member... parts)
      throws IOException {
    String relationships =
        "<Relationships xmlns='" + OOXML + "package/2006/relationships'>%s</Relationships>";
    String link =
        "<Relationship Id='%1$s' Type='" + related + "/%1$s' Target='%2$s." + ending + "'/>";
    String type = "<Override PartName='/xl/%s." + ending + "' ContentType='" + contentType + "'/>";
    List<Packed.Member> members =
        new ArrayList<>(
            List.of(
                file(
                    "[Content_Types].xml",
                    "<Types xmlns='"
                        + OOXML
                        + "package/2006/content-types'><Default Extension='rels'"
                        + " ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + type.formatted("workbook", mainType)
                        + type.formatted("sheet", "worksheet")
                        + type.formatted("styles", "styles")
                        + "</Types>"),
                file(
                    "_rels/.rels",
                    relationships.formatted(link.formatted("officeDocument", "xl/workbook"))),
                file(
                    "xl/_rels/workbook." + ending + ".rels",
                    relationships.formatted(
                        link.formatted("worksheet", "sheet")
                            + link.formatted("styles", "styles")))));
    members.addAll(List.of(parts));
    return zip(members.toArray(Packed.Member[]::new));
  }

  private static byte[] xlsbRecord(int type, Object... values) {
    ByteBuffer data = ByteBuffer.allocate(127).order(ByteOrder.LITTLE_ENDIAN);
    for (Object value : values) {
      if (value instanceof String text) {
        data.putInt(text.length()).put(text.getBytes(StandardCharsets.UTF_16LE));
      } else if (value instanceof Double number) {
        data.putDouble(number);
      } else if (value instanceof Short number) {
        data.putShort(number);
      } else {
        data.putInt((Integer) value);
      }
    }
    var record = new ByteArrayOutputStream();
    if (type > 127) {
      record.write(type | 0x80);
    }
    record.write(type > 127 ? type >> 7 : type);
    record.write(data.position());
    record.write(data.array(), 0, data.position());
    return record.toByteArray();
  }

  public static byte[] xls(String... cells) throws IOException {
    try (var workbook = new HSSFWorkbook()) {
      var row = workbook.createSheet("Sheet").createRow(0);
      for (int i = 0; i < cells.length; i++) {
        row.createCell(i).setCellValue(cells[i]);
      }
      var bytes = new ByteArrayOutputStream();
      workbook.write(bytes);
      return bytes.toByteArray();
    }
  }

  public static byte[] odt(String text) throws IOException {
    return zip(
        file("mimetype", "application/vnd.oasis.opendocument.text"),
        file("Thumbnails/thumbnail.pdf", pdf(List.of(text))),
        file(
            "content.xml",
            """
            <o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
             xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
            <o:body><o:text><t:p>%s</t:p></o:text></o:body></o:document-content>"""
                .formatted(text)));
  }

  public static byte[] epub(String text) throws IOException {
    return zip(
        file("mimetype", "application/epub+zip"),
        file(
            "META-INF/container.xml",
            "<container><rootfiles><rootfile full-path='book.opf'/></rootfiles></container>"),
        file(
            "book.opf",
            """
            <package xmlns="http://www.idpf.org/2007/opf"><manifest>
            <item id="one" href="one.xhtml" media-type="application/xhtml+xml"/></manifest>
            <spine><itemref idref="one"/></spine></package>"""),
        file(
            "one.xhtml",
            "<html xmlns='http://www.w3.org/1999/xhtml'><body><p>" + text + "</p></body></html>"));
  }

  public static byte[] mail(String subject, String body, Packed.Member... attachments) {
    var mail =
        new StringBuilder(
            """
            From: sender@example.org
            To: reader@example.org
            Subject: %s
            MIME-Version: 1.0
            Content-Type: multipart/mixed; boundary=part

            --part
            Content-Type: text/plain; charset=utf-8

            %s
            """
                .formatted(subject, body));
    for (Packed.Member attachment : attachments) {
      mail.append(
          """
          --part
          Content-Type: application/octet-stream
          Content-Disposition: attachment; filename="%s"
          Content-Transfer-Encoding: base64

          %s
          """
              .formatted(
                  attachment.name(), Base64.getMimeEncoder().encodeToString(attachment.bytes())));
    }
    return utf8(mail + "--part--\n");
  }
}
