package io.termdex.source.fs;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.hadoop.util.CrcComposer;
import org.apache.hadoop.util.DataChecksum;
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
 * @param uncheckedSince since when, in milliseconds, the file has grown without all its earlier
 *     bytes being compared with the CRC, or {@link #CHECKED}. An edit among them would have gone
 *     unseen
 */
public record Checkpoint(
    long length, long head, long tail, int crc, @Nullable Resume resume, long uncheckedSince) {

  public static final long CHECKED = 0;
  public static final int WINDOW = 1024;

  private static final long LARGE_BYTES = 1 << 20;

  /**
   * Where reading goes on once the file has grown: at the start of the last line or event if that
   * may yet grow, or else at the end.
   *
   * @param linesBefore how many lines or rows lie before the offset
   * @param reading a hash of all that the file's first bytes decided, such as its format. A short
   *     file may turn out to be something else as it grows, and is then read from its start
   */
  public record Resume(long offset, long linesBefore, long reading) {}

  /** Describes bytes that have all just been read. */
  public Checkpoint(long length, long head, long tail, int crc, @Nullable Resume resume) {
    this(length, head, tail, crc, resume, CHECKED);
  }

  /** The first 64 bits of MurmurHash3 x64 128. It is stored, so it must never change. */
  public static long hash(byte[] bytes, int from, int length) {
    return MurmurHash3.hash128x64(bytes, from, length, 0)[0];
  }

  public Checkpoint withoutResume() {
    return new Checkpoint(length, head, tail, crc, null, uncheckedSince);
  }

  public Checkpoint withUncheckedSince(long millis) {
    return new Checkpoint(length, head, tail, crc, resume, millis);
  }

  /** Whether the content is too long to be compared whole each time that the file grows. */
  @JsonIgnore
  public boolean isLarge() {
    return length > LARGE_BYTES;
  }

  /**
   * Extends this checkpoint by the part that the next slice gave. A part has the length and CRC of
   * only its own bytes, and the last part has the head and tail of the whole file. The earliest
   * resume point is kept.
   */
  public Checkpoint followedBy(Checkpoint part) throws IOException {
    int joined = crc;
    if (part.length > 0) {
      CrcComposer composer = CrcComposer.newCrcComposer(DataChecksum.Type.CRC32C, part.length);
      composer.update(crc, length);
      composer.update(part.crc, part.length);
      joined = ByteBuffer.wrap(composer.digest()).getInt();
    }
    return new Checkpoint(
        length + part.length,
        part.head,
        part.tail,
        joined,
        resume != null ? resume : part.resume,
        uncheckedSince);
  }

  /** This part, with its lines counted from the file's start and not from the slice's. */
  public Checkpoint afterLines(long lines) {
    if (resume == null) {
      return this;
    }
    var moved = new Resume(resume.offset, lines + resume.linesBefore, resume.reading);
    return new Checkpoint(length, head, tail, crc, moved, uncheckedSince);
  }

  public byte[] toBytes() throws IOException {
    var bytes = new ByteArrayOutputStream();
    writeTo(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  public static Checkpoint fromBytes(byte[] bytes) throws IOException {
    return readFrom(new DataInputStream(new ByteArrayInputStream(bytes)));
  }

  public boolean hasContentOf(Checkpoint other) {
    return length == other.length && head == other.head && tail == other.tail && crc == other.crc;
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
    out.writeLong(uncheckedSince);
  }

  public static Checkpoint readFrom(DataInput in) throws IOException {
    return new Checkpoint(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readInt(),
        in.readBoolean() ? new Resume(in.readLong(), in.readLong(), in.readLong()) : null,
        in.readLong());
  }
}
