package io.termdex.source;

import static io.termdex.source.FormatRule.ANY;
import static io.termdex.source.FormatRule.BINARY;
import static io.termdex.source.FormatRule.NO_UNIT;
import static io.termdex.source.FormatRule.RECORDS_REQUESTED;
import static io.termdex.source.FormatRule.bytesStart;
import static io.termdex.source.FormatRule.named;
import static io.termdex.source.FormatRule.signed;
import static io.termdex.source.FormatRule.textStarts;
import static io.termdex.source.FormatRule.unit;
import static io.termdex.source.TextFormatReader.decoding;

import io.termdex.source.archive.Compression;
import io.termdex.source.blocks.AvroFile;
import io.termdex.source.blocks.SequenceFile;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.InputFile;
import io.termdex.source.lake.ColumnarFormat;
import io.termdex.source.log.LogFormat;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of formats. Each row has the name that users see, how a format is recognized and what
 * reads it, and the first row that matches a file wins. To add a format, write a {@link
 * FormatReader} and add a row. The reader also says whether its files can be read in {@link
 * Slices}.
 */
@SuppressWarnings("ImmutableEnumChecker") // Rules and readers have no state.
enum Format {
  PARQUET(
      "Parquet",
      ColumnarReader.starts(ColumnarFormat.PARQUET),
      new ColumnarReader(ColumnarFormat.PARQUET)),
  ORC("ORC", ColumnarReader.starts(ColumnarFormat.ORC), new ColumnarReader(ColumnarFormat.ORC)),

  GZIP("compressed", signed(Compression.GZIP), new Decompressor(Compression.GZIP)),
  BZIP2("compressed", signed(Compression.BZIP2), new Decompressor(Compression.BZIP2)),
  ZSTANDARD("compressed", signed(Compression.ZSTANDARD), new Decompressor(Compression.ZSTANDARD)),
  XZ("compressed", signed(Compression.XZ), new Decompressor(Compression.XZ)),
  LZ4("compressed", signed(Compression.LZ4), new Decompressor(Compression.LZ4)),
  SNAPPY("compressed", signed(Compression.SNAPPY), new Decompressor(Compression.SNAPPY)),
  // The first bytes of Hadoop's formats say too little, so the name has to agree.
  DEFLATE(
      "compressed",
      named("deflate").and(signed(Compression.DEFLATE)).or(bytesStart("x\234")),
      new Decompressor(Compression.DEFLATE)),
  HADOOP_LZ4(
      "compressed",
      named("lz4").and(signed(Compression.HADOOP_LZ4)),
      new Decompressor(Compression.HADOOP_LZ4)),
  HADOOP_SNAPPY(
      "compressed",
      named("snappy").and(signed(Compression.HADOOP_SNAPPY)),
      new Decompressor(Compression.HADOOP_SNAPPY)),
  NOT_COMPRESSED("compressed", named(UnpackedFile.COMPRESSED), Unpacker::alreadyDecompressed),
  ZIP("zip archive", named("zip").or(FormatRule.NAMELESS_ZIP), Unpacker::zip),
  TAR("tar archive", named("tar").or(FormatRule.TAR_HEADER), Unpacker::tar),

  AVRO("Avro", named("avro").or(bytesStart("Obj\1")), new BlockReader(AvroFile::open)),
  SEQUENCE_FILE(
      "SequenceFile",
      bytesStart("SEQ\6").or(named("seq").and(bytesStart("SEQ")).and(BINARY)),
      new BlockReader(SequenceFile::open)),
  WARC(
      "WARC",
      bytesStart("WARC/1.").or(bytesStart("WARC/0.")).or(named("warc wet")),
      CrawlReaders::warc),
  DAMAGED_PARQUET("Parquet", named("parquet"), new ColumnarReader(ColumnarFormat.PARQUET)),
  // Csound uses this name for text.
  DAMAGED_ORC("ORC", named("orc").and(BINARY), new ColumnarReader(ColumnarFormat.ORC)),
  PDF("PDF", named("pdf").or(bytesStart("%PDF-")), TikaReaders::document),
  RTF("RTF", named("rtf").or(bytesStart("{\\rtf")), TikaReaders::document),
  EPUB("EPUB", named("epub"), TikaReaders::document),
  WORD("Word", named("docx docm dotx dotm"), TikaReaders::document),
  SHEETS(
      "spreadsheet rows",
      named("xlsx xlsm xlsb xltx xltm ods ots fods")
          .or(named("xls").and(BINARY.or(textStarts("< MIME-Version:"))))
          .and(RECORDS_REQUESTED),
      SheetReaders::rows),
  EXCEL("Excel", named("xlsx xlsm xlsb xltx xltm xlam"), TikaReaders::document),
  POWERPOINT("PowerPoint", named("ppt pptx pptm pps ppsx ppsm potx potm"), TikaReaders::document),
  OPEN_DOCUMENT(
      "OpenDocument",
      named("odt ods odp odg ott ots otp otg odm fodt fods fodp"),
      TikaReaders::document),

