package io.termdex.source.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.ValueText;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The formats that store a table column by column, in groups of rows that can be read apart. */
public enum ColumnarFormat {
  PARQUET,
  ORC;

  private static final byte[] PARQUET_START = "PAR1".getBytes(UTF_8);
  static final byte[] ENCRYPTED_PARQUET_START = "PARE".getBytes(UTF_8);
  private static final byte[] ORC_START = "ORC".getBytes(UTF_8);

  /**
   * Knows a table by its first bytes. A text can start with the same letters, so more must follow
   * that is not text.
   */
  public static @Nullable ColumnarFormat of(FileBytes bytes) {
    boolean isParquet =
        bytes.startsWith(PARQUET_START) || bytes.startsWith(ENCRYPTED_PARQUET_START);
    if ((!isParquet && !bytes.startsWith(ORC_START))
        || !ValueText.hasControls(ByteBuffer.wrap(bytes.head()))) {
      return null;
    }
    return isParquet ? PARQUET : ORC;
  }

  /** Reads the groups of rows that belong to the file's slice. */
  public void read(TableFile file, RowBuilder rows) throws IOException {
    if (this == PARQUET) {
      ParquetTable.read(file, rows);
    } else {
      OrcTable.read(file, rows);
    }
  }
}
