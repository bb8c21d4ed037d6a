package io.termdex.source.fs;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * What has been read of a listed file. By it a later import knows the file under another name, and
 * reads only what was added. Lengths and hashes are those of the content after decompression.
 *
 * @param length how many bytes were read
 * @param head a hash of the first {@link #WINDOW} of them. Files that begin alike are common, so it
 *     only finds candidates
 * @param tail a hash of the last {@link #WINDOW} of them
 * @param crc the CRC-32C of all of them
 * @param resume null if the file can only be read whole
 */
public record Checkpoint(long length, long head, long tail, int crc, @Nullable Resume resume) {
  public static final int WINDOW = 1024;

  /**
   * Where reading goes on once the file has grown: at the start of the last line or event if that
   * may yet grow, or else at the end.
   *
   * @param linesBefore how many lines or rows lie before the offset
   * @param reading a hash of all that the file's first bytes decided, such as its format. A short
   *     file may turn out to be something else as it grows, and is then read from its start
   */
  public record Resume(long offset, long linesBefore, long reading) {}

  /** The first 64 bits of MurmurHash3 x64 128. It is stored, so it must never change. */
  public static long hash(byte[] bytes, int from, int length) {
    return MurmurHash3.hash128x64(bytes, from, length, 0)[0];
  }

  public Checkpoint withoutResume() {
    return new Checkpoint(length, head, tail, crc, null);
  }

  public boolean hasContentOf(Checkpoint other) {
    return withoutResume().equals(other.withoutResume());
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(length);
    out.writeLong(head);
    out.writeLong(tail);
    out.writeInt(crc);
    out.writeBoolean(resume != null);
    if (resume != null) {
      out.writeLong(resume.offset);
      out.writeLong(resume.linesBefore);
      out.writeLong(resume.reading);
    }
  }

  public static Checkpoint readFrom(DataInput in) throws IOException {
    return new Checkpoint(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readInt(),
        in.readBoolean() ? new Resume(in.readLong(), in.readLong(), in.readLong()) : null);
  }
}
