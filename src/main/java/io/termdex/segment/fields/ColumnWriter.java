package io.termdex.segment.fields;

import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.util.Arrays;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Gathers one field's values in the current block. {@link BlockEncoder} writes them. */
final class ColumnWriter {
  /**
   * For values of up to this length, no place in the text is kept, since reading the value itself
   * is as quick.
   */
  static final int LONGEST_UNPLACED = 8;

  /** Where the values lie in their documents' text, each -1 if that is not known. */
  static final class Places {
    private static final int BYTES_PER_VALUE = 3 * Integer.BYTES;

    int[] offsets = {};
    int[] firstPositions = {};
    int[] positionCounts = {};
  }

  final Entries entries = new Entries();
  int[] ordinals = {};
  int[] owners = {};
  int values;

  /** Null until the block has a value that is longer than {@link #LONGEST_UNPLACED}. */
  @Nullable Places places;

  /** How many of the values are whole values of their documents' text. */
  int wholeValues;

  final ByteBuffersDataOutput summaries = new ByteBuffersDataOutput();
  int blockCount;

  private @Nullable ValueReader lastReader;

  /** How many entries the documents before the last one have. */
  private int earlierEntries;

  /** About how much heap the current block's values take. */
  long heapBytes() {
    int perValue = 2 * Integer.BYTES + (places == null ? 0 : Places.BYTES_PER_VALUE);
    return entries.textBytes()
        + (long) entries.count() * Entries.BYTES_PER_ENTRY
        + (long) values * perValue;
  }

  /**
   * Adds a value of the block's document with this number.
   *
   * @param reading takes what the value is read as, if it is new
   */
  void add(int document, BytesRef text, ValueReader reader, Reading reading) {
    if (!reader.equals(lastReader)) {
      lastReader = reader;
      entries.stopSharingEarlier();
    }
    startValue(document);
    int entry = entries.find(text);
    if (entry < 0) {
      reader.read(text, reading);
      entry = entries.add(text, reading);
    }
    ordinals[values++] = entry;
  }

  /** Adds a value whose type is known already, as in a compaction. */
  void addRead(int document, BytesRef text, Reading reading) {
    startValue(document);
    int entry = entries.find(text);
    if (entry >= 0 && !entries.wasReadAs(entry, reading)) {
      entries.stopSharingEarlier();
      entry = entries.find(text);
    }
    ordinals[values++] = entry >= 0 ? entry : entries.add(text, reading);
  }

  /** Adds a value that has an entry in this block already. */
  void addAgain(int document, int entry) {
    startValue(document);
    ordinals[values++] = entry;
  }

  /** Notes where the last value's bytes start in its document's text. */
  void placeLast(int offset) {
    if (places == null && entries.length(ordinals[values - 1]) > LONGEST_UNPLACED) {
      places = new Places();
      growPlaces(places);
    }
    if (places != null) {
      places.offsets[values - 1] = offset;
    }
  }

  void position(int value, int first, int count) {
    if (places != null) {
      places.firstPositions[value] = first;
      places.positionCounts[value] = count;
    }
  }

  boolean has(int document) {
    return values > 0 && owners[values - 1] == document;
  }

  void drop(int document) {
    if (!has(document)) {
      return;
    }
    for (; has(document); values--) {
      position(values - 1, -1, 0);
      if (places != null) {
        places.offsets[values - 1] = -1;
      }
    }
    if (earlierEntries < entries.count()) {
      entries.truncate(earlierEntries);
    }
  }

  /** Starts the next block. As in {@link Entries#clear}, little-used arrays are freed. */
  void clear() {
    if (2 * values < ordinals.length) {
      ordinals = new int[0];
      owners = ordinals;
    }
    entries.clear();
    places = null;
    values = 0;
    wholeValues = 0;
  }

  private void startValue(int document) {
    if (!has(document)) {
      earlierEntries = entries.count();
    }
    if (values == ordinals.length) {
      ordinals = Arrays.copyOf(ordinals, 2 * values + 2);
      owners = Arrays.copyOf(owners, ordinals.length);
      if (places != null) {
        growPlaces(places);
      }
    }
    owners[values] = document;
  }

  private void growPlaces(Places grown) {
    int known = grown.offsets.length;
    grown.offsets = Arrays.copyOf(grown.offsets, ordinals.length);
    grown.firstPositions = Arrays.copyOf(grown.firstPositions, ordinals.length);
    grown.positionCounts = Arrays.copyOf(grown.positionCounts, ordinals.length);
    Arrays.fill(grown.offsets, known, ordinals.length, -1);
    Arrays.fill(grown.firstPositions, known, ordinals.length, -1);
  }
}
