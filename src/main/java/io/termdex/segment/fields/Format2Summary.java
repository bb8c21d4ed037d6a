package io.termdex.segment.fields;

import static java.util.Objects.requireNonNullElseGet;

import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.packed.DirectWriter;
import org.jspecify.annotations.Nullable;

/**
 * The summary of a block of format 2, which holds every value as text. So types are worked out when
 * the block is read, for each input file separately and with default options.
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
   * The tally, if format 2 found all entries to be numbers, or all to be times. Otherwise it is
   * null, since what format 2 took for text may now be read as either.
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
    Map<BlockPart, Integers> parts = new EnumMap<>(BlockPart.class);
    parts.put(BlockPart.OWNERS, packed(owners, end() - start()));
    if (hasOrdinals()) {
      parts.put(BlockPart.ORDINALS, packed(ordinals, entries()));
    }
    parts.put(BlockPart.TEXT_STARTS, packed(0, 0));
    parts.put(BlockPart.TEXT_LENGTHS, packed(0, 0));
    parts.put(
        BlockPart.FIRST_POSITIONS, new Integers(file.content(), 0, values(), Packing.ofEqual(-1)));
    parts.put(BlockPart.POSITION_COUNTS, packed(0, 0));
    Spellings spellings = spellings();
    var readings =
        new Format2Readings(spellings, entries(), stored != null ? null : () -> read(spellings));
    return new ColumnBlock(this, parts, readings, spellings, texts);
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
    // Among numbers below 1,000, what format 2 took for 1.25 may be 1.250 with a group mark.
    boolean isSure = kind == Kind.TIME || least <= -1000 || greatest >= 1000;
    return count == entries() && isSure ? Tally.ofFormat2(kind, count, least, greatest) : null;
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
    var readings = new Reading[entries()];
    Integers ownerOfValue = packed(owners, end() - start());
    Integers entryOfValue = packed(ordinals, entries());
    int value = 0;
    for (int fileEnd : file.fileEnds().within(start(), end())) {
      Set<Integer> ofFile = new LinkedHashSet<>();
      for (;
          value < values() && start() + (isDense() ? value : ownerOfValue.get(value)) < fileEnd;
          value++) {
        ofFile.add(hasOrdinals() ? (int) entryOfValue.get(value) : value);
      }
      ValueReader reader = ValueReader.ofColumn(ofFile.stream().map(texts::get).toList());
      for (int entry : ofFile) {
        var reading = new Reading();
        reader.read(texts.get(entry), reading);
        readings[entry] = readings[entry] == null ? reading : agreed(readings[entry], reading);
      }
    }
    var read = new Entries();
    for (int entry = 0; entry < entries(); entry++) {
      // A document that was dropped halfway may have left an entry that no value has.
      read.add(texts.get(entry), requireNonNullElseGet(readings[entry], Reading::new));
    }
    return read;
  }

  private boolean hasOrdinals() {
    return ordinals != 0 || entries() == 1;
  }

  /**
   * Joins two files' readings of one entry. If they differ, as they may for 01/02/2026, the entry
   * becomes undecided.
   */
  private static Reading agreed(Reading one, Reading other) {
    if (one.form() != other.form()
        || one.major() != other.major()
        || one.minor() != other.minor()) {
      boolean isTime = one.form().type() == Kind.TIME || other.form().type() == Kind.TIME;
      one.set(isTime ? Form.UNDECIDED_TIME : Form.UNDECIDED_NUMBER);
    }
    return one;
  }
}
