package io.termdex.segment.fields;

import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * What is known of one field in one block without reading it.
 *
 * @param start the block's first docID, and {@code end} the one after its last
 * @param documents how many of them have a value
 * @param distinct how many entries its dictionary has
 * @param isText whether all its values are also part of their documents' text
 */
public record BlockSummary(
    int start,
    int end,
    int documents,
    int values,
    int distinct,
    boolean isText,
    Keys numbers,
    Keys times,
    Place place) {
  /**
   * The least and the greatest {@link FieldValue#key} among the dictionary's entries of one kind.
   */
  public record Keys(int count, double least, double greatest) {
    static final Keys NONE = new Keys(0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    Keys with(double key) {
      return new Keys(count + 1, Math.min(least, key), Math.max(greatest, key));
    }

    private void writeTo(DataOutput out) throws IOException {
      out.writeVInt(count);
      if (count > 0) {
        out.writeLong(Double.doubleToLongBits(least));
        out.writeLong(Double.doubleToLongBits(greatest));
      }
    }

    private static Keys read(DataInput in) throws IOException {
      int count = in.readVInt();
      return count == 0
          ? NONE
          : new Keys(
              count,
              Double.longBitsToDouble(in.readLong()),
              Double.longBitsToDouble(in.readLong()));
    }
  }

  /** Where the block's parts are in the file. The offset of a part that was left out is 0. */
  record Place(long dictionary, int frameBytes, int dictionaryBytes, long ordinals, long owners) {}

  /** Whether every document has exactly one value. */
  public boolean isDense() {
    return values == documents && documents == end - start;
  }

  public Keys keys(FieldValue.Kind kind) {
    return switch (kind) {
      case NUMBER -> numbers;
      case TIME -> times;
      case TEXT -> new Keys(distinct - numbers.count - times.count, 0, 0);
    };
  }

  /** The dictionary, its compressed form, and a few numbers for each entry. */
  long heapBytesWhenOpen() {
    return (long) place.dictionaryBytes + place.frameBytes + 4L * Integer.BYTES * distinct;
  }

  void writeTo(DataOutput out) throws IOException {
    for (int number : new int[] {start, end, documents, values, distinct, isText ? 1 : 0}) {
      out.writeVInt(number);
    }
    numbers.writeTo(out);
    times.writeTo(out);
    for (long number :
        new long[] {
          place.dictionary, place.frameBytes, place.dictionaryBytes, place.ordinals, place.owners
        }) {
      out.writeVLong(number);
    }
  }

  /** Reads one that was written for a split whose first docID is {@code docBase}. */
  static BlockSummary read(DataInput in, int docBase) throws IOException {
    return new BlockSummary(
        docBase + in.readVInt(),
        docBase + in.readVInt(),
        in.readVInt(),
        in.readVInt(),
        in.readVInt(),
        in.readVInt() == 1,
        Keys.read(in),
        Keys.read(in),
        new Place(in.readVLong(), in.readVInt(), in.readVInt(), in.readVLong(), in.readVLong()));
  }
}
