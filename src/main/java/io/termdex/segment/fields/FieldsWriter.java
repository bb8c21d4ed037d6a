package io.termdex.segment.fields;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdCompressCtx;
import io.termdex.segment.rows.SplitFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one split's documents, in order and in one pass. */
public final class FieldsWriter implements Closeable {
  /** How many fields a split of the input keeps. */
  public static final int MAX_FIELDS = 1000;

  /**
   * A compaction joins many splits, which may each have other fields. This only bounds its heap.
   */
  public static final int MAX_MERGED_FIELDS = 50_000;

  /** An index that stores no text keeps no longer value, since that would be the text again. */
  public static final int LONGEST_WITHOUT_TEXT = 256;

  /**
   * The column that names the fields whose values a document has but the split does not keep. A
   * request that needs one of them is refused, and never answered short.
   */
  public static final String NOT_STORED = "\0";

  /** What {@link #NOT_STORED} holds for a document that was indexed before there were fields. */
  public static final BytesRef ALL_FIELDS = new BytesRef(NOT_STORED);

  private static final int BLOCK_DOCUMENTS = 8192;
  private static final int BLOCK_BYTES = 2 << 20;
  private static final int COMPRESSION_LEVEL = 1;

  /**
   * A value that many documents have, such as their file's name. It remembers its place in the
   * current block of one writer, so that it is not looked up for each of a million lines.
   */
  public static final class SharedValue {
    private final String name;
    private final BytesRef value;
    private @Nullable ColumnWriter column;
    private int blockStart;
    private int ordinal;

    public SharedValue(String name, String value) {
      this.name = name;
      this.value = new BytesRef(value);
    }
  }

  private final IndexOutput out;
  private final boolean storeText;
  private final int maxFields;
  private final ZstdCompressCtx compressor = new ZstdCompressCtx().setLevel(COMPRESSION_LEVEL);
  private final Map<String, ColumnWriter> columns = new LinkedHashMap<>();
  private final ColumnWriter notStored = new ColumnWriter();
  private int blockStart;
  private int blockDocuments;
  private long blockBytes;

  /** Each column with a value in the block takes a page of 32 KiB, however short the value. */
  private int busyColumns;

  private boolean hasValues;

  public FieldsWriter(Directory segment, int split, boolean storeText, int maxFields)
      throws IOException {
    this.storeText = storeText;
    this.maxFields = maxFields;
    columns.put(NOT_STORED, notStored);
    out = segment.createOutput(SplitFiles.Kind.FIELDS.fileName(split), IOContext.DEFAULT);
    SplitFiles.Kind.FIELDS.writeHeader(out);
  }

  /**
   * Adds a value to the current document.
   *
   * @param isText whether the value is also part of the document's text
   */
  public void add(String name, BytesRef value, boolean isText) {
    ColumnWriter column = columns.get(name);
    if (column == null && columns.size() <= maxFields) {
      column = new ColumnWriter();
      columns.put(name, column);
    }
    boolean isKept = column != null && keeps(name, value);
    busyColumns += isKept && requireNonNull(column).isIdle() ? 1 : 0;
    blockBytes +=
        isKept
            ? requireNonNull(column).add(blockDocuments, value, isText)
            : notStored.add(blockDocuments, new BytesRef(name), false);
    hasValues = true;
  }

  /** Adds a value to the current document, unless that has one of this field already. */
  public void addIfAbsent(SharedValue shared) {
    ColumnWriter column = shared.column;
    if (column == null || shared.blockStart != blockStart) {
      addFirstInBlock(shared);
    } else if (!column.has(blockDocuments)) {
      blockBytes += column.addAgain(blockDocuments, shared.ordinal, false);
      hasValues = true;
    }
  }

  private void addFirstInBlock(SharedValue shared) {
    ColumnWriter column = columns.get(shared.name);
    if (column != null && column.has(blockDocuments)) {
      return;
    }
    add(shared.name, shared.value, false);
    column = columns.get(shared.name);
    if (column != null && keeps(shared.name, shared.value)) {
      shared.column = column;
      shared.blockStart = blockStart;
      shared.ordinal = column.lastOrdinal();
    }
  }

  private boolean keeps(String name, BytesRef value) {
    return storeText || value.length <= LONGEST_WITHOUT_TEXT || name.equals(NOT_STORED);
  }

  /** Forgets the values of a document that will not be added after all. */
  public void dropDocument() {
    if (hasValues) {
      columns.values().forEach(column -> column.drop(blockDocuments));
      hasValues = false;
    }
  }

  public void endDocument() throws IOException {
    hasValues = false;
    if (++blockDocuments == BLOCK_DOCUMENTS
        || blockBytes >= BLOCK_BYTES
        || busyColumns > MAX_FIELDS) {
      writeBlock();
    }
  }

  public void finish() throws IOException {
    dropDocument();
    writeBlock();
    columns.values().removeIf(column -> column.blockCount == 0);
    long offset = out.getFilePointer();
    for (ColumnWriter column : columns.values()) {
      column.summaries.copyTo(out);
    }
    long names = out.getFilePointer();
    out.writeVInt(columns.size());
    for (Map.Entry<String, ColumnWriter> column : columns.entrySet()) {
      out.writeString(column.getKey());
      out.writeVLong(offset);
      out.writeVInt(column.getValue().blockCount);
      offset += column.getValue().summaries.size();
    }
    out.writeLong(names);
    CodecUtil.writeFooter(out);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out, compressor);
  }

  private void writeBlock() throws IOException {
    for (ColumnWriter column : columns.values()) {
      column.writeBlock(out, compressor, blockStart, blockStart + blockDocuments);
    }
    blockStart += blockDocuments;
    blockDocuments = 0;
    blockBytes = 0;
    busyColumns = 0;
  }
}
