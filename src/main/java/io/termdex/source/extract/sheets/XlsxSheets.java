package io.termdex.source.extract.sheets;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;

/**
 * Reads an .xlsx workbook, strict or not. POI's streaming reader would need its schemas, which are
 * large, and it refuses strict files.
 */
final class XlsxSheets {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /**
   * A link to another file in the zip. {@code type} is the last word of the link's type, which is a
   * URI.
   */
  private record Relationship(String type, String path) {}

  private final ZipFile zip;
  private final SheetWriter sheets;
  private final List<String> sharedStrings = new ArrayList<>();

  private XlsxSheets(ZipFile zip, SheetWriter sheets) {
    this.zip = zip;
    this.sheets = sheets;
  }

  static boolean read(ZipFile zip, SheetWriter sheets) throws IOException, XMLStreamException {
    var reader = new XlsxSheets(zip, sheets);
    for (Relationship part : reader.partsOf("").values()) {
      if (part.type().equals("officeDocument") && part.path().endsWith(".xml")) {
        return reader.readWorkbook(part.path());
      }
    }
    return false;
  }

  private boolean readWorkbook(String path) throws IOException, XMLStreamException {
    Map<String, String> namesById = new LinkedHashMap<>();
    for (Elements xml = open(path); xml.next(); ) {
      if (xml.name().equals("sheet")) {
        namesById.put(xml.attribute("id"), xml.attribute("name"));
      } else if (xml.name().equals("workbookPr") && xml.attribute("date1904").matches("1|true")) {
        sheets.numbers().countFrom1904(true);
      }
    }
    Map<String, Relationship> parts = partsOf(path);
    for (Relationship part : parts.values()) {
      if (part.type().equals("styles")) {
        readStyles(open(part.path()));
      } else if (part.type().equals("sharedStrings")) {
        readSharedStrings(open(part.path()));
      }
    }
    for (Map.Entry<String, String> sheet : namesById.entrySet()) {
      Relationship part = parts.get(sheet.getKey());
      if (part == null) {
        throw new IOException("the sheet " + sheet.getValue() + " is missing");
      }
      // The list of merged cells comes after the rows.
      readMerges(open(part.path()));
      readCells(open(part.path()));
      sheets.endSheet(sheet.getValue());
    }
    return !namesById.isEmpty();
  }

  private Map<String, Relationship> partsOf(String path) throws IOException, XMLStreamException {
    String folder = FilenameUtils.getPath(path);
    Map<String, Relationship> parts = new HashMap<>();
    for (Elements xml = open(folder + "_rels/" + FilenameUtils.getName(path) + ".rels");
        xml.next(); ) {
      String target = xml.attribute("Target");
      String full =
          FilenameUtils.normalize(
              target.startsWith("/") ? target.substring(1) : folder + target, true);
      parts.put(
          xml.attribute("Id"),
          new Relationship(FilenameUtils.getName(xml.attribute("Type")), String.valueOf(full)));
    }
    return parts;
  }

  private void readStyles(Elements xml) throws XMLStreamException {
    while (xml.next()) {
      if (xml.name().equals("numFmts") || xml.name().equals("cellXfs")) {
        for (int list = xml.depth(); xml.nextWithin(list); ) {
          if (xml.name().equals("numFmt")) {
            sheets.numbers().addFormat(xml.attribute("numFmtId", 0), xml.attribute("formatCode"));
          } else if (xml.name().equals("xf")) {
            sheets.numbers().addStyle(xml.attribute("numFmtId", 0));
          }
        }
      }
    }
  }

  private void readSharedStrings(Elements xml) throws XMLStreamException {
    while (xml.next()) {
      if (xml.name().equals("si")) {
        sharedStrings.add(richText(xml));
      }
    }
  }

  private void readMerges(Elements xml) throws XMLStreamException {
    while (xml.next()) {
      if (xml.name().equals("mergeCell")) {
        CellRangeAddress range = CellRangeAddress.valueOf(xml.attribute("ref"));
        sheets.mergeDown(range.getFirstColumn(), range.getFirstRow(), range.getLastRow());
      }
    }
  }

  private void readCells(Elements xml) throws IOException, XMLStreamException {
    int row = -1;
    int column = -1;
    while (xml.next()) {
      if (xml.name().equals("row")) {
        row = xml.attribute("r", row + 2) - 1;
        column = -1;
      } else if (xml.name().equals("c")) {
        String letters = StringUtils.stripEnd(xml.attribute("r"), "0123456789");
        column = letters.isEmpty() ? column + 1 : CellReference.convertColStringToIndex(letters);
        sheets.cell(row, column, readCell(xml));
      }
    }
  }

  private String readCell(Elements xml) throws XMLStreamException {
    String type = xml.attribute("t");
    int style = xml.attribute("s", 0);
    String value = "";
    String formula = "";
    for (int cell = xml.depth(); xml.nextWithin(cell); ) {
      switch (xml.name()) {
        case "v" -> value = xml.readText();
        case "is" -> value = richText(xml);
        case "f" -> formula = "=" + xml.readText();
        default -> {}
      }
    }
    if (value.isEmpty()) {
      // Libraries write formulas without their results. A sum must not pass over those in silence.
      return type.equals("str") ? "" : formula;
    }
    return switch (type) {
      case "", "n" -> sheets.numbers().ofExcel(Double.parseDouble(value), style);
      case "s" -> sharedStrings.get(Integer.parseInt(value.strip()));
      case "b" -> NumberCells.truth(value.matches("1|true"));
      case "d" -> NumberCells.ofIsoDate(value);
      default -> value;
    };
  }

  /** Joins the runs of a string, without the readings that Japanese text has beside it. */
  private static String richText(Elements xml) throws XMLStreamException {
    var text = new StringBuilder();
    for (int string = xml.depth(); xml.nextWithin(string); ) {
      if (xml.name().equals("t")) {
        text.append(xml.readText());
      } else if (xml.name().equals("rPh")) {
        xml.readText();
      }
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  /** Closing the zip closes what this opens. */
  private Elements open(String path) throws IOException, XMLStreamException {
    ZipEntry entry = zip.getEntry(path);
    if (entry == null) {
      throw new IOException("its part " + path + " is missing");
    }
    return new Elements(zip.getInputStream(entry));
  }
}
