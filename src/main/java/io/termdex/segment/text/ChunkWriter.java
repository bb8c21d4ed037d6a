package io.termdex.segment.text;

import static io.termdex.analysis.TokenScanner.CHUNK_BYTES;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.termdex.analysis.LineCounter;
import io.termdex.segment.rows.RowWriter;
import io.termdex.segment.rows.SplitFiles;
import io.termdex.segment.rows.SplitFiles.ChunkColumn;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;

/**
 * Packs the text of one split's documents into compressed chunks. What one call appends is never
 * divided between two chunks.
 */
public final class ChunkWriter implements Closeable {
  /** Lower levels save a few hundredths of the time, and cost a sixth more space or worse. */
  private static final int COMPRESSION_LEVEL = 1;

  private static final int MAX_FRAME_BYTES = (int) Zstd.compressBound(CHUNK_BYTES);

  private final IndexOutput out;
  private final RowWriter<ChunkColumn> chunks;
  private final ZstdCompressCtx compressor = new ZstdCompressCtx().setLevel(COMPRESSION_LEVEL);
  private final byte[] chunk = new byte[CHUNK_BYTES];
  private final byte[] compressed = new byte[MAX_FRAME_BYTES];

  /**
   * Holds a chunk and then its frame. It is outside the heap, because Zstandard blocks the garbage
   * collector while it works on arrays.
   */
  private final ByteBuffer offHeap = ByteBuffer.allocateDirect(CHUNK_BYTES + MAX_FRAME_BYTES);

  private long chunkStart;
  private int chunkLength;
  private long documentStart;

  /** Counts the current document's lines in the chunks that have been written. */
  private final LineCounter lines = new LineCounter();

  public ChunkWriter(Directory segment, int split) throws IOException {
    out = segment.createOutput(SplitFiles.Kind.TEXT.fileName(split), IOContext.DEFAULT);
    chunks = new RowWriter<>(out, ChunkColumn.values().length);
    SplitFiles.Kind.TEXT.writeHeader(out);
  }

  public void startDocument() {
    documentStart = chunkStart + chunkLength;
    lines.reset();
  }

  public long documentStart() {
    return documentStart;
  }

  public long documentLength() {
    return chunkStart + chunkLength - documentStart;
  }

  public void append(byte[] utf8, int from, int to, int firstPosition) throws IOException {
    if (chunkLength + to - from > CHUNK_BYTES) {
      lines.add(chunk, (int) Math.max(0, documentStart - chunkStart), chunkLength);
      writeChunk();
    }
    if (chunkLength == 0) {
      chunks.set(ChunkColumn.FIRST_POSITION, firstPosition);
      chunks.set(ChunkColumn.FIRST_LINE, lines.line());
    }
    System.arraycopy(utf8, from, chunk, chunkLength, to - from);
    chunkLength += to - from;
  }

  /** Returns the file's checksum. */
  public long finish() throws IOException {
    if (chunkLength > 0) {
      writeChunk();
    }
    return RowWriter.finish(out, chunks);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out, compressor);
  }

  private void writeChunk() throws IOException {
    offHeap.put(0, chunk, 0, chunkLength);
    int length =
        compressor.compressDirectByteBuffer(
            offHeap, CHUNK_BYTES, MAX_FRAME_BYTES, offHeap, 0, chunkLength);
    offHeap.get(CHUNK_BYTES, compressed, 0, length);
    chunks.set(ChunkColumn.START, chunkStart);
    chunks.set(ChunkColumn.LENGTH, chunkLength);
    chunks.set(ChunkColumn.OFFSET, out.getFilePointer());
    chunks.set(ChunkColumn.COMPRESSED_LENGTH, length);
    out.writeBytes(compressed, length);
    chunks.endRow();
    chunkStart += chunkLength;
    chunkLength = 0;
  }
}
