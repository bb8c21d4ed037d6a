package io.termdex.source.extract.sheets;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/**
 * Reads an .xls workbook of Excel 97 or later. It is a stream of records: a part for the whole
 * workbook, and then one for each sheet.
 */
final class XlsSheets {
  private static final String ENTRY = "Workbook";

  @FunctionalInterface
  private interface RecordTaker {
    void take(org.apache.poi.hssf.record.Record record) throws IOException;
  }

  private final SheetWriter sheets;
  private final List<BoundSheetRecord> names = new ArrayList<>();
  private SSTRecord sharedStrings = new SSTRecord();

  /** The last formula. If its result is text, the next record holds that. */
  private @Nullable FormulaRecord formula;

  private XlsSheets(SheetWriter sheets) {
    this.sheets = sheets;
  }

  static boolean read(DirectoryNode root, SheetWriter sheets) throws IOException {
    if (!root.hasEntryCaseInsensitive(ENTRY)) {
      return false;
    }
    // A sheet lists its merged cells after its rows, so a second reader runs ahead for them.
    try (InputStream ahead = root.createDocumentInputStream(root.getEntryCaseInsensitive(ENTRY));
        InputStream behind = root.createDocumentInputStream(root.getEntryCaseInsensitive(ENTRY))) {
      new XlsSheets(sheets)
          .read(
              new RecordFactoryInputStream(ahead, false),
              new RecordFactoryInputStream(behind, false));
    }
    return true;
  }

  private void read(RecordFactoryInputStream merges, RecordFactoryInputStream cells)
      throws IOException {
    readPart(merges, record -> {});
    readPart(cells, this::takeSetting);
    for (BoundSheetRecord sheet : BoundSheetRecord.orderByBofPosition(names)) {
      readPart(merges, this::takeMerges);
      readPart(cells, this::takeCell);
      sheets.endSheet(sheet.getSheetname());
    }
  }

  /** Reads the records of the workbook's settings or of one sheet, without those of charts. */
  private static void readPart(RecordFactoryInputStream records, RecordTaker taker)
      throws IOException {
    int depth = 0;
    boolean isChart = false;
    do {
      var record = records.nextRecord();
      if (record == null) {
        throw new IOException("the workbook ends too early");
      } else if (record instanceof BOFRecord start) {
        isChart |= depth++ == 0 && start.getType() == BOFRecord.TYPE_CHART;
      } else if (record instanceof EOFRecord) {
        depth--;
      } else if (depth == 1 && !isChart) {
        taker.take(record);
      }
    } while (depth > 0);
  }

  private void takeSetting(org.apache.poi.hssf.record.Record record) {
    if (record instanceof BoundSheetRecord name) {
      names.add(name);
    } else if (record instanceof SSTRecord strings) {
      sharedStrings = strings;
    } else if (record instanceof FormatRecord format) {
      sheets.numbers().addFormat(format.getIndexCode(), format.getFormatString());
    } else if (record instanceof ExtendedFormatRecord style) {
      sheets.numbers().addStyle(style.getFormatIndex());
    } else if (record instanceof DateWindow1904Record calendar) {
      sheets.numbers().countFrom1904(calendar.getWindowing() == 1);
    }
  }

  private void takeMerges(org.apache.poi.hssf.record.Record record) {
    if (record instanceof MergeCellsRecord merges) {
      for (int index = 0; index < merges.getNumAreas(); index++) {
        CellRangeAddress range = merges.getAreaAt(index);
        sheets.mergeDown(range.getFirstColumn(), range.getFirstRow(), range.getLastRow());
      }
    }
  }

  private void takeCell(org.apache.poi.hssf.record.Record record) throws IOException {
    if (record instanceof CellValueRecordInterface cell) {
      formula = cell instanceof FormulaRecord own ? own : null;
      sheets.cell(cell.getRow(), cell.getColumn(), textOf(cell));
    } else if (record instanceof StringRecord result && formula != null) {
      sheets.cell(formula.getRow(), formula.getColumn(), result.getString());
    }
  }

  private String textOf(CellValueRecordInterface cell) {
    if (cell instanceof LabelSSTRecord label) {
      return sharedStrings.getString(label.getSSTIndex()).getString();
    } else if (cell instanceof LabelRecord label) {
      return label.getValue();
    } else if (cell instanceof NumberRecord number) {
      return sheets.numbers().ofExcel(number.getValue(), cell.getXFIndex());
    } else if (cell instanceof BoolErrRecord other) {
      return other.isBoolean()
          ? NumberCells.truth(other.getBooleanValue())
          : FormulaError.forInt(other.getErrorValue()).getString();
    } else if (cell instanceof FormulaRecord result) {
      return switch (result.getCachedResultTypeEnum()) {
        case NUMERIC -> sheets.numbers().ofExcel(result.getValue(), cell.getXFIndex());
        case BOOLEAN -> NumberCells.truth(result.getCachedBooleanValue());
        case ERROR -> FormulaError.forInt(result.getCachedErrorValue()).getString();
        default -> "";
      };
    }
    return "";
  }
}
