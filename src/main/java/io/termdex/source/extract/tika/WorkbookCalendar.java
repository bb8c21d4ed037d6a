package io.termdex.source.extract.tika;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.util.LittleEndian;
import org.apache.poi.xssf.binary.XSSFBParser;
import org.apache.poi.xssf.binary.XSSFBUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.utils.XMLReaderUtils;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** What an Excel workbook says about its dates and times, and Tika does not pass on. */
final class WorkbookCalendar {
  // The records of .xlsb, as [MS-XLSB] names and numbers them.
  private static final int BRT_FMT = 44;
  private static final int BRT_XF = 47;
  private static final int BRT_WB_PROP = 153;

  private final Map<Integer, String> ownFormats = new HashMap<>();
  private final Set<Integer> formatsOfStyles = new HashSet<>();
  private boolean countsFrom1904;
  private boolean hasOnlyDates;

  private WorkbookCalendar() {}

  static WorkbookCalendar of(Path file, ParseContext context)
      throws IOException, SAXException, TikaException {
    var calendar = new WorkbookCalendar();
    switch (FileMagic.valueOf(file.toFile())) {
      case OLE2 -> calendar.readXls(file);
      case OOXML -> calendar.readZipped(file, context);
      default -> {}
    }
    calendar.hasOnlyDates =
        !calendar.formatsOfStyles.isEmpty()
            && calendar.formatsOfStyles.stream().noneMatch(calendar::showsTimeAlone);
    return calendar;
  }

  boolean countsFrom1904() {
    return countsFrom1904;
  }

  /** Whether no cell style shows a time without a date, as {@code h:mm} and {@code [h]:mm} do. */
  boolean hasOnlyDates() {
    return hasOnlyDates;
  }

  private boolean showsTimeAlone(int formatId) {
    String format =
        ownFormats.getOrDefault(
            formatId, Objects.toString(BuiltinFormats.getBuiltinFormat(formatId), ""));
    // Quoted text, escaped characters and colours such as [Red] are no part of the date.
    String symbols = format.replaceAll("\"[^\"]*\"|\\\\.|\\[[^\\]]*]", "");
    return DateUtil.isADateFormat(formatId, format) && StringUtils.containsNone(symbols, "dDyY");
  }

  private void readXls(Path file) throws IOException {
    try (var container = new POIFSFileSystem(file.toFile(), true);
        InputStream bytes =
            container.createDocumentInputStream(
                HSSFWorkbook.getWorkbookDirEntryName(container.getRoot()))) {
      var records = new RecordFactoryInputStream(bytes, false);
      for (var next = records.nextRecord();
          next != null && !(next instanceof EOFRecord);
          next = records.nextRecord()) {
        if (next instanceof DateWindow1904Record setting) {
          countsFrom1904 = setting.getWindowing() == 1;
        } else if (next instanceof FormatRecord format) {
          ownFormats.put(format.getIndexCode(), format.getFormatString());
        } else if (next instanceof ExtendedFormatRecord style) {
          formatsOfStyles.add(Short.toUnsignedInt(style.getFormatIndex()));
        }
      }
    }
  }

  private void readZipped(Path file, ParseContext context)
      throws IOException, SAXException, TikaException {
    try (var zip = new ZipFile(file.toFile())) {
      for (String part : new String[] {"xl/workbook", "xl/styles"}) {
        ZipEntry xml = zip.getEntry(part + ".xml");
        ZipEntry binary = zip.getEntry(part + ".bin");
        if (xml != null) {
          XMLReaderUtils.parseSAX(zip.getInputStream(xml), new XlsxPart(), context);
        } else if (binary != null) {
          new XlsbPart(zip.getInputStream(binary)).parse();
        }
      }
    }
  }

  private final class XlsxPart extends DefaultHandler {
    @Override
    public void startElement(String uri, String name, String qualifiedName, Attributes attributes) {
      String from1904 = attributes.getValue("date1904");
      countsFrom1904 |= "1".equals(from1904) || "true".equals(from1904);
      int formatId = NumberUtils.toInt(attributes.getValue("numFmtId"));
      if (name.equals("numFmt")) {
        // The formats of conditional styles come later, and may reuse an id.
        ownFormats.putIfAbsent(formatId, Objects.toString(attributes.getValue("formatCode"), ""));
      } else if (name.equals("xf")) {
        formatsOfStyles.add(formatId);
      }
    }
  }

  private final class XlsbPart extends XSSFBParser {
    XlsbPart(InputStream bytes) {
      super(bytes);
    }

    @Override
    public void handleRecord(int type, byte[] data) {
      switch (type) {
        case BRT_WB_PROP -> countsFrom1904 = (data[0] & 1) != 0;
        case BRT_XF -> formatsOfStyles.add(LittleEndian.getUShort(data, 2));
        case BRT_FMT -> {
          var format = new StringBuilder();
          XSSFBUtils.readXLWideString(data, 2, format);
          ownFormats.put(LittleEndian.getUShort(data, 0), format.toString());
        }
        default -> {}
      }
    }
  }
}
