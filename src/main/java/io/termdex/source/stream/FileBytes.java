package io.termdex.source.stream;

import io.termdex.analysis.Bytes;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file, or of one packed inside it, with a preview of how they start.
 *
 * <p>The stream records why it failed, because libraries wrap and swallow exceptions. The record
 * tells a failing disk from a truncated archive, and a truncated archive from one bad entry.
 */
public final class FileBytes extends InputStream {
  public static final int HEAD_BYTES = 8192;

  private final InputStream input;
  private byte[] buffer;
  private final @Nullable FileBytes container;
  private int position;
  private int limit;
  private @Nullable IOException failure;

  private FileBytes(InputStream input, byte[] buffer, @Nullable FileBytes container) {
    this.input = input;
    this.buffer = buffer;
    this.container = container;
  }

  public static FileBytes of(InputStream file, byte[] buffer) throws IOException {
    return new FileBytes(file, buffer, null).withHead();
  }

  /**
   * Wraps a stream that a library unpacks from these bytes. If it fails while these bytes are
   * sound, the inner file counts as damaged.
   */
  public FileBytes inner(InputStream unpacked) throws IOException {
    return new FileBytes(unpacked, new byte[HEAD_BYTES], this).withHead();
  }

  private FileBytes withHead() throws IOException {
    fillTo(HEAD_BYTES);
    return this;
  }

  private void fillTo(int length) throws IOException {
    while (limit < length) {
      int count = pull(buffer, limit, buffer.length - limit);
      if (count < 0) {
        break;
      }
      limit += count;
    }
  }

  /**
   * Returns a longer preview than the head: this many bytes, or the whole file if it is shorter.
   */
  public byte[] preview(int length) throws IOException {
    if (limit >= HEAD_BYTES && buffer.length < length) {
      buffer = Arrays.copyOf(buffer, length);
    }
    fillTo(Math.min(length, buffer.length));
    return Arrays.copyOf(buffer, Math.min(limit, length));
  }

  /** Drops leading NULs, so that the head is what follows them. Returns false if nothing does. */
  public boolean skipNuls() throws IOException {
    while (position < limit || refill()) {
      if (buffer[position] != 0) {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        fillTo(HEAD_BYTES);
        return true;
      }
      position++;
    }
    return false;
  }

  /** Returns a byte of the head, or -1 past its end. */
  public int headAt(int index) {
    return position + index < Math.min(limit, HEAD_BYTES) ? buffer[position + index] & 0xff : -1;
  }

  /**
   * The index of the first byte of the head, at or after {@code from}, that is not in {@code
   * skipped}. That string has one character for each byte.
   */
  public int skipInHead(String skipped, int from) {
    int at = from;
    while (skipped.indexOf(headAt(at)) >= 0) {
      at++;
    }
    return at;
  }

  public boolean headHasNul() {
    int end = Math.min(limit, HEAD_BYTES);
    return Bytes.indexOf(buffer, position, end, (byte) 0) < end;
  }

  public boolean startsWith(byte[] magic) {
    int end = Math.min(limit, position + magic.length);
    return Arrays.equals(buffer, position, end, magic, 0, magic.length);
  }

  public byte[] head() {
    return Arrays.copyOfRange(buffer, position, Math.min(limit, HEAD_BYTES));
  }

  /** The first {@link #HEAD_BYTES} bytes, with one character for each byte. */
  public String headAsLatin1() {
    return firstAsLatin1(HEAD_BYTES);
  }

  public String firstAsLatin1(int count) {
    int length = Math.min(limit, count) - position;
    return new String(buffer, position, length, StandardCharsets.ISO_8859_1);
  }

  public void rethrowFailure() throws IOException {
    if (container != null) {
      container.rethrowFailure();
    } else if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The task was interrupted");
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Records a failure, which every later read of these bytes or of a file inside them throws. */
  public IOException fail(IOException cause) {
    failure = cause;
    return cause;
  }

  /**
   * Explains a library's exception. Throws the recorded failure if there is one, since that is the
   * real cause, or else returns an exception that calls the file damaged.
   */
  public UnreadableException blame(Exception cause) throws IOException {
    rethrowFailure();
    UnreadableException known = ExceptionUtils.throwableOfType(cause, UnreadableException.class);
    return known != null ? known : UnreadableException.damaged(cause);
  }

  /** Calls a library that reads these bytes, and passes its exceptions through {@link #blame}. */
  public <T extends @Nullable Object> T unpack(IOSupplier<T> step) throws IOException {
    try {
      return step.get();
    } catch (IOException | RuntimeException e) {
      throw blame(e);
    }
  }

  /** Does what {@link #unpack} does for a step that returns nothing. */
  public void check(IORunnable step) throws IOException {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      throw blame(e);
    }
  }

  @Override
  public int read() throws IOException {
    if (position == limit && !refill()) {
      return -1;
    }
    return buffer[position++] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (position == limit && length >= HEAD_BYTES) {
      return pull(target, offset, length);
    }
    if (position == limit && !refill()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count;
  }

  private boolean refill() throws IOException {
    int count = 0;
    while (count == 0) {
      count = pull(buffer, 0, buffer.length);
    }
    position = 0;
    limit = Math.max(count, 0);
    return count > 0;
  }

  private int pull(byte[] target, int offset, int length) throws IOException {
    rethrowFailure();
    try {
      return input.read(target, offset, length);
    } catch (IOException | RuntimeException e) {
      if (container != null) {
        failure = container.blame(e);
      } else {
        failure = e instanceof IOException checked ? checked : new IOException(e);
      }
      throw failure;
    }
  }
}
