package io.termdex.segment.fields;

import static java.util.Objects.requireNonNull;

import io.termdex.value.Form;
import java.io.IOException;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One field's values in one block. They are numbered in the order of their documents, and each has
 * an ordinal: the number of its entry. For one thread.
 */
public final class ColumnBlock {
  private final BlockSummary summary;
  private final int start;
  private final boolean isDense;
  private final Integers owners;

  /** Null if each value is an entry of its own. */
  private final @Nullable Integers ordinals;

  private final Integers textStarts;
  private final Integers textLengths;
  private final Integers firstPositions;
  private final Integers positionCounts;
  private final Readings readings;
  private final Spellings spellings;
  private final SplitTexts texts;
  private final Cursor cursor = new Cursor();

  /** The last document that was looked for among the owners, and its first value. */
  private int lastOwner;

  private int lastFirstValue;

  ColumnBlock(
      BlockSummary summary,
      Map<BlockPart, Integers> parts,
      Readings readings,
      Spellings spellings,
      SplitTexts texts) {
    this.summary = summary;
    this.readings = readings;
    this.spellings = spellings;
    this.texts = texts;
    start = summary.start();
    isDense = summary.isDense();
    owners = requireNonNull(parts.get(BlockPart.OWNERS));
    ordinals = parts.get(BlockPart.ORDINALS);
    textStarts = requireNonNull(parts.get(BlockPart.TEXT_STARTS));
    textLengths = requireNonNull(parts.get(BlockPart.TEXT_LENGTHS));
    firstPositions = requireNonNull(parts.get(BlockPart.FIRST_POSITIONS));
    positionCounts = requireNonNull(parts.get(BlockPart.POSITION_COUNTS));
  }

  public BlockSummary summary() {
    return summary;
  }

  /** The number of a document's first value. Its values end where the next document's begin. */
  public int firstValue(int document) throws IOException {
    return isDense ? document - start : search(document - start);
  }

  /** The docID of a value's document. */
  public int owner(int value) throws IOException {
    return start + (isDense ? value : (int) owners.get(value));
  }

  /** Whether each value's ordinal is its own number. */
  public boolean hasEntryForEachValue() {
    return ordinals == null;
  }

  public int ordinal(int value) throws IOException {
    return ordinals == null ? value : (int) ordinals.get(value);
  }

  /** Unpacks the ordinals of {@code count} consecutive values. */
  public void readOrdinals(int firstValue, int count, int[] into) throws IOException {
    if (ordinals != null) {
      ordinals.read(firstValue, count, into);
    } else {
      for (int at = 0; at < count; at++) {
        into[at] = firstValue + at;
      }
    }
  }

  /**
   * Replaces the first {@code count} numbers of values in the array with those values' ordinals.
   */
  public void turnIntoOrdinals(int[] values, int count) throws IOException {
    if (ordinals != null) {
      ordinals.gather(values, count, values);
    }
  }

  /**
   * Unpacks the documents of values that follow one another, counted from the block's first. Not
   * for a dense block.
   */
  public void readOwners(int firstValue, int count, int[] into) throws IOException {
    owners.read(firstValue, count, into);
  }

  /**
   * Whether both blocks are known to have the same entries in the same order, so that results for
   * the other's ordinals can be reused. That is common in a field with few distinct values.
   */
  public boolean hasEntriesOf(ColumnBlock other) throws IOException {
    return summary.entries() == other.summary.entries()
        && hasOnlySortedTexts()
        && other.hasOnlySortedTexts()
        && spellings.areThoseOf(other.spellings);
  }

  public Form form(int ordinal) throws IOException {
    return readings.form(ordinal);
  }

  /**
   * The first of an entry's two integers, which {@link Form} explains. Both mean nothing unless the
   * form {@link Form#hasIntegers has integers}.
   */
  public long major(int ordinal) throws IOException {
    return readings.major(ordinal);
  }

  public int minor(int ordinal) throws IOException {
    return readings.minor(ordinal);
  }

  /** Unpacks the majors of {@code count} consecutive entries. */
  public void readMajors(int firstOrdinal, int count, long[] into) throws IOException {
    readings.all().majors().read(firstOrdinal, count, into);
  }

