package io.termdex.index.manifest;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.termdex.source.fs.TableVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.roaringbitmap.RoaringBitmap;

/** Some rows of a data file. As JSON it is their positions in Roaring's portable format. */
public final class RowSet {
  private final RoaringBitmap positions;

  private RowSet(RoaringBitmap positions) {
    this.positions = positions;
  }

  public static RowSet of(TableVersion.DeletedRows rows) throws IOException {
    var positions = new RoaringBitmap();
    rows.each(position -> positions.add(Math.toIntExact(position)));
    positions.runOptimize();
    return new RowSet(positions);
  }

  @JsonCreator
  static RowSet fromBytes(byte[] bytes) throws IOException {
    var positions = new RoaringBitmap();
    positions.deserialize(ByteBuffer.wrap(bytes));
    return new RowSet(positions);
  }

  @JsonValue
  byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(positions.serializedSizeInBytes());
    positions.serialize(bytes);
    return bytes.array();
  }

  public boolean isEmpty() {
    return positions.isEmpty();
  }

  /** Takes a row's number as in its id, which counts from 1. */
  public boolean hasRow(long number) {
    return number <= Integer.MAX_VALUE && positions.contains((int) (number - 1));
  }

  public RowSet without(RowSet other) {
    return new RowSet(RoaringBitmap.andNot(positions, other.positions));
  }
}
