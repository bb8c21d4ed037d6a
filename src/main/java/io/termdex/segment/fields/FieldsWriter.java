package io.termdex.segment.fields;

import io.termdex.analysis.ValuePositions;
import io.termdex.segment.rows.SplitFiles;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one split's documents, in order and in one pass. */
public final class FieldsWriter implements Closeable {
  /** How many fields a split of the input keeps. A compaction keeps all that its splits have. */
  public static final int MAX_FIELDS = 1000;

  /** An index that stores no text keeps no longer value, since that would be the text again. */
  public static final int LONGEST_WITHOUT_TEXT = 256;

  /**
   * The column that names the fields whose values a document has but the split does not keep. A
   * request that needs one of them is refused, since its answer would miss documents.
   */
  public static final String NOT_STORED = "\0";

  /** What {@link #NOT_STORED} holds for a document that was indexed before there were fields. */
  public static final BytesRef ALL_FIELDS = new BytesRef(NOT_STORED);

  /**
   * The hidden column that marks a log's events of several lines. Any other document with a line
   * number counts as one line of its file, whatever line endings its text has.
   */
  public static final String SEVERAL_LINES = NOT_STORED + "lines";

  private static final BytesRef MARK = new BytesRef("+");

  private static final int BLOCK_DOCUMENTS = 8192;
  private static final int BLOCK_BYTES = 3 << 20;

  /** About how much heap a new column takes, with its first summary. */
  private static final int BYTES_PER_COLUMN = 1536;

  /** Past either of these, the summaries and the names are written out. */
  private static final int MOST_SUMMARY_BYTES = 1 << 20;

  private static final int MOST_NAMES = 2 * MAX_FIELDS;

  /**
   * A value that many documents have, such as their file's name. It remembers its entry in the
   * current block of one writer, so that it is not looked up for each of a million lines.
   */
  public static final class SharedValue {
    private final String name;
    private final BytesRef value;
    private @Nullable ColumnWriter column;
    private long era;
    private int entry;

    public SharedValue(String name, String value) {
      this.name = name;
      this.value = new BytesRef(value);
    }
  }

  private final IndexOutput out;
  private final boolean storeText;
  private final BlockEncoder encoder;
  private final Map<String, ColumnWriter> columns = new LinkedHashMap<>();
  private final Reading reading = new Reading();
  private int fieldCount;
  private long lastNames;

  private int blockStart;
  private int blockDocuments;
  private long blockBytes;
  private long[] textStarts = {};

  /**
   * Goes up whenever entries may have been removed, which makes the entry that a {@link
   * SharedValue} remembers invalid.
   */
  private long era;

  private boolean hasValues;

  /** The current document's values that lie in its text: each one's column, number and offset. */
  private ColumnWriter[] placedColumns = {};

  private int[] placedValues = {};
  private int[] placedOffsets = {};
  private int placedCount;

  public FieldsWriter(Directory segment, int split, boolean storeText) throws IOException {
    this.storeText = storeText;
    out = segment.createOutput(SplitFiles.Kind.FIELDS.fileName(split), IOContext.DEFAULT);
    SplitFiles.Kind.FIELDS.writeHeader(out);
    encoder = new BlockEncoder(out, storeText);
  }

  /** Whether a column is Termdex's own. Its values are always kept, and it is not a field. */
  public static boolean isHidden(String name) {
    return name.startsWith(NOT_STORED);
  }

  /**
   * Adds a value to the current document.
   *
   * @param textOffset where it starts in the document's text, or -1 if it is no part of that
   */
  public void add(String name, BytesRef value, int textOffset, ValueReader reader) {
    ColumnWriter column = columns.get(name);
    if (column == null && (fieldCount < MAX_FIELDS || isHidden(name))) {
      column = newColumn(name);
    }
    if (column == null || !keeps(name, value)) {
      add(NOT_STORED, new BytesRef(name), -1, ValueReader.PLAIN);
      return;
    }
    long before = column.heapBytes();
    column.add(blockDocuments, value, reader, reading);
    if (textOffset >= 0) {
      column.placeLast(textOffset);
      notePlaced(column, textOffset);
    }
    blockBytes += column.heapBytes() - before;
    hasValues = true;
  }

  /** Gives the current document a value in {@link #SEVERAL_LINES}. */
  public void markSeveralLines() {
    add(SEVERAL_LINES, MARK, -1, ValueReader.PLAIN);
  }

  /** Adds a value to the current document, unless that has one of this field already. */
  public void addIfAbsent(SharedValue shared) {
    ColumnWriter column = shared.column;
    if (column == null || shared.era != era) {
      addFirstInBlock(shared);
    } else if (!column.has(blockDocuments)) {
      column.addAgain(blockDocuments, shared.entry);
      blockBytes += 2 * Integer.BYTES;
      hasValues = true;
    }
  }

