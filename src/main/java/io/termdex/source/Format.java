package io.termdex.source;

import static io.termdex.source.FormatRule.ANY;
import static io.termdex.source.FormatRule.BINARY;
import static io.termdex.source.FormatRule.RECORDS_REQUESTED;
import static io.termdex.source.FormatRule.bytesStart;
import static io.termdex.source.FormatRule.named;
import static io.termdex.source.FormatRule.signed;
import static io.termdex.source.FormatRule.textStarts;
import static io.termdex.source.FormatRule.unit;
import static io.termdex.source.TextReader.decoding;
import static io.termdex.source.Unpacker.decompressing;

import io.termdex.source.archive.Compression;
import io.termdex.source.blocks.AvroFile;
import io.termdex.source.blocks.SequenceFile;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.lake.TableFormat;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.util.List;

/**
 * The table of formats. Each row says how a format is recognized and what reads it, and the first
 * row that matches a file wins. To add a format, write a {@link FormatReader} and add a row. The
 * reader also says whether its files can be read in {@link Slices}.
 */
@SuppressWarnings("ImmutableEnumChecker") // Rules and readers have no state.
enum Format {
  PARQUET(TableReader.starts(TableFormat.PARQUET), new TableReader(TableFormat.PARQUET)),
  ORC(TableReader.starts(TableFormat.ORC), new TableReader(TableFormat.ORC)),

  GZIP(signed(Compression.GZIP), decompressing(Compression.GZIP)),
  BZIP2(signed(Compression.BZIP2), decompressing(Compression.BZIP2)),
  ZSTANDARD(signed(Compression.ZSTANDARD), decompressing(Compression.ZSTANDARD)),
  XZ(signed(Compression.XZ), decompressing(Compression.XZ)),
  LZ4(signed(Compression.LZ4), decompressing(Compression.LZ4)),
  SNAPPY(signed(Compression.SNAPPY), decompressing(Compression.SNAPPY)),
  // The first bytes of Hadoop's formats say too little, so the name has to agree.
  DEFLATE(
      named("deflate").and(signed(Compression.DEFLATE)).or(bytesStart("x\234")),
      decompressing(Compression.DEFLATE)),
  HADOOP_LZ4(
      named("lz4").and(signed(Compression.HADOOP_LZ4)), decompressing(Compression.HADOOP_LZ4)),
  HADOOP_SNAPPY(
      named("snappy").and(signed(Compression.HADOOP_SNAPPY)),
      decompressing(Compression.HADOOP_SNAPPY)),
  NOT_COMPRESSED(named(UnpackedFile.COMPRESSED), Unpacker::alreadyDecompressed),
  ZIP(named("zip").or(FormatRule.NAMELESS_ZIP), Unpacker::zip),
  TAR(named("tar").or(FormatRule.TAR_HEADER), Unpacker::tar),

  AVRO(named("avro").or(bytesStart("Obj\1")), new BlockReader(AvroFile::open)),
  SEQUENCE_FILE(
      bytesStart("SEQ\6").or(named("seq").and(bytesStart("SEQ")).and(BINARY)),
      new BlockReader(SequenceFile::open)),
  WARC(bytesStart("WARC/1.").or(bytesStart("WARC/0.")).or(named("warc wet")), CrawlReaders::warc),
  DAMAGED_PARQUET(named("parquet"), new TableReader(TableFormat.PARQUET)),
  // Csound uses this name for text.
  DAMAGED_ORC(named("orc").and(BINARY), new TableReader(TableFormat.ORC)),
  PDF(named("pdf").or(bytesStart("%PDF-")), TikaReaders::document),
  RTF(named("rtf").or(bytesStart("{\\rtf")), TikaReaders::document),
  EPUB(named("epub"), TikaReaders::document),
  WORD(named("docx docm dotx dotm"), TikaReaders::document),
  SHEETS(
      named("xlsx xlsm xlsb xltx xltm ods ots fods")
          .or(named("xls").and(BINARY.or(textStarts("< MIME-Version:"))))
          .and(RECORDS_REQUESTED),
      SheetReaders::rows),
  EXCEL(named("xlsx xlsm xlsb xltx xltm xlam"), TikaReaders::document),
  POWERPOINT(named("ppt pptx pptm pps ppsx ppsm potx potm"), TikaReaders::document),
  OPEN_DOCUMENT(named("odt ods odp odg ott ots otp otg odm fodt fods fodp"), TikaReaders::document),

