package io.termdex.source.extract.sheets;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.xml.stream.XMLStreamException;

/**
 * Reads an OpenDocument spreadsheet. The format stores a run of equal rows or cells once, with a
 * count.
 */
final class OdsSheets {
  private record RepeatedCell(int column, int count, int rowsSpanned, String text) {}

  private final Elements xml;
  private final SheetWriter sheets;

  private OdsSheets(Elements xml, SheetWriter sheets) {
    this.xml = xml;
    this.sheets = sheets;
  }

  /** Returns false if the XML holds no such spreadsheet. */
  static boolean read(InputStream content, SheetWriter sheets)
      throws IOException, XMLStreamException {
    var xml = new Elements(content);
    while (xml.next()) {
      if (xml.name().equals("spreadsheet")) {
        new OdsSheets(xml, sheets).readSheets();
        return true;
      }
    }
    return false;
  }

  private void readSheets() throws IOException, XMLStreamException {
    for (int workbook = xml.depth(); xml.nextWithin(workbook); ) {
      if (xml.name().equals("table") && xml.depth() == workbook + 1) {
        String name = xml.attribute("name");
        int row = 0;
        for (int sheet = xml.depth(); xml.nextWithin(sheet); ) {
          if (xml.name().equals("table-row")) {
            row += readRows(row);
          }
        }
        sheets.endSheet(name);
      }
    }
  }

  /** Returns how many rows the element stands for. */
  private int readRows(int first) throws IOException, XMLStreamException {
    int rowCount = xml.attribute("number-rows-repeated", 1);
    List<RepeatedCell> filled = new ArrayList<>();
    int column = 0;
    for (int element = xml.depth(); xml.nextWithin(element); ) {
      int count = xml.attribute("number-columns-repeated", 1);
      int rowsSpanned = xml.attribute("number-rows-spanned", 1);
      boolean isCovered = xml.name().equals("covered-table-cell");
      String text = readCell();
      if (!text.isEmpty() && !isCovered) {
        filled.add(new RepeatedCell(column, count, rowsSpanned, text));
      }
      column += count;
    }
    for (int row = first; row < first + rowCount && !filled.isEmpty(); row++) {
      for (RepeatedCell cells : filled) {
        for (int at = cells.column(); at < cells.column() + cells.count(); at++) {
          sheets.cell(row, at, cells.text());
          sheets.mergeDown(at, row, row + cells.rowsSpanned() - 1);
        }
      }
    }
    return rowCount;
  }

  private String readCell() throws XMLStreamException {
    String type = xml.attribute("value-type");
    String value = xml.attribute(type.matches("date|time|boolean") ? type + "-value" : "value");
    String shown = readParagraphs();
    // A formula that failed has the value 0, and shows its error.
    if (value.isEmpty() || shown.matches("#[A-Z].*|Err:\\d+")) {
      return shown;
    }
    return switch (type) {
      case "float" ->
          shown.matches("0\\d+") ? shown : sheets.numbers().number(Double.parseDouble(value));
      case "currency" -> sheets.numbers().number(Double.parseDouble(value));
      case "percentage" -> sheets.numbers().percentage(Double.parseDouble(value));
      case "date" -> NumberCells.ofIsoDate(value);
      case "time" -> NumberCells.duration(Duration.parse(value));
      case "boolean" -> NumberCells.truth(Boolean.parseBoolean(value));
      default -> shown;
    };
  }

  /** Leaves out the cell's comment and drawings. */
  private String readParagraphs() throws XMLStreamException {
    var paragraphs = new StringJoiner("\n");
    for (int cell = xml.depth(); xml.nextWithin(cell); ) {
      if (xml.name().equals("p") && xml.depth() == cell + 1) {
        var text = new StringBuilder();
        while (xml.nextWithin(cell + 1, text)) {
          switch (xml.name()) {
            case "s" -> text.append(" ".repeat(xml.attribute("c", 1)));
            case "tab" -> text.append('\t');
            case "line-break" -> text.append('\n');
            default -> {}
          }
        }
        paragraphs.add(text);
      }
    }
    return paragraphs.toString();
  }
}
