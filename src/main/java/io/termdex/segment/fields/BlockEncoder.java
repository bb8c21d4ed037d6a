package io.termdex.segment.fields;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.termdex.value.Form;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteArrayDataOutput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Writes a column's block, and decides what is worth storing of it. */
final class BlockEncoder implements Closeable {
  private static final int COMPRESSION_LEVEL = 1;

  /** Values that are this long on average are not stored again if the stored text has them. */
  private static final int LONG_VALUE = 40;

  /**
   * A block with up to this many entries of text stores no positions. Analyzing those entries for a
   * question costs less than storing positions would.
   */
  private static final int FEW_ENTRIES = 64;

  /**
   * Up to so many entries are sorted, so that blocks with the same values have the same entries.
   */
  static final int MOST_SORTED = 1024;

  private static final int LENGTH_BYTES = 5;

  private final IndexOutput out;
  private final boolean storeText;
  private final ZstdCompressCtx compressor = new ZstdCompressCtx().setLevel(COMPRESSION_LEVEL);
  private final ByteBuffersDataOutput bits = ByteBuffersDataOutput.newResettableInstance();
  private long[] integers = {};
  private byte[] spellings = {};

  BlockEncoder(IndexOutput out, boolean storeText) {
    this.out = out;
    this.storeText = storeText;
  }

  /**
   * Writes the block of the split's documents from {@code start} to before {@code end}.
   *
   * @param textStarts where the text of each of them starts among the split's texts
   */
  void write(ColumnWriter column, int start, int end, long[] textStarts) throws IOException {
    Entries entries = column.entries;
    int values = column.values;
    int documents = 1;
    for (int value = 1; value < values; value++) {
      documents += column.owners[value] == column.owners[value - 1] ? 0 : 1;
    }
    boolean isDense = values == documents && documents == end - start;
    // If most values are distinct, ordinals would take more room than the repeats do.
    boolean isVaried = 2 * entries.count() > values;
    int[] stored = isVaried ? column.ordinals : inOrder(entries);
    int storedCount = isVaried ? values : entries.count();
    Tally tally = Tally.of(entries, stored, storedCount);
    long averageLength = entries.textBytes() / entries.count();
    ColumnWriter.Places places = column.places;
    int[] offsets =
        places != null && storeText && isVaried && averageLength >= LONG_VALUE
            ? places.offsets
            : null;
    boolean hasPositions =
        places != null
            && tally.count(Form.WORDS) + tally.count(Form.WITH_DIGIT) > (isVaried ? 0 : FEW_ENTRIES)
            // One-word values need none: of many entries, few have the word and must be analyzed.
            && Arrays.stream(places.positionCounts, 0, values).asLongStream().sum() > values;

    long offset = out.getFilePointer();
    integers = ArrayUtil.growNoCopy(integers, values);
    bits.reset();
    writeInts(column.owners, isDense ? 0 : values);
    writeOrdinals(column.ordinals, isVaried ? 0 : values, stored);
    writeReadings(entries, stored, storedCount);
    writeSpans(column, offsets, textStarts);
    writeInts(hasPositions ? requireNonNull(places).firstPositions : null, values, -1);
    writeInts(hasPositions ? requireNonNull(places).positionCounts : null, values, 0);
    TimePattern times = patternOf(entries);
    TimePattern.write(times, out);
    int spelledBytes = spell(entries, stored, storedCount, offsets, times);
    byte[] frame = new byte[spelledBytes == 0 ? 0 : (int) Zstd.compressBound(spelledBytes)];
    int frameBytes =
        spelledBytes == 0
            ? 0
            : compressor.compressByteArray(frame, 0, frame.length, spellings, 0, spelledBytes);
    out.writeVInt(frameBytes);
    bits.copyTo(out);
    out.writeBytes(frame, frameBytes);

    new BlockSummary.Extent(
            start, end, documents, values, storedCount, column.wholeValues == values)
        .writeTo(column.summaries);
    TypedSummary.write(
        column.summaries,
        tally,
        hasPositions,
        offset,
        (int) (out.getFilePointer() - offset),
        spelledBytes);
    column.blockCount++;
  }

  @Override
  public void close() {
    compressor.close();
  }

