package io.termdex.source.lake;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.FSInputStream;

/**
 * A table's bytes, and the slice of them that one mapper is to read.
 *
 * @param bytes records why reading failed, which tells a failing disk from a damaged table
 */
public record TableFile(FileBytes bytes, Ranges ranges, long length, long start, long end) {
  /** A column's dictionary and current page once unpacked, at the sizes that writers default to. */
  private static final long COLUMN_BYTES = 2L << 20;

  /** Keeps a small table of many columns from counting as a large one. */
  private static final int USUAL_EXPANSION = 10;

  /** Opens the bytes from {@code start} to before {@code end}. The stream needs no closing. */
  @FunctionalInterface
  public interface Ranges {
    InputStream range(long start, long end) throws IOException;
  }

  /**
   * Picks the groups of rows whose middle lies in the slice. Each group falls to one slice, and
   * they keep their order, so a row's number does not depend on the cuts.
   */
  <G> List<G> groupsInSlice(List<G> groups, ToLongFunction<G> storedBytes)
      throws UnreadableException {
    List<G> own = new ArrayList<>();
    long before = 0;
    for (G group : groups) {
      long size = storedBytes.applyAsLong(group);
      if (size < 0 || size > length) {
        throw UnreadableException.damaged("a group of rows is larger than the file");
      }
      long middle = Math.min(before + size / 2, length - 1);
      if (middle >= start && middle < end) {
        requireRoomFor(size, MemoryBudget.mostForReading());
        own.add(group);
      }
      before += size;
    }
    return own;
  }

  /** Waits until there is memory to read the largest of these groups, and returns it. */
  static <G> Allowance roomFor(List<G> groups, ToLongFunction<G> storedBytes, int columns) {
    long largest = groups.stream().mapToLong(storedBytes).max().orElse(0);
    Allowance memory = MemoryBudget.forReadingAtOnce();
    memory.drawUpTo(largest + Math.min(columns * COLUMN_BYTES, largest * USUAL_EXPANSION));
    return memory;
  }

  static void requireRoomFor(long bytes, long mostBytes) throws UnreadableException {
    if (bytes > mostBytes) {
      throw new UnreadableException(
          "row_group_too_large",
          "%d bytes of a row group or stripe do not fit in the task's memory. Raise the heap, or write smaller ones."
              .formatted(bytes));
    }
  }

  static UnreadableException encrypted() {
    return new UnreadableException("locked", "The table is encrypted. Add a copy that is not.");
  }

  static UnreadableException unknownCodec(Object codec) {
    return new UnreadableException(
        "unsupported_format",
        "The table is compressed with " + codec + ". Write it with Snappy, zstd, gzip or LZ4.");
  }

  FSInputStream open() {
    return new FSInputStream() {
      private long position;

      @Override
      public void seek(long target) {
        position = target;
      }

      @Override
      public long getPos() {
        return position;
      }

      @Override
      public boolean seekToNewSource(long target) {
        return false;
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] target, int offset, int count) throws IOException {
        if (count == 0) {
          return 0;
        }
        if (position < 0 || position >= length) {
          return -1;
        }
        try {
          int read = ranges.range(position, length).read(target, offset, count);
          position += Math.max(read, 0);
          return read;
        } catch (IOException e) {
          throw bytes.fail(e);
        }
      }
    };
  }
}
