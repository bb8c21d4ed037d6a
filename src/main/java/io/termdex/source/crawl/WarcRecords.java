package io.termdex.source.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/**
 * Steps through the records of a WARC or WET file. Each record gets a reader of its own, because
 * jwarc cannot go on after a header that it fails to parse.
 */
final class WarcRecords {
  private static final byte[] RECORD_START = "WARC/".getBytes(UTF_8);

  private final FileBytes file;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).flip();
  private final ReadableByteChannel channel;
  private final HeaderLimit limit;
  private @Nullable WarcRecord record;
  private @Nullable UnreadableException fault;

  WarcRecords(FileBytes file) {
    this.file = file;
    this.limit = new HeaderLimit(file);
    this.channel = Channels.newChannel(limit);
  }

  /** Moves to the next record, which may be broken. Returns false after the last. */
  boolean next() throws IOException {
    if (!passRecord()) {
      return false;
    }
    parseHeader();
    return true;
  }

  /** Returns null if the record is broken, and {@link #fault} then says how. */
  @Nullable WarcRecord current() {
    return record;
  }

  UnreadableException fault() {
    return Objects.requireNonNull(fault);
  }

  /** Reads to the end of the current record, and throws if the file ends before it does. */
  void requireWhole() throws IOException {
    file.rethrowFailure();
    if (record != null) {
      file.check(record.body()::consume);
    }
  }

  private void parseHeader() throws IOException {
    record = null;
    fault = null;
    if (!has(RECORD_START.length)) {
      throw UnreadableException.damaged("it ends too early");
    }
    if (!isAtRecord()) {
      fault =
          UnreadableException.brokenRecord(
              "No WARC record starts here. The one before may state a wrong Content-Length.");
      return;
    }
    try {
      record =
          limit.during(() -> new WarcReader(channel, buffer).next().orElseThrow(EOFException::new));
    } catch (EOFException e) {
      throw file.blame(e);
    } catch (IOException | RuntimeException e) {
      fault = broken(e);
    }
  }

  UnreadableException broken(Exception cause) throws IOException {
    file.rethrowFailure();
    return UnreadableException.brokenRecord(
        "The record's headers cannot be read (" + cause.getMessage() + ").");
  }

  /** Moves past the current record, and returns whether anything follows it. */
  private boolean passRecord() throws IOException {
    requireWhole();
    if (fault != null) {
      boolean found = false;
      while (!found && has(1)) {
        found = buffer.get() == '\n' && isAtRecord();
      }
    }
    while (has(1) && Character.isWhitespace(buffer.get(buffer.position()))) {
      buffer.get();
    }
    return has(1);
  }

  private boolean isAtRecord() throws IOException {
    return has(RECORD_START.length)
        && buffer
            .slice(buffer.position(), RECORD_START.length)
            .equals(ByteBuffer.wrap(RECORD_START));
  }

  private boolean has(int bytes) throws IOException {
    int count = 0;
    while (buffer.remaining() < bytes && count >= 0) {
      count = channel.read(buffer.compact());
      buffer.flip();
    }
    return buffer.remaining() >= bytes;
  }
}
