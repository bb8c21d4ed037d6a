package io.termdex.segment.fields;

import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/** What is known of one field in one block without reading it. For one thread. */
public abstract class BlockSummary {
  /**
   * Which documents a block covers, and how many values and entries it has.
   *
   * @param start the block's first document within its split
   * @param end the document after its last
   */
  record Extent(int start, int end, int documents, int values, int entries, boolean isText) {
    static Extent read(DataInput in) throws IOException {
      return new Extent(
          in.readVInt(),
          in.readVInt(),
          in.readVInt(),
          in.readVInt(),
          in.readVInt(),
          in.readVInt() == 1);
    }

    void writeTo(DataOutput out) throws IOException {
      for (int number : new int[] {start, end, documents, values, entries, isText ? 1 : 0}) {
        out.writeVInt(number);
      }
    }
  }

  final FieldsFile file;
  private final Extent extent;
  private final int start;
  private final int end;

  BlockSummary(FieldsFile file, Extent extent) {
    this.file = file;
    this.extent = extent;
    start = file.docBase() + extent.start;
    end = file.docBase() + extent.end;
  }

  /** The block's first docID. */
  public final int start() {
    return start;
  }

  /** The docID after its last. */
  public final int end() {
    return end;
  }

  /** How many of its documents have a value. */
  public final int documents() {
    return extent.documents;
  }

  public final int values() {
    return extent.values;
  }

  /** How many entries it has. Two of them may be equal. */
  public final int entries() {
    return extent.entries;
  }

  /**
   * Whether each value is one of the values that make up its record's text, and so was indexed by
   * itself. That is not so for a file's name, or for a part of a log line.
   */
  public final boolean isText() {
    return extent.isText;
  }

  /** Whether every document has exactly one value. */
  public final boolean isDense() {
    return extent.values == extent.documents && extent.documents == end - start;
  }

  /** Whether it stores where values lie among their documents' tokens. */
  public abstract boolean hasPositions();

  public abstract Tally tally() throws IOException;

  /** Where the block's bytes are. Empty in format 2. */
  public Optional<StoredRange> storedRange() {
    return Optional.empty();
  }

  abstract ColumnBlock open(SplitTexts texts) throws IOException;

  /** The size of its stored bytes and of its decompressed spellings. */
  abstract long contentBytes();

  /**
   * The heap that it takes when open: its {@link #contentBytes}, and the arrays that a scan
   * unpacks.
   */
  final long heapBytesWhenOpen() {
    return contentBytes() + 4L * Integer.BYTES * entries() + 2L * Integer.BYTES * values();
  }
}
