package io.termdex.source.extract;

import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.Reading.BY_RECORD;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.RichFiles;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SheetsTest {
  private static final Reading READING = new Reading();

  @AfterAll
  static void close() throws IOException {
    READING.close();
  }

  private static void addRow(HSSFSheet sheet, int number, Object... values) {
    var row = sheet.createRow(number - 1);
    for (int column = 0; column < values.length; column++) {
      if (values[column] instanceof Number value) {
        row.createCell(column).setCellValue(value.doubleValue());
      } else if (values[column] instanceof String text && text.startsWith("=")) {
        row.createCell(column).setCellFormula(text.substring(1));
      } else if (values[column] instanceof String text) {
        row.createCell(column).setCellValue(text);
      }
    }
  }

  private static byte[] bytesOf(HSSFWorkbook workbook) throws IOException {
    workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
    var bytes = new ByteArrayOutputStream();
    workbook.write(bytes);
    return bytes.toByteArray();
  }

  @Test
  void rowsBelowATitleAreRecordsAndAMergedCellHoldsForEach() throws IOException {
    try (var workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet("Sales");
      workbook.createSheet("Empty");
      addRow(sheet, 1, "Sales report");
      addRow(sheet, 3, "city", "units", "note");
      addRow(sheet, 4, "Oslo", 1, "=\"a\"&\"b\"");
      addRow(sheet, 5, null, "=0.1+0.2");
      addRow(sheet, 7, "Lima", 3, "=1>0");
      sheet.addMergedRegion(CellRangeAddress.valueOf("A1:C1"));
      sheet.addMergedRegion(CellRangeAddress.valueOf("A4:A5"));

      Collected read = READING.read("a.xls", bytesOf(workbook), BY_RECORD);

      assertThat(read.clean())
          .containsExactly("a.xls#R4=Oslo\n1\nab", "a.xls#R5=Oslo\n0.3", "a.xls#R7=Lima\n3\nTRUE");
      assertThat(read.fields).contains("city=Lima", "units=0.3", "note=ab");
    }
  }

  @Test
  void aTableStartsAtItsFirstFilledColumn() throws IOException {
    try (var workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet();
      addRow(sheet, 2, null, "city", "units");
      for (int number = 3; number < 1500; number++) {
        addRow(sheet, number, number == 1400 ? "check" : null, "Oslo", number);
      }
      addRow(sheet, 1500, null, "Total", "=SUM(C3:C1499)");

      Collected read = READING.read("a.xls", bytesOf(workbook), BY_RECORD);

      assertThat(read.texts()).hasSize(1496);
      assertThat(read.skipped())
          .containsExactly("a.xls#R1400: broken_record", "a.xls#R1500: totals_row");
    }
  }

  @Test
  void aFormatTellsWhatANumberIsButDoesNotRoundIt() throws IOException {
    List<String> formats =
        List.of(
            "#,##0.0 \"days\"",
            "0%",
            "00000",
            "[$-409]d-mmm-yy;@",
            "m/d/yy h:mm",
            "h:mm",
            "[h]:mm",
            "General");
    try (var workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet();
      addRow(sheet, 1, "a", "b", "c", "d", "e", "f", "g", "h");
      addRow(sheet, 2, -1234.567, 0.995, 1234, 46358, 46358.5, 0.25, 1.5, 1234567890123456L);
      for (int column = 0; column < formats.size(); column++) {
        var style = workbook.createCellStyle();
        style.setDataFormat(workbook.createDataFormat().getFormat(formats.get(column)));
        sheet.getRow(1).getCell(column).setCellStyle(style);
      }

      assertThat(READING.read("a.xls", bytesOf(workbook), BY_RECORD).fields)
          .contains(
              "a=-1234.567",
              "b=99.5%",
              "c=01234",
              "d=2026-12-02",
              "e=2026-12-02 12:00:00",
              "f=06:00:00",
              "g=36:00:00",
              "h=1234567890123456");
    }
  }

  @Test
  void eachOfSeveralSheetsIsReadSkippedAndRetriedAlone() throws IOException {
    try (var workbook = new HSSFWorkbook()) {
      for (String name : List.of("North", "Notes", "South")) {
        HSSFSheet sheet = workbook.createSheet(name);
        addRow(sheet, 1, "id", name.equals("Notes") ? "remark" : "city");
        addRow(sheet, 2, 1, "in " + name);
      }
      InputFile file = READING.upload("a.xls", bytesOf(workbook));

      Collected read = READING.read(file, new ReadOptions(null, null, null, List.of("city"), ""));

      assertThat(read.texts())
          .containsExactly("a.xls!/North#R2=in North", "a.xls!/South#R2=in South");
      assertThat(read.skipped()).containsExactly("a.xls!/Notes: missing_field");
      assertThat(READING.read(file.narrowedTo(Set.of("a.xls!/Notes")), BY_RECORD).clean())
          .containsExactly("a.xls!/Notes#R2=1\nin Notes");
    }
  }

  @Test
  void xlsxGivesItsRowsWhetherItIsStrictOrNot() throws IOException {
    String rows =
        """
        <c t='inlineStr'><is><t>day</t></is></c><c r='C1' t='inlineStr'><is><t>name</t></is></c><c t='str'><v>sum</v></c></row>
        <row r='3'><c r='A3'><v>44896</v></c>
        <c r='C3' t='inlineStr'><is><r><t>東</t></r><r><t>京_x0021_</t></r><rPh><t>x</t></rPh></is></c><c><f>A1+1</f><v/></c></row>
        <row><c t='d'><v>2026-12-03T00:00:00</v></c><c r='C4' t='e'><v>#DIV/0!</v></c>""";
    for (boolean strict : List.of(false, true)) {
      Collected read = READING.read("a.xlsx", RichFiles.xlsx(strict, 1, rows), BY_RECORD);
      assertThat(read.clean())
          .containsExactly("a.xlsx#R3=2026-12-02\n東京!\n=A1+1", "a.xlsx#R4=2026-12-03\n#DIV/0!");
      assertThat(read.fields).contains("name=東京!");
    }
  }

  @Test
  void odsGivesItsRowsWithTheirRepeatsWrittenOut() throws IOException {
    String content =
        """
        <o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
         xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
        <o:body><o:spreadsheet><t:table t:name="One">
        <t:table-header-rows><t:table-row>
         <t:table-cell><x:p>city</x:p></t:table-cell><t:table-cell><x:p>low</x:p></t:table-cell><t:table-cell><x:p>high</x:p></t:table-cell>
        </t:table-row></t:table-header-rows>
        <t:table-row>
         <t:table-cell t:number-rows-spanned="3"><o:annotation><x:p>ask</x:p></o:annotation><x:p>New<x:s/><x:span>York</x:span></x:p></t:table-cell>
         <t:table-cell t:number-columns-repeated="2" o:value-type="float" o:value="1.125"><x:p>1,13</x:p></t:table-cell>
         <t:table-cell t:number-columns-repeated="16381"/>
        </t:table-row>
        <t:table-row t:number-rows-repeated="2"><t:covered-table-cell/>
         <t:table-cell o:value-type="date" o:date-value="2026-12-02"><x:p>02.12.26</x:p></t:table-cell>
         <t:table-cell o:value-type="time" o:time-value="PT10H30M00S"><x:p>10:30</x:p></t:table-cell>
        </t:table-row>
        <t:table-row t:number-rows-repeated="1048572"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>
        </t:table></o:spreadsheet></o:body></o:document-content>""";
    assertThat(READING.read("a.ods", zip(file("content.xml", content)), BY_RECORD).clean())
        .containsExactly(
            "a.ods#R2=New York\n1.125\n1.125",
            "a.ods#R3=New York\n2026-12-02\n10:30:00",
            "a.ods#R4=New York\n2026-12-02\n10:30:00");
  }

  @Test
  void aFileThatGivesNoRowsIsSkippedWithTheReason() throws IOException {
    assertThat(READING.read("a.xls", "<html><table><tr><td>1", BY_RECORD).refused("not_records"))
        .contains("Save it as one");
    byte[] whole = RichFiles.xlsx(false, 0, "<c><v>1</v></c>");
    READING.read("a.xlsx", Arrays.copyOf(whole, whole.length / 2), BY_RECORD).refused("damaged");
    assertThat(READING.read("tabs.xls", "a\tb\nx\t1\n", BY_RECORD).clean())
        .containsExactly("tabs.xls#L2=x\n1");
  }
}
