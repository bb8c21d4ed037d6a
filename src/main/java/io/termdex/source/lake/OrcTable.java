package io.termdex.source.lake;

import io.termdex.memory.Allowance;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.util.StreamWrapperFileSystem;

/** Reads an ORC file, one stripe at a time. */
final class OrcTable {
  private static final int BATCH_ROWS = 256;
  private static final List<String> TRANSACTION_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  private OrcTable() {}

  static void read(TableFile file, RowBuilder rows) throws IOException {
    FileBytes bytes = file.bytes();
    try (Reader reader = bytes.unpack(() -> open(file))) {
      if (reader.getEncryptionVariants().length > 0) {
        throw TableFile.encrypted();
      }
      TypeDescription schema = reader.getSchema();
      List<String> names = OrcValues.namesOf(schema);
      if (names.equals(TRANSACTION_COLUMNS)) {
        throw new UnreadableException(
            "unsupported_format",
            "The file is part of a transactional Hive table, and may hold rows that were deleted. Export the table, and add that.");
      }
      List<StripeInformation> stripes =
          file.groupsInSlice(reader.getStripes(), StripeInformation::getLength);
      long rowCount = stripes.stream().mapToLong(StripeInformation::getNumberOfRows).sum();
      rows.expect(names, rowCount);
      if (rowCount == 0) {
        return;
      }
      OrcValues values = bytes.unpack(() -> new OrcValues(schema, rows));
      long first = stripes.get(0).getOffset();
      Reader.Options options =
          reader
              .options()
              .include(values.included())
              .range(first, stripes.get(stripes.size() - 1).getOffset() + 1 - first);

      VectorizedRowBatch batch = schema.createRowBatch(BATCH_ROWS);
      try (Allowance ignored =
              TableFile.roomFor(stripes, StripeInformation::getLength, schema.getMaximumId() + 1);
          RecordReader batches = bytes.unpack(() -> reader.rows(options))) {
        while (bytes.unpack(() -> batches.nextBatch(batch))) {
          addBatch(batch, values, bytes, rows);
        }
      }
      if (rows.count() != rowCount) {
        throw UnreadableException.damaged("rows are missing");
      }
    }
  }

  private static void addBatch(
      VectorizedRowBatch batch, OrcValues values, FileBytes bytes, RowBuilder rows)
      throws IOException {
    for (int row = 0; row < batch.size; row++) {
      rows.begin();
      try {
        values.addRow(batch.cols, row);
      } catch (RuntimeException e) {
        throw bytes.blame(e);
      }
      rows.end();
    }
  }

  private static Reader open(TableFile file) throws IOException {
    var conf = new Configuration(false);
    var name = new Path("table");
    var stream =
        new StreamWrapperFileSystem(new FSDataInputStream(file.open()), name, file.length(), conf);
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(conf)
            .filesystem(stream)
            .maxLength(file.length())
            .useUTCTimestamp(true);
    Reader reader = OrcFile.createReader(name, options);
    // Asking for the calendar that the library believes the file has keeps it from converting
    // dates, which is wanted unless they really are Julian.
    options.convertToProlepticGregorian(
        reader.writerUsedProlepticGregorian() || countsJulianDays(reader));
    return reader;
  }

  /**
   * Only the Java library has a Julian calendar for dates before 1582. Iceberg writes through it,
   * but gives it Gregorian days without saying so.
   */
  private static boolean countsJulianDays(Reader reader) {
    OrcProto.Footer footer = reader.getFileTail().getFooter();
    return !OrcValues.isOfIceberg(reader.getSchema())
        && (footer.getCalendar() == OrcProto.CalendarKind.JULIAN_GREGORIAN
            || footer.getWriter() == OrcFile.WriterImplementation.ORC_JAVA.getId());
  }
}