  /** Adds a value that another split kept, and so must be kept here. */
  void addCopy(String name, BytesRef value, Reading readAs, TextPlace place) {
    ColumnWriter column = columns.get(name);
    column = column == null ? newColumn(name) : column;
    long before = column.heapBytes();
    column.addRead(blockDocuments, value, readAs);
    if (place.offset() >= 0 || place.firstPosition() >= 0) {
      column.placeLast(place.offset());
      column.position(column.values - 1, place.firstPosition(), place.positionCount());
    }
    column.wholeValues += place.isWhole() ? 1 : 0;
    blockBytes += column.heapBytes() - before;
  }

  /**
   * Says that the current document is a record, so that those of its values which lie in its text
   * are whole values of it. Call it just before the document ends.
   */
  public void placeValues(ValuePositions positions) {
    for (int placed = 0; placed < placedCount; placed++) {
      ColumnWriter column = placedColumns[placed];
      column.wholeValues++;
      int value = column.places == null ? -1 : positions.valueAt(placedOffsets[placed]);
      if (value >= 0) {
        column.position(placedValues[placed], positions.first(value), positions.count(value));
      }
    }
  }

  /** Forgets the values of a document that will not be added after all. */
  public void dropDocument() {
    if (hasValues) {
      columns.values().forEach(column -> column.drop(blockDocuments));
      hasValues = false;
      placedCount = 0;
      era++;
    }
  }

  /** Ends a document whose text starts at this offset among the split's texts. */
  public void endDocument(long textStart) throws IOException {
    hasValues = false;
    placedCount = 0;
    textStarts = ArrayUtil.grow(textStarts, blockDocuments + 1);
    textStarts[blockDocuments] = textStart;
    if (++blockDocuments == BLOCK_DOCUMENTS || blockBytes >= BLOCK_BYTES) {
      writeBlock();
    }
  }

  public void finish() throws IOException {
    dropDocument();
    writeBlock();
    writeNames();
    out.writeLong(lastNames);
    CodecUtil.writeFooter(out);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out, encoder);
  }

  private ColumnWriter newColumn(String name) {
    var column = new ColumnWriter();
    columns.put(name, column);
    fieldCount += isHidden(name) ? 0 : 1;
    blockBytes += BYTES_PER_COLUMN;
    return column;
  }

  private boolean keeps(String name, BytesRef value) {
    return storeText || value.length <= LONGEST_WITHOUT_TEXT || isHidden(name);
  }

  private void addFirstInBlock(SharedValue shared) {
    ColumnWriter column = columns.get(shared.name);
    if (column != null && column.has(blockDocuments)) {
      return;
    }
    add(shared.name, shared.value, -1, ValueReader.PLAIN);
    column = columns.get(shared.name);
    if (column != null && keeps(shared.name, shared.value)) {
      shared.column = column;
      shared.era = era;
      shared.entry = column.ordinals[column.values - 1];
    }
  }

  private void notePlaced(ColumnWriter column, int textOffset) {
    if (placedCount == placedColumns.length) {
      placedColumns = Arrays.copyOf(placedColumns, 2 * placedCount + 8);
      placedValues = Arrays.copyOf(placedValues, placedColumns.length);
      placedOffsets = Arrays.copyOf(placedOffsets, placedColumns.length);
    }
    placedColumns[placedCount] = column;
    placedValues[placedCount] = column.values - 1;
    placedOffsets[placedCount++] = textOffset;
  }

  private void writeBlock() throws IOException {
    long summaryBytes = 0;
    for (ColumnWriter column : columns.values()) {
      if (column.values > 0) {
        encoder.write(column, blockStart, blockStart + blockDocuments, textStarts);
      }
      column.clear();
      summaryBytes += column.summaries.size();
    }
    blockStart += blockDocuments;
    blockDocuments = 0;
    blockBytes = 0;
    era++;
    if (summaryBytes > MOST_SUMMARY_BYTES || columns.size() > MOST_NAMES) {
      writeNames();
    }
    // Only a compaction has so many names. It keeps every field, so it need not remember them.
    if (columns.size() > MOST_NAMES) {
      columns.clear();
    }
  }

  private void writeNames() throws IOException {
    Map<String, ColumnWriter> written = new LinkedHashMap<>(columns);
    written.values().removeIf(column -> column.blockCount == 0);
    long offset = out.getFilePointer();
    for (ColumnWriter column : written.values()) {
      column.summaries.copyTo(out);
    }
    long names = out.getFilePointer();
    out.writeVLong(lastNames);
    lastNames = names;
    out.writeVInt(written.size());
    for (Map.Entry<String, ColumnWriter> column : written.entrySet()) {
      out.writeString(column.getKey());
      out.writeVLong(offset);
      out.writeVInt(column.getValue().blockCount);
      offset += column.getValue().summaries.size();
    }
    for (ColumnWriter column : columns.values()) {
      column.summaries.reset();
      column.blockCount = 0;
    }
  }
}
