package io.termdex.segment.rows;

import static io.termdex.segment.rows.RowWriter.BLOCK_ROWS;

import io.termdex.analysis.Bytes;
import java.io.IOException;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** Reads any cell of a {@link RowWriter}'s rows in place. For one thread. */
public final class RowReader<C extends Enum<C>> {
  private static final int TRAILER_BYTES = Long.BYTES + Integer.BYTES;

  /** After so many reads in one block, copying all its cells is quicker than reading on. */
  private static final int READS_BEFORE_COPY = 24;

  /**
   * If more than this many rows of a block are asked for in one call, its cells are copied at once.
   */
  private static final int FEW_ROWS = 4;

  private final IndexInput shared;
  private final RandomAccessInput file;
  private final long indexOffset;
  private final int rowCount;
  private final long[] bases;
  private final long[] masks;
  private final long[] firstCells;
  private int block = -1;
  private int rowWidth;
  private long readsInBlock;
  private boolean isCopied;
  private byte[] copiedCells = {};
  private @Nullable IndexInput copying;

  /**
   * Finds one kind of row.
   *
   * @param laterKinds how many kinds of row follow this one in the file's trailer
   */
  public RowReader(IndexInput shared, int columnCount, int laterKinds) throws IOException {
    this.shared = shared;
    this.file = shared.randomAccessSlice(0, shared.length());
    long trailer = file.length() - CodecUtil.footerLength() - (laterKinds + 1L) * TRAILER_BYTES;
    this.indexOffset = file.readLong(trailer);
    this.rowCount = file.readInt(trailer + Long.BYTES);
    this.bases = new long[columnCount];
    this.masks = new long[columnCount];
    this.firstCells = new long[columnCount];
  }

  public int rowCount() {
    return rowCount;
  }

  @SuppressWarnings("EnumOrdinal") // The order of the columns is the format.
  public long get(int row, C column) throws IOException {
    if (row / BLOCK_ROWS != block) {
      enterBlock(row / BLOCK_ROWS);
    }
    int index = column.ordinal();
    long cell = firstCells[index] + (long) (row % BLOCK_ROWS) * rowWidth;
    readsInBlock++;
    long bits =
        isCopied ? Bytes.eightAt(copiedCells, (int) (cell - firstCells[0])) : readCell(cell);
    return bases[index] + (bits & masks[index]);
  }

  /**
   * Reads one column of many rows, whose values must fit ints.
   *
   * @param rows from {@code from} to before {@code to}: ascending rows, each with {@code base}
   *     added
   */
  @SuppressWarnings("EnumOrdinal") // The order of the columns is the format.
  public void get(int[] rows, int from, int to, int base, C column, int[] into) throws IOException {
    int index = column.ordinal();
    for (int at = from; at < to; ) {
      int row = rows[at] - base;
      int first = base + row / BLOCK_ROWS * BLOCK_ROWS;
      if (at + FEW_ROWS >= to || rows[at + FEW_ROWS] - first >= BLOCK_ROWS) {
        into[at++] = (int) get(row, column);
        continue;
      }
      if (row / BLOCK_ROWS != block) {
        enterBlock(row / BLOCK_ROWS);
      }
      if (!isCopied) {
        copyCells();
      }
      byte[] cells = copiedCells;
      int offset = (int) (firstCells[index] - firstCells[0]);
      int width = rowWidth;
      int least = (int) bases[index];
      int mask = (int) masks[index];
      for (; at < to && rows[at] - first < BLOCK_ROWS; at++) {
        into[at] = least + ((int) Bytes.eightAt(cells, offset + (rows[at] - first) * width) & mask);
      }
    }
  }

  /**
   * The last row from {@code from} to before {@code to} whose value is at most {@code value}, in a
   * column that ascends there; {@code from - 1} if there is none.
   */
  public int floor(C column, long value, int from, int to) throws IOException {
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (get(middle, column) <= value) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from - 1;
  }

  /**
   * A value that no row from {@code from} to {@code last} is below. It reads only the blocks'
   * headers.
   */
  @SuppressWarnings("EnumOrdinal") // The order of the columns is the format.
  public long lowerBound(C column, int from, int last) throws IOException {
    long least = Long.MAX_VALUE;
    for (int number = from / BLOCK_ROWS; number <= last / BLOCK_ROWS; number++) {
      long header = file.readLong(indexOffset + (long) number * Long.BYTES);
      least = Math.min(least, file.readLong(header + column.ordinal() * (Long.BYTES + 1L)));
    }
    return least;
  }

  private long readCell(long cell) throws IOException {
    if (readsInBlock == READS_BEFORE_COPY) {
      copyCells();
    }
    return file.readLong(cell);
  }

  private void copyCells() throws IOException {
    int length = rowWidth * Math.min(BLOCK_ROWS, rowCount - block * BLOCK_ROWS);
    copiedCells = ArrayUtil.growNoCopy(copiedCells, length + Long.BYTES);
    if (copying == null) {
      copying = shared.clone();
    }
    copying.seek(firstCells[0]);
    copying.readBytes(copiedCells, 0, length);
    isCopied = true;
  }

  private void enterBlock(int next) throws IOException {
    // A walk that read much of one block will do the same in the next.
    boolean isDenseWalk = next == block + 1 && readsInBlock >= READS_BEFORE_COPY;
    block = -1;
    readsInBlock = 0;
    isCopied = false;
    long header = file.readLong(indexOffset + (long) next * Long.BYTES);
    long firstRow = header + bases.length * (Long.BYTES + 1L);
    rowWidth = 0;
    for (int column = 0; column < bases.length; column++, header += Long.BYTES + 1) {
      int width = file.readByte(header + Long.BYTES);
      bases[column] = file.readLong(header);
      masks[column] = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
      firstCells[column] = firstRow + rowWidth;
      rowWidth += width;
    }
    block = next;
    if (isDenseWalk) {
      copyCells();
    }
  }
}
