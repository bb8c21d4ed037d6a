package io.termdex.segment.rows;

import java.io.IOException;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;

/**
 * Writes rows of non-negative numbers in blocks. Within a block, each column takes as few bytes as
 * its values need.
 */
public final class RowWriter<C extends Enum<C>> {
  static final int BLOCK_ROWS = 512;

  private final IndexOutput out;
  private final long[][] columns;
  private final byte[] packed;
  private long[] blockOffsets = new long[1];
  private int rowCount;

  public RowWriter(IndexOutput out, int columnCount) {
    this.out = out;
    this.columns = new long[columnCount][BLOCK_ROWS];
    this.packed = new byte[columns.length * BLOCK_ROWS * Long.BYTES];
  }

  /**
   * Ends a file with the index and trailer of each kind of row, and returns the file's checksum.
   */
  public static long finish(IndexOutput out, RowWriter<?>... kinds) throws IOException {
    long[] indexOffsets = new long[kinds.length];
    for (RowWriter<?> rows : kinds) {
      rows.writeBlock(rows.rowCount % BLOCK_ROWS);
    }
    for (int kind = 0; kind < kinds.length; kind++) {
      indexOffsets[kind] = out.getFilePointer();
      for (int block = 0; (long) block * BLOCK_ROWS < kinds[kind].rowCount; block++) {
        out.writeLong(kinds[kind].blockOffsets[block]);
      }
    }
    for (int kind = 0; kind < kinds.length; kind++) {
      out.writeLong(indexOffsets[kind]);
      out.writeInt(kinds[kind].rowCount);
    }
    long checksum = out.getChecksum();
    CodecUtil.writeFooter(out);
    return checksum;
  }

  public int rowCount() {
    return rowCount;
  }

  @SuppressWarnings("EnumOrdinal") // The order of the columns is the format.
  public void set(C column, long value) {
    columns[column.ordinal()][rowCount % BLOCK_ROWS] = value;
  }

  /** Adds the row whose columns have all been set. */
  public void endRow() throws IOException {
    rowCount = Math.incrementExact(rowCount);
    if (rowCount % BLOCK_ROWS == 0) {
      writeBlock(BLOCK_ROWS);
    }
  }

  private void writeBlock(int rows) throws IOException {
    if (rows == 0) {
      return;
    }
    int block = (rowCount - 1) / BLOCK_ROWS;
    blockOffsets = ArrayUtil.grow(blockOffsets, block + 1);
    blockOffsets[block] = out.getFilePointer();
    long[] bases = new long[columns.length];
    int[] widths = new int[columns.length];
    for (int column = 0; column < columns.length; column++) {
      long min = Long.MAX_VALUE;
      long max = 0;
      for (int row = 0; row < rows; row++) {
        min = Math.min(min, columns[column][row]);
        max = Math.max(max, columns[column][row]);
      }
      bases[column] = min;
      widths[column] = Long.BYTES - Long.numberOfLeadingZeros(max - min) / Byte.SIZE;
      out.writeLong(min);
      out.writeByte((byte) widths[column]);
    }
    int length = 0;
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns.length; column++) {
        BitUtil.VH_LE_LONG.set(packed, length, columns[column][row] - bases[column]);
        length += widths[column];
      }
    }
    out.writeBytes(packed, length);
  }
}
