package io.termdex.segment.fields;

import io.termdex.query.bind.Extent;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.packed.DirectWriter;
import org.jspecify.annotations.Nullable;

/**
 * The summary of a block of format 2, which holds every value as text. So its values are read when
 * the block is opened, as those of a column that was added with no option.
 *
 * <pre>
 * File    = Header, Block*, Summaries, (Names, without the offset of others), (offset of Names: Long), Footer
 * Block   = Spellings, (Ordinals, unless implied), (Owners, unless implied); both by DirectWriter
 * Summary = Extent, (Keys of numbers), (Keys of times, in milliseconds), and five VLongs: the offset
 *           and the two lengths of Spellings, and the offsets of Ordinals and Owners, or 0
 * Keys    = (count: VInt), and unless that is 0 the least and the greatest, as the bits of doubles
 * </pre>
 */
final class Format2Summary extends BlockSummary {
  private final long offset;
  private final int frameBytes;
  private final int spelledBytes;
  private final long ordinals;
  private final long owners;

  /**
   * Known at once if all entries are numbers, or all are times. What was text may now be either.
   */
  private final @Nullable Tally stored;

  Format2Summary(FieldsFile file, DataInput in) throws IOException {
    super(file, Extent.read(in));
    Tally numbers = readKeys(in, Kind.NUMBER);
    Tally times = readKeys(in, Kind.TIME);
    stored = numbers != null ? numbers : times;
    offset = in.readVLong();
    frameBytes = in.readVInt();
    spelledBytes = in.readVInt();
    ordinals = in.readVLong();
    owners = in.readVLong();
  }

  @Override
  public boolean hasPositions() {
    return false;
  }

  @Override
  public Tally tally() throws IOException {
    if (stored != null) {
      return stored;
    }
    Tally tally = file.format2Tallies().get(key());
    if (tally == null) {
      tally = Tally.of(read(spellings()), IntStream.range(0, entries()).toArray(), entries());
      file.format2Tallies().put(key(), tally);
    }
    return tally;
  }

  @Override
  ColumnBlock open(SplitTexts texts) throws IOException {
    Map<Part, Integers> parts = new EnumMap<>(Part.class);
    parts.put(Part.OWNERS, packed(owners, end() - start()));
    if (ordinals != 0 || entries() == 1) {
      parts.put(Part.ORDINALS, packed(ordinals, entries()));
    }
    parts.put(Part.TEXT_STARTS, packed(0, 0));
    parts.put(Part.TEXT_LENGTHS, packed(0, 0));
    parts.put(Part.FIRST_POSITIONS, new Integers(file.content(), 0, values(), Packing.ofEqual(-1)));
    parts.put(Part.POSITION_COUNTS, packed(0, 0));
    Spellings spellings = spellings();
    return new ColumnBlock(this, parts, () -> readings(read(spellings)), spellings, texts);
  }

  @Override
  long contentBytes() {
    return frameBytes + 2L * spelledBytes + (long) Entries.BYTES_PER_ENTRY * entries();
  }

  /** Returns null unless every entry is of this kind. */
  private @Nullable Tally readKeys(DataInput in, Kind kind) throws IOException {
    int count = in.readVInt();
    if (count == 0) {
      return null;
    }
    double least = Double.longBitsToDouble(in.readLong());
    double greatest = Double.longBitsToDouble(in.readLong());
    return count == entries() ? Tally.ofFormat2(kind, count, least, greatest) : null;
  }

  private Object key() {
    return List.of(file.docBase(), offset);
  }

  private Spellings spellings() {
    return new Spellings(file.content(), offset, frameBytes, spelledBytes, entries(), null);
  }

  /** DirectWriter lays bits out as {@link Packing} does. A part that was left out is all zeros. */
  private Integers packed(long at, int bound) {
    var packing = new Packing(0, 1, at == 0 ? 0 : DirectWriter.bitsRequired(bound));
    return new Integers(file.content(), at, values(), packing);
  }

  private Entries read(Spellings spellings) throws IOException {
    List<BytesRef> texts = new ArrayList<>(entries());
    for (int entry = 0; entry < entries(); entry++) {
      texts.add(spellings.of(entry));
    }
    ValueReader reader = stored != null ? ValueReader.PLAIN : ValueReader.ofColumn(texts);
    var read = new Entries();
    var reading = new Reading();
    for (BytesRef text : texts) {
      reader.read(text, reading);
      read.add(text, reading);
    }
    return read;
  }

  private static Map<Part, Integers> readings(Entries entries) throws IOException {
    return Map.of(
        Part.FORMS, each(entries, entry -> entries.form(entry).code()),
        Part.MAJORS, each(entries, entries::major),
        Part.MINORS, each(entries, entries::minor));
  }

  private static Integers each(Entries entries, IntToLongFunction integer) throws IOException {
    return Integers.of(IntStream.range(0, entries.count()).mapToLong(integer).toArray());
  }
}
