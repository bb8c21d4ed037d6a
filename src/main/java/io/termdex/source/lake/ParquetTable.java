package io.termdex.source.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.memory.Allowance;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData.EncryptionType;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Reads a Parquet file, one row group at a time. */
final class ParquetTable {
  private static final String END_MARK = "PAR1";

  private ParquetTable() {}

  static void read(TableFile file, RowBuilder rows) throws IOException {
    FileBytes bytes = file.bytes();
    if (bytes.startsWith(ColumnarFormat.ENCRYPTED_PARQUET_START)) {
      throw TableFile.encrypted();
    }
    try (ParquetFileReader reader = bytes.unpack(() -> open(file))) {
      FileMetaData table = reader.getFileMetaData();
      if (table.getEncryptionType() != EncryptionType.UNENCRYPTED) {
        throw TableFile.encrypted();
      }
      List<BlockMetaData> all = reader.getRowGroups();
      // A summary file lists the row groups of other files.
      List<Integer> stored =
          IntStream.range(0, all.size())
              .filter(group -> all.get(group).getPath() == null && all.get(group).getRowCount() > 0)
              .boxed()
              .toList();
      ToLongFunction<Integer> storedBytes = group -> all.get(group).getCompressedSize();
      List<Integer> groups = file.groupsInSlice(stored, storedBytes);

      MessageType schema = table.getSchema();
      long rowCount = groups.stream().mapToLong(group -> all.get(group).getRowCount()).sum();
      rows.expect(schema.getFields().stream().map(Type::getName).toList(), rowCount);

      ParquetRow row =
          bytes.unpack(() -> new ParquetRow(schema, ParquetWriterHabits.of(table), rows));
      MessageType columns = row.columns();
      if (columns.getFieldCount() == 0) {
        addWithoutReading(rowCount, row);
        return;
      }
      bytes.check(() -> reader.setRequestedSchema(columns));
      MessageColumnIO assembly =
          bytes.unpack(() -> new ColumnIOFactory(table.getCreatedBy()).getColumnIO(columns));
      try (Allowance ignored =
          TableFile.roomFor(groups, storedBytes, columns.getColumns().size())) {
        for (int group : groups) {
          try (PageReadStore pages = bytes.unpack(() -> reader.readRowGroup(group))) {
            RecordReader<RowBuilder> records =
                bytes.unpack(() -> assembly.getRecordReader(pages, row));
            for (long left = pages.getRowCount(); left > 0; left--) {
              bytes.unpack(records::read).end();
            }
          }
        }
      }
    }
  }

  /** A data file may have none of its table's columns, and still has rows. */
  private static void addWithoutReading(long rowCount, ParquetRow row) throws IOException {
    for (long left = rowCount; left > 0; left--) {
      row.getRootConverter().start();
      row.getRootConverter().end();
      row.getCurrentRecord().end();
    }
  }

  private static ParquetFileReader open(TableFile file) throws IOException {
    try (FSInputStream tail = file.open()) {
      tail.seek(file.length() - END_MARK.length());
      if (!new String(tail.readAllBytes(), UTF_8).equals(END_MARK)) {
        throw UnreadableException.damaged("it does not end as Parquet does");
      }
    }
    try {
      return ParquetFileReader.open(
          input(file),
          ParquetReadOptions.builder(new PlainParquetConfiguration())
              .withCodecFactory(new ParquetCodecs())
              .withUseHadoopVectoredIo(false)
              .withPageChecksumVerification(true)
              .build());
    } catch (ParquetCryptoRuntimeException e) {
      throw TableFile.encrypted();
    }
  }

  private static InputFile input(TableFile file) {
    return new InputFile() {
      @Override
      public long getLength() {
        return file.length();
      }

      @Override
      public SeekableInputStream newStream() {
        FSInputStream stream = file.open();
        return new DelegatingSeekableInputStream(stream) {
          @Override
          public long getPos() throws IOException {
            return stream.getPos();
          }

          @Override
          public void seek(long position) throws IOException {
            stream.seek(position);
          }
        };
      }

      @Override
      public String toString() {
        return "the file";
      }
    };
  }
}