  private static int[] inOrder(Entries entries) {
    IntStream all = IntStream.range(0, entries.count());
    return entries.count() > MOST_SORTED
        ? all.toArray()
        : all.boxed()
            .sorted(Comparator.comparing(entries::text))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  /** Writes the place that each value's entry has among those that are stored. */
  private void writeOrdinals(int[] entryOfValue, int count, int[] stored) throws IOException {
    int[] places = new int[count == 0 ? 0 : stored.length];
    for (int place = 0; place < places.length; place++) {
      places[stored[place]] = place;
    }
    for (int value = 0; value < count; value++) {
      integers[value] = places[entryOfValue[value]];
    }
    writePart(count);
  }

  private void writeReadings(Entries entries, int[] stored, int count) throws IOException {
    for (int index = 0; index < count; index++) {
      integers[index] = entries.form(stored[index]).code();
    }
    writePart(count);
    for (int index = 0; index < count; index++) {
      integers[index] = entries.major(stored[index]);
    }
    fillUnused(entries, stored, count);
    writePart(count);
    for (int index = 0; index < count; index++) {
      integers[index] = entries.minor(stored[index]);
    }
    fillUnused(entries, stored, count);
    writePart(count);
  }

  /** An "N/A" among times repeats a neighbour's integer, since its own 0 would widen them all. */
  private void fillUnused(Entries entries, int[] stored, int count) {
    int used = 0;
    while (used < count && !entries.form(stored[used]).hasIntegers()) {
      used++;
    }
    for (int index = 0; index < count && used < count; index++) {
      if (!entries.form(stored[index]).hasIntegers()) {
        integers[index] = integers[used];
      }
    }
  }

  private void writeSpans(ColumnWriter column, int @Nullable [] offsets, long[] textStarts)
      throws IOException {
    int count = offsets == null ? 0 : column.values;
    for (int value = 0; offsets != null && value < count; value++) {
      integers[value] = textStarts[column.owners[value]] + Math.max(0, offsets[value]);
    }
    writePart(count);
    for (int value = 0; offsets != null && value < count; value++) {
      integers[value] = offsets[value] < 0 ? 0 : column.entries.length(column.ordinals[value]);
    }
    writePart(count);
  }

  private void writeInts(int[] numbers, int count) throws IOException {
    for (int index = 0; index < count; index++) {
      integers[index] = numbers[index];
    }
    writePart(count);
  }

  private void writeInts(int @Nullable [] numbers, int count, int ifAbsent) throws IOException {
    if (numbers == null) {
      Packing.ofEqual(ifAbsent).writeTo(out);
    } else {
      writeInts(numbers, count);
    }
  }

  private void writePart(int count) throws IOException {
    Packing packing = Packing.of(integers, count);
    packing.writeTo(out);
    packing.pack(integers, count, bits);
  }

  private static @Nullable TimePattern patternOf(Entries entries) {
    for (int entry = 0; entry < entries.count(); entry++) {
      if (entries.form(entry) == Form.MOMENT) {
        return TimePattern.of(entries.text(entry), entries.major(entry));
      }
    }
    return null;
  }

  private static boolean isPrintable(Entries entries, int entry, @Nullable TimePattern times) {
    if (times == null || entries.form(entry) != Form.MOMENT) {
      return entries.form(entry).isPrintable();
    }
    return entries
        .text(entry)
        .bytesEquals(new BytesRef(times.print(entries.major(entry), entries.minor(entry))));
  }

  /** Lists the spellings that must be stored. Returns their length, or 0 if there are none. */
  private int spell(
      Entries entries,
      int[] stored,
      int count,
      int @Nullable [] offsets,
      @Nullable TimePattern times)
      throws IOException {
    var end = new ByteArrayDataOutput();
    int length = 0;
    for (int index = 0; index < count; index++) {
      boolean isElsewhere =
          isPrintable(entries, stored[index], times) || (offsets != null && offsets[index] >= 0);
      int size = isElsewhere ? 0 : entries.length(stored[index]);
      spellings = ArrayUtil.grow(spellings, length + LENGTH_BYTES + size);
      end.reset(spellings, length, LENGTH_BYTES + size);
      end.writeVInt(size);
      if (size > 0) {
        BytesRef text = entries.text(stored[index]);
        end.writeBytes(text.bytes, text.offset, size);
      }
      length = end.getPosition();
    }
    return length == count ? 0 : length;
  }
}