  // Programs also save XML, HTML and plain text as .doc, .xls and .msg.
  OFFICE_XML(
      "Office",
      named("doc xls").and(textStarts("<? <Workbook <ss:Workbook <w:wordDocument")),
      TikaReaders::document),
  OFFICE_HTML("HTML", named("doc xls").and(textStarts("<")), decoding(TikaReaders::html)),
  OFFICE_MAIL("mail", named("doc xls").and(FirstBytes.OF_MAIL), TikaReaders::mail),
  OLD_OFFICE(
      "Office",
      named("doc xls msg").and(BINARY.or(textStarts("< MIME-Version:"))),
      TikaReaders::document),
  // Graphviz and gettext use two of these names for text.
  OLD_TEMPLATE(
      "Office",
      named("dot xlt pot").and(bytesStart("\u00D0\u00CF\u0011\u00E0")),
      TikaReaders::document),

  PADDED("text", FormatRule.LEADING_NULS, Unpacker::afterPadding),

  // The formats below are text, so the request's unit overrules their names.
  RAW_TEXT("text", unit(Unit.FILE), decoding(TextReaders::whole)),
  LINES("lines", unit(Unit.LINE), decoding(TextReaders.LINES)),
  EVENTS("log", unit(Unit.EVENT), decoding(LogReader.EVENTS)),
  HIVE_TEXT(
      "Hive text",
      RECORDS_REQUESTED.and(FirstBytes.OF_HIVE_TEXT),
      decoding(RecordReaders::hiveText)),
  TREC("TREC", named("trec").or(FirstBytes.OF_TREC), decoding(CrawlReaders::trec)),
  MBOX("mbox", named("mbox").or(FirstBytes.OF_MBOX), TikaReaders::mbox),
  MAIL("mail", FirstBytes.OF_MAIL, TikaReaders::mail),
  OTHER_MAIL("mail", named("eml mht mhtml"), TikaReaders::document),
  WORD_XML("Word", FirstBytes.OF_WORD_XML, TikaReaders::document),
  HTML("HTML", named("html htm xhtml shtml"), decoding(TikaReaders::html)),
  XML("XML", named("xml"), decoding(TikaReaders::xml)),
  UNNAMED_HTML("HTML", FirstBytes.OF_HTML, decoding(TikaReaders::html)),
  SERVER_PAGE("HTML", FirstBytes.OF_SERVER_PAGE, decoding(ServerPages::read)),
  UNNAMED_XML("XML", FirstBytes.OF_XML, decoding(TikaReaders::xmlOrText)),
  JSON_LINES("JSON Lines", named("jsonl ndjson"), decoding(RecordReaders.JSON_LINES)),
  CSV("CSV", named("csv").and(RECORDS_REQUESTED), decoding(new CsvReader(','))),
  TSV("TSV", named("tsv tab").and(RECORDS_REQUESTED), decoding(new CsvReader('\t'))),
  // This rule is only the first test. of() also asks LogFormat about the name and the first lines.
  LOG("log", NO_UNIT, decoding(LogReader.EVENTS)),
  UNNAMED_JSON_LINES("JSON Lines", FormatRule.JSON_LINES, decoding(RecordReaders.JSON_LINES)),
  OTHER_RECORDS("JSON records", RECORDS_REQUESTED, decoding(RecordReaders.BY_CONTENT)),
  JSON("JSON", named(RecordReaders.JSON_EXTENSIONS).or(FormatRule.JSON_START), RecordReaders.JSON),
  TEXT("text", ANY, decoding(TextReaders::whole));

  private static final List<Format> ROWS = List.of(values());

  private final String label;
  private final FormatRule rule;
  private final FormatReader reader;

  Format(String label, FormatRule rule, FormatReader reader) {
    this.label = label;
    this.rule = rule;
    this.reader = reader;
  }

  static Format of(UnpackedFile file, FileBytes bytes, ReadOptions options) throws IOException {
    String extension = file.extension();
    for (Format row : ROWS) {
      if (row.rule.matches(extension, bytes, options)
          && (row != LOG || LogFormat.isLog(file.name(), extension, bytes, options))) {
        return row;
      }
    }
    return TEXT;
  }

  /**
   * Recognizes a data file of a Delta or Iceberg table by its first bytes, since its name may be
   * anything.
   */
  static Format ofDataFile(FileBytes bytes) throws IOException {
    for (Format row : List.of(PARQUET, ORC, AVRO)) {
      if (row.rule.matches("", bytes, ReadOptions.DEFAULTS)) {
        return row;
      }
    }
    throw UnreadableException.damaged("a table's data file must be Parquet, ORC or Avro");
  }

  /** Recognizes a file's format, reads it, and returns what {@link FormatReader#read} does. */
  static long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    Format format = of(file, bytes, context.options());
    context.noteReadAs(file, format.label);
    return format.reader.read(file, bytes, context);
  }

  String label() {
    return label;
  }

  /** The reader that undoes a source's compression, or null if it has none. No option matters. */
  static @Nullable Decompressor decompressorOf(InputFile file, FileBytes bytes) throws IOException {
    String extension = UnpackedFile.source(file.source(), true).extension();
    for (Format row : ROWS) {
      if (row.reader instanceof Decompressor reader
          && row.rule.matches(extension, bytes, ReadOptions.DEFAULTS)) {
        return reader;
      }
    }
    return null;
  }

  FormatReader reader() {
    return reader;
  }

  /** Whether the file may declare its own encoding, which holds under any unit. */
  static boolean isMarkup(UnpackedFile file, FileBytes bytes, ReadOptions options)
      throws IOException {
    for (Format row : List.of(HTML, XML, OFFICE_HTML, UNNAMED_HTML, SERVER_PAGE, UNNAMED_XML)) {
      if (row.rule.matches(file.extension(), bytes, options)) {
        return true;
      }
    }
    return false;
  }
}
