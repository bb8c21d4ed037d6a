package io.termdex.source.fs;

import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Watches a mapper read one slice of a listed file. It sums the slice's bytes as they pass, and
 * afterwards makes sure that they belong to one version of the file, the one that the other slices
 * and any earlier import read.
 */
public final class SliceWatch {
  /** The faults that a sound file shows while it is half written. */
  private static final Set<String> OF_HALF_WRITTEN = Set.of("damaged", "broken_record");

  private final InputFileReader reader;
  private final FileHandle handle;
  private final FileSlice slice;
  private final CRC32C crc = new CRC32C();

  /** The range to sum: the slice, without what the earlier checkpoint covers. */
  private final long from;

  private final long to;
  private long summedTo;

  /** Must be made before the reader is first used. */
  public SliceWatch(InputFileReader reader, FileSlice slice) {
    this.reader = reader;
    this.handle = reader.handle();
    this.slice = slice;
    Checkpoint before = slice.file().before();
    from = Math.max(slice.start(), before == null ? 0 : before.length());
    to = Math.max(slice.end(), from);
    summedTo = from;
    reader.tap(this::sum);
  }

  private void sum(long position, byte[] bytes, int offset, int length) {
    long end = Math.min(position + length, to);
    if (position <= summedTo && summedTo < end) {
      crc.update(bytes, offset + (int) (summedTo - position), (int) (end - summedTo));
      summedTo = end;
    }
  }

  /**
   * Returns the slice's {@link Checkpoint#followedBy part of the file's checkpoint}. Bytes that the
   * format's reader did not take in order, as in a table, are read for it now.
   */
  public Checkpoint part(Checkpoint.@Nullable Resume resume) throws IOException {
    if (summedTo < to) {
      reader.range(summedTo, to).transferTo(OutputStream.nullOutputStream());
    }
    InputFile.Ends ends = slice.endsReading() ? reader.ends() : new InputFile.Ends(0, 0);
    return new Checkpoint(to - from, ends.head(), ends.tail(), (int) crc.getValue(), resume);
  }

  /** Throws unless the file is as it was listed, or has only grown. Call it after all reading. */
  public void requireSameContent() throws IOException {
    boolean isAsListed = handle.change() == FileHandle.ChangeSinceListing.NONE;
    Checkpoint before = slice.file().before();
    boolean isSame =
        (before == null || handle.startsWith(before, !isAsListed && !before.isLarge()))
            && (isAsListed || hasOnlyGrown());
    if (!isSame) {
      throw UnreadableException.changed();
    }
  }

  /**
   * The file system is asked again at the end. In the middle of an append it may show the new time
   * with the old length, as it does after an overwrite.
   */
  private boolean hasOnlyGrown() throws IOException {
    InputFile file = slice.file();
    return (file.ends() == null || handle.hasEnds(file.ends(), file.length()))
        && handle.crcOf(from, summedTo) == (int) crc.getValue()
        && handle.change() != FileHandle.ChangeSinceListing.REPLACED;
  }

  /** Returns the real cause of a fault, which may be that the file changed or is not finished. */
  public UnreadableException explain(UnreadableException fault) throws IOException {
    if (fault.isOfAccess()) {
      return fault;
    }
    try {
      requireSameContent();
      return OF_HALF_WRITTEN.contains(fault.code()) && handle.isBeingWritten()
          ? UnreadableException.halfWritten()
          : fault;
    } catch (UnreadableException cause) {
      return cause;
    }
  }
}