  /** Reads the majors of the first {@code count} ordinals in {@code entries}. */
  public void readMajors(int[] entries, int count, long[] into) throws IOException {
    if (count < Integers.READS_BEFORE_COPY) {
      for (int at = 0; at < count; at++) {
        into[at] = major(entries[at]);
      }
    } else {
      readings.all().majors().gather(entries, count, into);
    }
  }

  public void readMinors(int firstOrdinal, int count, int[] into) throws IOException {
    readings.all().minors().read(firstOrdinal, count, into);
  }

  public void readMinors(int[] entries, int count, int[] into) throws IOException {
    if (count < Integers.READS_BEFORE_COPY) {
      for (int at = 0; at < count; at++) {
        into[at] = minor(entries[at]);
      }
    } else {
      readings.all().minors().gather(entries, count, into);
    }
  }

  /** Whether all entries have the same minor, as whole numbers and whole seconds do. */
  public boolean hasOneMinor() throws IOException {
    return readings.all().minors().areAllEqual();
  }

  /** Sets the bit of each entry whose major lies from {@code low} to {@code high}. */
  public void markMajors(long low, long high, FixedBitSet entries) throws IOException {
    readings.all().majors().mark(low, high, entries);
  }

  /** Sets the bit of each value that has this ordinal. */
  public void markValues(int ordinal, FixedBitSet values) throws IOException {
    if (ordinals == null) {
      values.set(ordinal);
    } else {
      ordinals.mark(ordinal, ordinal, values);
    }
  }

  /** An entry as it was written. */
  public BytesRef entry(int ordinal) throws IOException {
    int length = (int) textLengths.get(ordinal);
    if (length > 0) {
      return texts.read(summary.file, textStarts.get(ordinal), length);
    }
    BytesRef spelling = spellings.of(ordinal);
    return spelling.length > 0
        ? spelling
        : spellings.print(form(ordinal), major(ordinal), minor(ordinal));
  }

  /** An entry, which is valid until this is called again. */
  public Value at(int ordinal) {
    cursor.ordinal = ordinal;
    cursor.text = null;
    return cursor;
  }

  /** The position in its document at which a value's tokens start, or -1 if it is not stored. */
  public int firstPosition(int value) throws IOException {
    return (int) firstPositions.get(value);
  }

  public int positionCount(int value) throws IOException {
    return (int) positionCounts.get(value);
  }

  /** Where an entry starts among its split's texts, or -1 if it is not kept there. */
  long textStart(int ordinal) throws IOException {
    return textLengths.get(ordinal) > 0 ? textStarts.get(ordinal) : -1;
  }

  /**
   * Whether the spellings alone identify the entries. Those of numbers and times do not, since they
   * may be left out, and one spelling can mean different values in different files.
   */
  private boolean hasOnlySortedTexts() throws IOException {
    return ordinals != null
        && summary.entries() <= BlockEncoder.MOST_SORTED
        && !summary.tally().mayHave(form -> form != Form.WORDS && form != Form.WITH_DIGIT);
  }

  /**
   * Documents are mostly asked for in order, so the search widens from where the last one ended.
   */
  private int search(int owner) throws IOException {
    int low = owner >= lastOwner ? lastFirstValue : 0;
    int high = low;
    for (int step = 1; high < summary.values() && owners.get(high) < owner; step *= 2) {
      low = high + 1;
      high = Math.min(summary.values(), high + step);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (owners.get(middle) < owner) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    lastOwner = owner;
    lastFirstValue = low;
    return low;
  }

  private final class Cursor implements Value {
    int ordinal;
    @Nullable BytesRef text;

    @Override
    public Form form() throws IOException {
      return ColumnBlock.this.form(ordinal);
    }

    @Override
    public long major() throws IOException {
      return ColumnBlock.this.major(ordinal);
    }

    @Override
    public int minor() throws IOException {
      return ColumnBlock.this.minor(ordinal);
    }

    @Override
    public BytesRef text() throws IOException {
      if (text == null) {
        text = entry(ordinal);
      }
      return text;
    }

    @Override
    public int length() throws IOException {
      int inText = (int) textLengths.get(ordinal);
      return inText > 0 ? inText : text().length;
    }
  }
}
