package io.termdex.segment.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.ValueBreaks;
import io.termdex.segment.rows.RowReader;
import io.termdex.segment.rows.SplitFiles.ChunkColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** One document's text, as chunks that can each be analyzed alone. For one thread. */
public final class StoredText {
  /**
   * A piece of the text, cut between tokens.
   *
   * @param firstPosition what to add to the positions that analyzing it alone gives
   * @param firstLine the line of the document, from 1, that it starts on
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Chunk(byte[] utf8, int firstPosition, long firstLine) {}

  private static final int UNKNOWN = Integer.MIN_VALUE;

  private final ChunkReader reader;
  private final RowReader<ChunkColumn> rows;
  private final long start;
  private final long end;

  /** The rows of its chunks, once {@link #findRows} has looked for them. */
  private int firstRow = UNKNOWN;

  private int endRow;

  public StoredText(ChunkReader reader, long start, long end) {
    this.reader = reader;
    this.rows = reader.rows();
    this.start = start;
    this.end = end;
  }

  /** In bytes. */
  public long length() {
    return end - start;
  }

  /** The offset in the text at which a chunk starts. */
  public long chunkStart(int index) throws IOException {
    findRows();
    return index == 0 ? 0 : rows.get(firstRow + index, ChunkColumn.START) - start;
  }

  /**
   * The bytes between two offsets within the text, with a line ending for each break between
   * values.
   */
  public byte[] bytes(long from, long to) throws IOException {
    byte[] bytes = reader.bytes(start + from, Math.toIntExact(to - from));
    ValueBreaks.toLineEnds(bytes, 0, bytes.length);
    return bytes;
  }

  /** Copies bytes from an offset on as they are stored, with the breaks between values. */
  public void copy(long from, byte[] bytes, int to, int length) throws IOException {
    reader.copy(start + from, bytes, to, length);
  }

  /** The whole characters between two offsets, which may lie outside the text. */
  public String read(long from, long to) throws IOException {
    long first = Math.max(0, from);
    byte[] bytes = bytes(first, Math.min(length(), to + 1));
    int begin = 0;
    int stop = (int) (Math.min(length(), to) - first);
    while (begin < stop && isInsideACharacter(bytes[begin])) {
      begin++;
    }
    while (stop > begin && stop < bytes.length && isInsideACharacter(bytes[stop])) {
      stop--;
    }
    return new String(bytes, begin, stop - begin, UTF_8);
  }

  private static boolean isInsideACharacter(byte value) {
    return (value & 0xC0) == 0x80;
  }

  public int chunkCount() throws IOException {
    findRows();
    return endRow - firstRow;
  }

  /** The index of the chunk that holds the token at a position. */
  public int chunkIndexOf(int position) throws IOException {
    findRows();
    return rows.floor(ChunkColumn.FIRST_POSITION, position, firstRow + 1, endRow) - firstRow;
  }

  /** The index of the last chunk that starts on an earlier line than this one, or else 0. */
  public int chunkIndexBefore(long line) throws IOException {
    findRows();
    return rows.floor(ChunkColumn.FIRST_LINE, line - 1, firstRow + 1, endRow) - firstRow;
  }

  public Chunk chunk(int index) throws IOException {
    findRows();
    int row = firstRow + index;
    byte[] shared = reader.decompress(row);
    long sharedStart = rows.get(row, ChunkColumn.START);
    byte[] own =
        Arrays.copyOfRange(
            shared,
            (int) Math.max(0, start - sharedStart),
            (int) Math.min(shared.length, end - sharedStart));
    return index == 0
        ? new Chunk(own, 0, 1)
        : new Chunk(
            own,
            (int) rows.get(row, ChunkColumn.FIRST_POSITION),
            rows.get(row, ChunkColumn.FIRST_LINE));
  }

  /** Streams the whole text, as UTF-8. */
  public void writeTo(OutputStream out) throws IOException {
    for (int index = 0; index < chunkCount(); index++) {
      byte[] text = chunk(index).utf8();
      ValueBreaks.toLineEnds(text, 0, text.length);
      out.write(text);
    }
  }

  /**
   * Finds the text's chunks on first use. Reading plain bytes does not need them, and two binary
   * searches for each line would slow a stream of lines.
   */
  private void findRows() throws IOException {
    if (firstRow == UNKNOWN) {
      int first = rows.floor(ChunkColumn.START, start, 0, rows.rowCount());
      endRow =
          start == end ? first : rows.floor(ChunkColumn.START, end - 1, first, rows.rowCount()) + 1;
      firstRow = first;
    }
  }
}
