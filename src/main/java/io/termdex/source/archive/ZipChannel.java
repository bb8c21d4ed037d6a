package io.termdex.source.archive;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/**
 * The channel through which the library reads a zip's local copy. It stops the library from loading
 * a directory too large for the heap, and records errors of the local disk so that they are not
 * taken for damage to the zip.
 */
public final class ZipChannel implements SeekableByteChannel {
  /** The library holds a directory in up to this many times its stored size. */
  private static final int DIRECTORY_GROWTH = 15;

  private static final int END_SIGNATURE = 0x06054b50;
  private static final int END_RECORD_BYTES = 22;
  private static final int MAX_SHORT = 0xffff;

  private final FileBytes zip;
  private final SeekableByteChannel copy;
  private final Allowance memory = MemoryBudget.forReading();
  private final long mostBytes;
  private boolean readsDirectory = true;

  public ZipChannel(FileBytes zip, ScratchCopy copy) throws IOException {
    this(zip, copy, Long.MAX_VALUE);
  }

  /** Makes a channel whose directory may take no more heap than {@code mostBytes}. */
  ZipChannel(FileBytes zip, ScratchCopy copy, long mostBytes) throws IOException {
    this.zip = zip;
    this.copy = Files.newByteChannel(copy.path());
    this.mostBytes = Math.min(mostBytes, memory.most());
  }

  /**
   * Checks the number of entries against the zip's end record. The library alone stops quietly at a
   * damaged entry, and in a truncated zip it can mistake the end of a nested zip for the real end.
   */
  void directoryIsRead(int entries) throws IOException {
    readsDirectory = false;
    ByteBuffer tail = ByteBuffer.allocate((int) Math.min(size(), END_RECORD_BYTES + MAX_SHORT));
    IOUtils.readFully(position(size() - tail.capacity()), tail.order(ByteOrder.LITTLE_ENDIAN));
    int record = tail.capacity() - END_RECORD_BYTES;
    while (tail.getInt(record) != END_SIGNATURE) {
      record--;
    }
    int stated = tail.getChar(record + 10);
    int end = record + END_RECORD_BYTES + tail.getChar(record + 20);
    boolean onlyPadding =
        IntStream.range(end, tail.capacity())
            .allMatch(at -> tail.get(at) <= ' ' && tail.get(at) >= 0);
    if (!onlyPadding || (stated != MAX_SHORT && stated != (entries & MAX_SHORT))) {
      throw UnreadableException.damaged("the zip's list of entries is not whole");
    }
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    if (readsDirectory) {
      drawForDirectory((long) DIRECTORY_GROWTH * target.remaining());
    }
    try {
      return copy.read(target);
    } catch (IOException e) {
      throw zip.fail(e);
    }
  }

  private void drawForDirectory(long bytes) throws IOException {
    if (memory.drawn() + bytes > mostBytes) {
      throw zip.fail(
          new UnreadableException(
              "too_many_entries",
              "The zip's list of entries does not fit in the task's memory. Split the zip, use"
                  + " tar, or raise the heap."));
    }
    memory.draw(bytes);
  }

  @Override
  public long position() throws IOException {
    return copy.position();
  }

  @Override
  public SeekableByteChannel position(long position) throws IOException {
    copy.position(position);
    return this;
  }

  @Override
  public long size() throws IOException {
    return copy.size();
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return copy.isOpen();
  }

  @Override
  public void close() throws IOException {
    memory.close();
    copy.close();
  }
}
