package io.termdex.mapreduce.launch.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * A scratch file of records for one reducer. A stretch is a series of records in the order of their
 * keys.
 *
 * <pre>
 * file    = stretch*
 * stretch = length of its blocks (8 bytes), block+
 * block   = length of its records (4), their CRC-32C (4), record+
 * record  = a TermKey and a BytesWritable, as they serialize themselves
 * </pre>
 *
 * @param stretches how many it holds; a file with none need not exist
 * @param bytes its length
 */
public record StretchFile(Path path, long stretches, long bytes) {
  static final int STRETCH_HEADER = Long.BYTES;
  static final int BLOCK_HEADER = 2 * Integer.BYTES;

  /** A block ends with the record that brings it to this size. */
  static final int BLOCK_BYTES = 32 * 1024;

  static int checksum(byte[] bytes, int from, int length) {
    var crc = new CRC32C();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }

  void read(FileChannel channel, long position, byte[] into, int length) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(into, 0, length); rest.hasRemaining(); ) {
      if (channel.read(rest, position + rest.position()) < 0) {
        throw damaged();
      }
    }
  }

  IOException damaged() {
    return new IOException("The shuffle's scratch file " + path + " is damaged. Retry the job.");
  }
}
