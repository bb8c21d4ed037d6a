package io.termdex.segment.fields;

import com.github.luben.zstd.ZstdException;
import io.termdex.storage.checksum.ZstdFrames;
import java.io.IOException;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.LongValues;
import org.apache.lucene.util.packed.DirectReader;
import org.apache.lucene.util.packed.DirectWriter;

/**
 * One field's values in one block. They are numbered in the order of their documents, and each has
 * an ordinal: its place in the block's dictionary. For one thread.
 */
public final class ColumnBlock {
  private final BlockSummary summary;
  private final IndexInput file;
  private final LongValues ordinals;
  private final LongValues owners;
  private byte[] dictionary = {};
  private int[] bounds = {};

  ColumnBlock(BlockSummary summary, IndexInput file) throws IOException {
    this.summary = summary;
    this.file = file;
    ordinals =
        summary.distinct() == 1
            ? LongValues.ZEROES
            : unpack(summary.place().ordinals(), summary.distinct());
    owners = unpack(summary.place().owners(), summary.end() - summary.start());
  }

  public BlockSummary summary() {
    return summary;
  }

  /** The number of a document's first value. Its values end where the next document's begin. */
  public int firstValue(int document) {
    int wanted = document - summary.start();
    if (summary.isDense()) {
      return wanted;
    }
    int low = 0;
    for (int high = summary.values(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (owners.get(middle) < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public int ordinal(int value) {
    return (int) ordinals.get(value);
  }

  /** An entry of the dictionary, which is read when this is first called. */
  public BytesRef entry(int ordinal) throws IOException {
    if (bounds.length == 0) {
      readDictionary();
    }
    return new BytesRef(dictionary, bounds[2 * ordinal], bounds[2 * ordinal + 1]);
  }

  private LongValues unpack(long offset, int bound) throws IOException {
    return offset == 0
        ? LongValues.IDENTITY
        : DirectReader.getInstance(
            file.randomAccessSlice(0, file.length()), DirectWriter.bitsRequired(bound), offset);
  }

  private void readDictionary() throws IOException {
    byte[] frame = new byte[summary.place().frameBytes()];
    file.seek(summary.place().dictionary());
    file.readBytes(frame, 0, frame.length);
    try {
      dictionary = ZstdFrames.decompress(frame, summary.place().dictionaryBytes());
    } catch (ZstdException e) {
      throw new CorruptIndexException("a field's dictionary does not decompress", file, e);
    }
    bounds = new int[2 * summary.distinct()];
    ByteArrayDataInput entries = new ByteArrayDataInput(dictionary);
    for (int at = 0; at < bounds.length; at += 2) {
      bounds[at + 1] = entries.readVInt();
      bounds[at] = entries.getPosition();
      entries.skipBytes(bounds[at + 1]);
    }
  }
}
