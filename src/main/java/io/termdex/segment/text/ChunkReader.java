package io.termdex.segment.text;

import com.github.luben.zstd.ZstdException;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.segment.rows.RowReader;
import io.termdex.segment.rows.SplitFiles.ChunkColumn;
import io.termdex.storage.checksum.ZstdFrames;
import java.io.IOException;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split's chunks. It keeps the last one, since neighbouring documents often share a
 * chunk. For one thread.
 */
public final class ChunkReader {
  private static final int CHUNK_COLUMNS = ChunkColumn.values().length;

  private final IndexInput frames;
  private final RowReader<ChunkColumn> chunks;
  private final @Nullable ReadAhead readAhead;
  private int lastRow = -1;
  private long lastStart;
  private byte[] lastChunk = {};

  public ChunkReader(IndexInput shared, @Nullable ReadAhead readAhead) throws IOException {
    this.readAhead = readAhead;
    frames = shared.clone();
    chunks = new RowReader<>(shared, CHUNK_COLUMNS, 0);
  }

  RowReader<ChunkColumn> rows() {
    return chunks;
  }

  /** Some bytes of the split's texts, as they are stored. */
  public byte[] bytes(long start, int length) throws IOException {
    byte[] bytes = new byte[length];
    copy(start, bytes, 0, length);
    return bytes;
  }

  void copy(long start, byte[] bytes, int to, int length) throws IOException {
    for (int filled = 0; filled < length; ) {
      long at = start + filled;
      if (at < lastStart || at >= lastStart + lastChunk.length) {
        decompress(chunks.floor(ChunkColumn.START, at, 0, chunks.rowCount()));
      }
      int offset = (int) (at - lastStart);
      int count = Math.min(length - filled, lastChunk.length - offset);
      System.arraycopy(lastChunk, offset, bytes, to + filled, count);
      filled += count;
    }
  }

  @CanIgnoreReturnValue
  byte[] decompress(int row) throws IOException {
    if (row != lastRow) {
      lastChunk = readAhead == null ? decompression(row).get() : readAhead.chunk(this, row);
      lastRow = row;
      lastStart = chunks.get(row, ChunkColumn.START);
    }
    return lastChunk;
  }

  /** Reads a chunk's frame. Any thread may then decompress it. */
  IOSupplier<byte[]> decompression(int row) throws IOException {
    byte[] frame = new byte[(int) chunks.get(row, ChunkColumn.COMPRESSED_LENGTH)];
    int length = (int) chunks.get(row, ChunkColumn.LENGTH);
    frames.seek(chunks.get(row, ChunkColumn.OFFSET));
    frames.readBytes(frame, 0, frame.length);
    return () -> {
      try {
        return ZstdFrames.decompress(frame, length);
      } catch (ZstdException e) {
        throw new CorruptIndexException("chunk " + row + " does not decompress", frames, e);
      }
    };
  }
}
