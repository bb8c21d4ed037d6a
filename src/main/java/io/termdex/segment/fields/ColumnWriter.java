package io.termdex.segment.fields;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.lucene.store.ByteArrayDataOutput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.packed.DirectWriter;
import org.jspecify.annotations.Nullable;

/** Gathers one field's values in the current block, and writes them when the block ends. */
final class ColumnWriter {
  /**
   * Longer values seldom repeat, so they are not looked up. Compression still finds those that do.
   */
  private static final int LONGEST_SHARED = 48;

  private static final int LENGTH_BYTES = 5;

  final ByteBuffersDataOutput summaries = new ByteBuffersDataOutput();
  int blockCount;

  private final ByteArrayDataOutput dictionaryEnd = new ByteArrayDataOutput();
  private byte[] dictionary = {};
  private int dictionaryBytes;
  private int distinct;
  private @Nullable BytesRefHash shared;
  private int[] ordinalsOfShared = {};
  private final BytesRef last = new BytesRef();
  private int lastOrdinal = -1;
  private int[] ordinals = {};
  private int[] owners = {};
  private int values;
  private boolean isText = true;
  private BlockSummary.Keys numbers = BlockSummary.Keys.NONE;
  private BlockSummary.Keys times = BlockSummary.Keys.NONE;

  /**
   * Adds a value of the block's document with this number, and returns how much memory that took.
   */
  int add(int document, BytesRef value, boolean isPartOfText) {
    int before = dictionaryBytes;
    if (lastOrdinal < 0 || !last.bytesEquals(value)) {
      lastOrdinal = ordinalOf(value);
    }
    return dictionaryBytes - before + addAgain(document, lastOrdinal, isPartOfText);
  }

  /** The number, in this block's dictionary, of the value that {@link #add} took last. */
  int lastOrdinal() {
    return lastOrdinal;
  }

  /** Does what {@link #add} does for a value that is in this block's dictionary already. */
  int addAgain(int document, int ordinal, boolean isPartOfText) {
    if (values == ordinals.length) {
      ordinals = Arrays.copyOf(ordinals, 2 * values + 1);
      owners = Arrays.copyOf(owners, ordinals.length);
    }
    ordinals[values] = ordinal;
    owners[values++] = document;
    isText &= isPartOfText;
    return 2 * Integer.BYTES;
  }

  /** Whether it has taken no memory for the current block yet. */
  boolean isIdle() {
    return distinct == 0;
  }

  boolean has(int document) {
    return values > 0 && owners[values - 1] == document;
  }

  void drop(int document) {
    while (has(document)) {
      values--;
    }
  }

  /**
   * Writes the block of the split's documents from {@code start} to before {@code end}, and starts
   * the next.
   */
  void writeBlock(IndexOutput out, ZstdCompressCtx compressor, int start, int end)
      throws IOException {
    if (values > 0) {
      long offset = out.getFilePointer();
      byte[] frame = new byte[(int) Zstd.compressBound(dictionaryBytes)];
      int frameBytes =
          compressor.compressByteArray(frame, 0, frame.length, dictionary, 0, dictionaryBytes);
      out.writeBytes(frame, frameBytes);
      int documents = 1;
      boolean isInOrder = ordinals[0] == 0;
      for (int value = 1; value < values; value++) {
        documents += owners[value] == owners[value - 1] ? 0 : 1;
        isInOrder &= ordinals[value] == value;
      }
      var place =
          new BlockSummary.Place(
              offset,
              frameBytes,
              dictionaryBytes,
              distinct == 1 || isInOrder ? 0 : pack(out, ordinals, distinct),
              values == documents && documents == end - start ? 0 : pack(out, owners, end - start));
      new BlockSummary(start, end, documents, values, distinct, isText, numbers, times, place)
          .writeTo(summaries);
      blockCount++;
    }
    clear();
  }

  private int ordinalOf(BytesRef value) {
    if (value.length <= LONGEST_SHARED) {
      if (shared == null) {
        shared = new BytesRefHash();
      }
      int id = shared.add(value);
      if (id < 0) {
        shared.get(-id - 1, last);
        return ordinalsOfShared[-id - 1];
      }
      ordinalsOfShared = ArrayUtil.grow(ordinalsOfShared, id + 1);
      ordinalsOfShared[id] = distinct;
    }
    append(value);
    FieldValue typed = FieldValue.of(value);
    numbers = typed.kind() == FieldValue.Kind.NUMBER ? numbers.with(typed.key()) : numbers;
    times = typed.kind() == FieldValue.Kind.TIME ? times.with(typed.key()) : times;
    return distinct++;
  }

  private void append(BytesRef value) {
    int needed = dictionaryBytes + LENGTH_BYTES + value.length;
    if (needed > dictionary.length) {
      dictionary = Arrays.copyOf(dictionary, needed + needed / 2);
    }
    dictionaryEnd.reset(dictionary, dictionaryBytes, LENGTH_BYTES);
    try {
      dictionaryEnd.writeVInt(value.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    last.bytes = dictionary;
    last.offset = dictionaryEnd.getPosition();
    last.length = value.length;
    System.arraycopy(value.bytes, value.offset, dictionary, last.offset, value.length);
    dictionaryBytes = last.offset + value.length;
  }

  private long pack(IndexOutput out, int[] numbersToPack, int bound) throws IOException {
    long offset = out.getFilePointer();
    DirectWriter packed = DirectWriter.getInstance(out, values, DirectWriter.bitsRequired(bound));
    for (int value = 0; value < values; value++) {
      packed.add(numbersToPack[value]);
    }
    packed.finish();
    return offset;
  }

  /**
   * Frees the arrays, or each of many fields would keep the largest size that it ever had. Only
   * {@link #ordinals} and {@link #owners} are reused, and only if this block filled half of them.
   */
  private void clear() {
    dictionary = BytesRef.EMPTY_BYTES;
    last.bytes = dictionary;
    dictionaryEnd.reset(dictionary);
    ordinalsOfShared = new int[0];
    if (2 * values < ordinals.length) {
      ordinals = new int[0];
      owners = ordinals;
    }
    shared = null;
    dictionaryBytes = 0;
    distinct = 0;
    values = 0;
    lastOrdinal = -1;
    isText = true;
    numbers = BlockSummary.Keys.NONE;
    times = BlockSummary.Keys.NONE;
  }
}
