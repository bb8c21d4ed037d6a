package io.termdex.segment.fields;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdException;
import io.termdex.storage.checksum.ZstdFrames;
import io.termdex.value.Form;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The stored texts of a block's entries. They are decompressed when one is first asked for. */
final class Spellings {
  private final IndexInput file;
  private final long offset;
  private final int frameBytes;
  private final int spelledBytes;
  private final int count;
  private final @Nullable TimePattern times;
  private byte[] frame = {};
  private byte[] texts = {};

  /** Each entry's start and length. */
  private int[] bounds = {};

  Spellings(
      IndexInput file,
      long offset,
      int frameBytes,
      int spelledBytes,
      int count,
      @Nullable TimePattern times) {
    this.times = times;
    this.file = file;
    this.offset = offset;
    this.frameBytes = frameBytes;
    this.spelledBytes = spelledBytes;
    this.count = count;
  }

  /** Empty for an entry whose spelling is not stored here. */
  BytesRef of(int entry) throws IOException {
    if (frameBytes == 0) {
      return new BytesRef();
    }
    if (bounds.length == 0) {
      decompress();
    }
    return new BytesRef(texts, bounds[2 * entry], bounds[2 * entry + 1]);
  }

  /** The spelling of an entry that has none stored. */
  BytesRef print(Form form, long major, int minor) {
    return form == Form.MOMENT
        ? new BytesRef(requireNonNull(times).print(major, minor).clone())
        : form.print(major, minor);
  }

  /** Whether two blocks have the same spellings. It compares the compressed bytes. */
  boolean areThoseOf(Spellings other) throws IOException {
    return frameBytes == other.frameBytes && Arrays.equals(frame(), other.frame());
  }

  private byte[] frame() throws IOException {
    if (frame.length < frameBytes) {
      byte[] stored = new byte[frameBytes];
      file.seek(offset);
      file.readBytes(stored, 0, frameBytes);
      frame = stored;
    }
    return frame;
  }

  private void decompress() throws IOException {
    try {
      texts = ZstdFrames.decompress(frame(), spelledBytes);
    } catch (ZstdException e) {
      throw new CorruptIndexException("a field's values do not decompress", file, e);
    }
    bounds = new int[2 * count];
    var entries = new ByteArrayDataInput(texts);
    for (int at = 0; at < bounds.length; at += 2) {
      bounds[at + 1] = entries.readVInt();
      bounds[at] = entries.getPosition();
      entries.skipBytes(bounds[at + 1]);
    }
  }
}
