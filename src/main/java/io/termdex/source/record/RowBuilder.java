package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.Bytes;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.document.TableLayout;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Utf8Validator;
import io.termdex.value.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes records of the rows of Avro, SequenceFile, Parquet and ORC, so that all four have one rule
 * for ids, sizes and text. A row that is too large or does not decode is skipped alone.
 */
@SuppressWarnings("ByteBufferBackingArray") // startOf adds the offset.
public final class RowBuilder implements Values {
  private static final int ROWS_PER_REPORT = 256;

  /** The memory that a value takes besides its name and its bytes. */
  static final int VALUE_OVERHEAD_BYTES = 16;

  /** Each value counts this much towards the limit on expansion, so that empty values count too. */
  private static final int VALUE_EXPANSION_BYTES = 2;

  private final Origin origin;
  private final ReadOptions options;
  private final DocumentSink sink;
  private final ReadLimits limits;
  private final RecordBuilder record;
  private final @Nullable Charset statedCharset;
  private final int maxBytes;
  private final Utf8Validator validator = new Utf8Validator();
  private Projection projection = Projection.AS_STORED;
  private long allowance = Long.MAX_VALUE;
  private long unreportedBytes;
  private long expected;
  private @Nullable RecordMemory memory;
  private long count;
  private long rowBytes;
  private @Nullable UnreadableException fault;

  public RowBuilder(Origin origin, ReadOptions options, DocumentSink sink, ReadLimits limits) {
    this.origin = origin.ofRows();
    // As in files under a path, a column named id is seldom unique beyond its file.
    this.options = options.withoutIdsUnasked();
    this.sink = sink;
    this.limits = limits;
    record = new RecordBuilder(this.origin, this.options, sink);
    statedCharset = options.statedCharset();
    maxBytes = limits.recordBytes();
  }

  /**
   * Limits expansion and reports progress by rows, for a file that is not read as a stream. The
   * sink hears of {@code unreportedBytes} bit by bit.
   */
  public void meter(long fileBytes, long unreportedBytes) {
    allowance = limits.expandedBytes(fileBytes);
    this.unreportedBytes = unreportedBytes;
  }

  /**
   * Draws each row's memory from the budget. Parquet and ORC do not call this, as they draw for a
   * whole group of rows.
   */
  public void drawFrom(RecordMemory memory) {
    this.memory = memory;
  }

  /**
   * Gives the rows the columns of a Delta or Iceberg table. {@code layout} is null for a file that
   * belongs to none.
   */
  public void follow(@Nullable TableLayout layout) {
    projection = layout == null ? Projection.AS_STORED : Projection.ofRow(layout, this);
  }

  public Projection projection() {
    return projection;
  }

  /** Notes a column that the table has and the file lacks, so that naming it is no fault. */
  void excuse(String column) {
    options.namedFields().stream()
        .filter(name -> name.equalsIgnoreCase(column) || isUnder(List.of(column), name))
        .forEach(record::excuse);
  }

  /** How many rows were read, skipped ones included. */
  public long count() {
    return count;
  }

  /** Whether the request gives a zone to timestamps that have none. Otherwise they are in UTC. */
  public boolean hasZone() {
    return options.conventions().zone() != null;
  }

  /** Takes what a table's footer says. An empty table may have any columns. */
  public void expect(List<String> columns, long rowCount) throws UnreadableException {
    expected = rowCount;
    if (rowCount > 0) {
      requireColumns(columns);
    }
  }

  /** Refuses a file that lacks a named column. What is nested in one is checked row by row. */
  public void requireColumns(List<String> stored) throws UnreadableException {
    List<String> columns = projection.names(stored);
    Stream<String> nested = options.namedFields().stream().filter(name -> isUnder(columns, name));
    record.requireColumns(Stream.concat(columns.stream(), nested).toList());
  }

  public void begin() {
    record.begin();
    rowBytes = 0;
    fault = null;
    if (memory != null) {
      memory.endRecord();
    }
  }

  /** Says whether a value of this size is worth reading. If not, the row will be skipped. */
  public boolean hasRoomFor(long bytes) {
    if (bytes > maxBytes - rowBytes) {
      fault = ReadLimits.recordTooLong(maxBytes);
      return false;
    }
    if (memory != null) {
      memory.growTo(rowBytes + bytes);
    }
    return true;
  }

