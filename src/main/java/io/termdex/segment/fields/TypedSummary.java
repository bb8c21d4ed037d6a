package io.termdex.segment.fields;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;

/**
 * The summary of a block of format 3.
 *
 * <pre>
 * Summary = Extent, Tally, (has positions: Byte), (offset of the block: VLong),
 *           (its length: VInt), (length of its spellings when they are decompressed: VInt)
 * </pre>
 */
final class TypedSummary extends BlockSummary {
  private final Tally tally;
  private final boolean hasPositions;
  private final long offset;
  private final int length;
  private final int spelledBytes;

  TypedSummary(FieldsFile file, DataInput in) throws IOException {
    super(file, Extent.read(in));
    tally = Tally.read(in);
    hasPositions = in.readByte() == 1;
    offset = in.readVLong();
    length = in.readVInt();
    spelledBytes = in.readVInt();
  }

  /** Writes what follows the extent. */
  static void write(
      DataOutput out, Tally tally, boolean hasPositions, long offset, int length, int spelledBytes)
      throws IOException {
    tally.writeTo(out);
    out.writeByte((byte) (hasPositions ? 1 : 0));
    out.writeVLong(offset);
    out.writeVInt(length);
    out.writeVInt(spelledBytes);
  }

  @Override
  public boolean hasPositions() {
    return hasPositions;
  }

  @Override
  public Tally tally() {
    return tally;
  }

  @Override
  public Optional<StoredRange> storedRange() {
    return Optional.of(new StoredRange(file.content(), offset, offset + length));
  }

  @Override
  ColumnBlock open(SplitTexts texts) throws IOException {
    IndexInput in = file.content();
    in.seek(offset);
    Map<BlockPart, Packing> packings = new EnumMap<>(BlockPart.class);
    for (BlockPart part : BlockPart.ALL) {
      packings.put(part, Packing.read(in));
    }
    TimePattern times = TimePattern.read(in);
    int frameBytes = in.readVInt();
    long at = in.getFilePointer();
    Map<BlockPart, Integers> parts = new EnumMap<>(BlockPart.class);
    for (BlockPart part : BlockPart.ALL) {
      int count = part.isPerValue() ? values() : entries();
      Packing packing = requireNonNull(packings.get(part));
      parts.put(part, new Integers(in, at, count, packing));
      at += packing.byteCount(count);
    }
    if (entries() == values()) {
      parts.remove(BlockPart.ORDINALS);
    }
    var spellings = new Spellings(in, at, frameBytes, spelledBytes, entries(), times);
    var readings =
        new Readings.Packed(
            requireNonNull(parts.get(BlockPart.FORMS)),
            requireNonNull(parts.get(BlockPart.MAJORS)),
            requireNonNull(parts.get(BlockPart.MINORS)));
    return new ColumnBlock(this, parts, readings, spellings, texts);
  }

  @Override
  long contentBytes() {
    return (long) length + spelledBytes;
  }
}