  // Programs also save XML, HTML and plain text as .doc, .xls and .msg.
  OFFICE_XML(
      named("doc xls").and(textStarts("<? <Workbook <ss:Workbook <w:wordDocument")),
      TikaReaders::document),
  OFFICE_HTML(named("doc xls").and(textStarts("<")), decoding(TikaReaders::html)),
  OFFICE_MAIL(named("doc xls").and(FirstBytes.OF_MAIL), TikaReaders::mail),
  OLD_OFFICE(
      named("doc xls msg").and(BINARY.or(textStarts("< MIME-Version:"))), TikaReaders::document),
  // Graphviz and gettext use two of these names for text.
  OLD_TEMPLATE(
      named("dot xlt pot").and(bytesStart("\u00D0\u00CF\u0011\u00E0")), TikaReaders::document),

  PADDED(FormatRule.LEADING_NULS, Unpacker::afterPadding),

  // The formats below are text, so the request's unit overrules their names.
  RAW_TEXT(unit(Unit.FILE), decoding(TextReaders::whole)),
  LINES(unit(Unit.LINE), decoding(TextReaders.LINES)),
  HIVE_TEXT(RECORDS_REQUESTED.and(FirstBytes.OF_HIVE_TEXT), decoding(RecordReaders::hiveText)),
  TREC(named("trec").or(FirstBytes.OF_TREC), decoding(CrawlReaders::trec)),
  MBOX(named("mbox").or(FirstBytes.OF_MBOX), TikaReaders::mbox),
  MAIL(FirstBytes.OF_MAIL, TikaReaders::mail),
  OTHER_MAIL(named("eml mht mhtml"), TikaReaders::document),
  WORD_XML(FirstBytes.OF_WORD_XML, TikaReaders::document),
  HTML(named("html htm xhtml shtml"), decoding(TikaReaders::html)),
  XML(named("xml"), decoding(TikaReaders::xml)),
  UNNAMED_HTML(FirstBytes.OF_HTML, decoding(TikaReaders::html)),
  UNNAMED_XML(FirstBytes.OF_XML, decoding(TikaReaders::xmlOrText)),
  JSON_LINES(named("jsonl ndjson"), decoding(RecordReaders.JSON_LINES)),
  CSV(named("csv").and(RECORDS_REQUESTED), decoding(new CsvReader(','))),
  TSV(named("tsv tab").and(RECORDS_REQUESTED), decoding(new CsvReader('\t'))),
  UNNAMED_JSON_LINES(FormatRule.JSON_LINES, decoding(RecordReaders.JSON_LINES)),
  OTHER_RECORDS(RECORDS_REQUESTED, decoding(RecordReaders.BY_CONTENT)),
  JSON(named("json ipynb").or(FormatRule.JSON_START), RecordReaders::json),
  TEXT(ANY, decoding(TextReaders::whole));

  private static final List<Format> ROWS = List.of(values());

  private final FormatRule rule;
  private final FormatReader reader;

  Format(FormatRule rule, FormatReader reader) {
    this.rule = rule;
    this.reader = reader;
  }

  static Format of(UnpackedFile file, FileBytes bytes, ReadOptions options) throws IOException {
    String extension = file.extension();
    for (Format row : ROWS) {
      if (row.rule.matches(extension, bytes, options)) {
        return row;
      }
    }
    return TEXT;
  }

  /** Reads a file as the table says, and returns what {@link FormatReader#read} does. */
  static long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    return of(file, bytes, context.options()).reader.read(file, bytes, context);
  }

  FormatReader reader() {
    return reader;
  }

  /** Whether the file may declare its own encoding, which holds under any unit. */
  static boolean isMarkup(UnpackedFile file, FileBytes bytes, ReadOptions options)
      throws IOException {
    for (Format row : List.of(HTML, XML, OFFICE_HTML, UNNAMED_HTML, UNNAMED_XML)) {
      if (row.rule.matches(file.extension(), bytes, options)) {
        return true;
      }
    }
    return false;
  }
}