  /** Skips the row that is being read. The first reason that is given is the one listed. */
  public void skip(UnreadableException reason) {
    if (fault == null) {
      fault = reason;
    }
  }

  boolean isSkipped() {
    return fault != null;
  }

  /**
   * Counts bytes that {@link HeldValues} keeps towards this row's size. Returns false if they do
   * not fit.
   */
  boolean hold(long bytes) {
    boolean fits = fault == null && hasRoomFor(bytes);
    rowBytes += fits ? bytes : 0;
    return fits;
  }

  void release(long heldBytes) {
    rowBytes -= heldBytes;
  }

  @Override
  public void key(String key) {
    if (fault == null) {
      record.key(key);
    }
  }

  @Override
  public void key(Scalar type, ByteBuffer key) {
    ByteBuffer text = asText(type, key);
    ByteBuffer utf8 = text == null ? Base64.getEncoder().encode(key.duplicate()) : text;
    if (take(utf8.remaining())) {
      record.key(new String(utf8.array(), startOf(utf8), utf8.remaining(), UTF_8));
    }
  }

  @Override
  public void add(Scalar type, ByteBuffer value) {
    ByteBuffer text = asText(type, value);
    if (text == null) {
      if (take(Math.min(value.remaining(), Shape.LONGEST_BINARY))) {
        record.addBinary(value.array(), startOf(value), startOf(value) + value.remaining());
      }
    } else if (take(text.remaining())) {
      record.add(type, text.array(), startOf(text), startOf(text) + text.remaining());
    }
  }

  @Override
  public void addNull() {
    if (take(0)) {
      record.addNull();
    }
  }

  @Override
  public void startObject() {
    if (take(0)) {
      record.startObject();
    }
  }

  @Override
  public void endObject() {
    if (fault == null) {
      record.endObject();
    }
  }

  @Override
  public void startList() {
    if (take(0)) {
      record.startList();
    }
  }

  @Override
  public void endList() {
    if (fault == null) {
      record.endList();
    }
  }

  public void end() throws IOException {
    if (--allowance < 0) {
      throw limits.expansionExceeded();
    }
    count++;
    if (fault == null) {
      record.end(count);
    } else {
      sink.skip(fault.toSkip(origin, count));
    }
    if (expected > 0 && (count % ROWS_PER_REPORT == 0 || count == expected)) {
      reportProgress();
    }
  }

  private void reportProgress() {
    long rowsLeft = Math.max(expected - count, 0);
    long share = unreportedBytes * ROWS_PER_REPORT / (rowsLeft + ROWS_PER_REPORT);
    int bytes = (int) Math.min(share, Integer.MAX_VALUE);
    unreportedBytes -= bytes;
    sink.advance(bytes);
  }

  /**
   * Returns the bytes as UTF-8 if they are text, or else null. A string that is not UTF-8 is read
   * in the request's charset, and without one costs its row.
   */
  private @Nullable ByteBuffer asText(Scalar type, ByteBuffer bytes) {
    int end = startOf(bytes) + bytes.remaining();
    if (type == Scalar.LITERAL
        || type == Scalar.PRINTED
        || Bytes.skipAsciiFrom(' ', bytes.array(), startOf(bytes), end) == end) {
      return bytes;
    }
    boolean isString = type == Scalar.STRING;
    if (!isString && ValueText.hasControls(bytes)) {
      return null;
    }
    if (validator.advance(bytes.duplicate(), true)) {
      return bytes;
    }
    if (isString && statedCharset != null && !statedCharset.equals(UTF_8)) {
      return ValueText.of(statedCharset.decode(bytes.duplicate()));
    }
    if (isString) {
      fault = Encoding.undecodable("A string of the row", UTF_8);
    }
    return null;
  }

  private static int startOf(ByteBuffer bytes) {
    return bytes.arrayOffset() + bytes.position();
  }

  private boolean take(int bytes) {
    allowance -= (long) bytes + VALUE_EXPANSION_BYTES;
    long size = (long) bytes + record.name().length() + VALUE_OVERHEAD_BYTES;
    boolean fits = fault == null && hasRoomFor(size);
    rowBytes += size;
    return fits;
  }

  private static boolean isUnder(List<String> columns, String name) {
    return columns.stream()
        .anyMatch(column -> name.regionMatches(true, 0, column + ".", 0, column.length() + 1));
  }
}
