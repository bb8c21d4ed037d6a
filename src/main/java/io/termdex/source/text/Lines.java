package io.termdex.source.text;

import io.termdex.analysis.Bytes;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the lines of UTF-8 text without copying them. LF, CRLF and CR end a line. One
 * instance is reused from file to file.
 */
public final class Lines {
  private static final int BUFFER_BYTES = 1 << 16;

  /**
   * A larger buffer is drawn from the memory budget, and given back when its line has been read.
   */
  private static final int KEPT_BYTES = RecordMemory.SMALL_BYTES;

  private final RecordMemory memory = new RecordMemory();
  private final Utf8Validator validator = new Utf8Validator();
  private ByteBuffer view = ByteBuffer.allocate(BUFFER_BYTES);
  private byte[] buffer = view.array();
  private InputStream input = InputStream.nullInputStream();
  private Charset original = StandardCharsets.UTF_8;
  private int maxBytes;
  private int limit;
  private int next;
  private boolean afterReturn;

  private long number;
  private long offset;

  /** How many bytes of the text lie before the buffer. */
  private long dropped;

  private int from;
  private int to;
  private boolean ascii;
  private boolean tooLong;
  private @Nullable SecondCharset second;

  /** The current line in UTF-8, if it was in the second charset. */
  private byte @Nullable [] converted;

  /**
   * Starts on a new text. {@code original} is the charset that it was converted from, for error
   * messages.
   */
  public void over(InputStream text, Charset original, int maxBytes) {
    shrink();
    this.input = text;
    this.original = original;
    this.maxBytes = maxBytes;
    limit = 0;
    next = 0;
    number = 0;
    dropped = 0;
    afterReturn = false;
  }

  /**
   * From now on, a line that is not UTF-8 is converted from this charset, and has no fault. It
   * holds for every text until it is set to null.
   */
  public void fallBackTo(@Nullable SecondCharset charset) {
    second = charset;
  }

  /** Hands the second charset, if there is one, to a reader that must convert for itself. */
  public @Nullable SecondCharset takeFallback() {
    SecondCharset taken = second;
    second = null;
    return taken;
  }

  /** Ends the text, and gives back the memory that its long lines took. */
  public void shrink() {
    converted = null;
    if (buffer.length > BUFFER_BYTES) {
      use(new byte[BUFFER_BYTES]);
      memory.endRecord();
    }
  }

  public boolean next() throws IOException {
    from = next;
    to = next;
    tooLong = false;
    converted = null;
    if (afterReturn && (to < limit || fill()) && buffer[to] == '\n') {
      from = ++to;
    }
    offset = dropped + from;
    ascii = true;
    boolean ended = findEnd();
    while (!ended && fill()) {
      ended = findEnd();
    }
    tooLong |= to - from > maxBytes;
    afterReturn = ended && buffer[to] == '\r';
    next = ended ? to + 1 : to;
    if (!ended && from == to && !tooLong) {
      return false;
    }
    if (tooLong) {
      from = to; // What is left of the line depends on how the buffer happened to be filled.
    } else if (second != null && !isUtf8()) {
      byte[] utf8 = second.toUtf8(buffer, from, to);
      tooLong = utf8.length > maxBytes;
      converted = tooLong ? new byte[0] : utf8;
    }
    number++;
    return true;
  }

  private boolean findEnd() {
    to = Bytes.skipAsciiFrom((char) ('\r' + 1), buffer, to, limit);
    // Most lines end here. The others have a tab, or a character beyond ASCII.
    for (; to < limit; to++) {
      byte value = buffer[to];
      if (value == '\n' || value == '\r') {
        return true;
      }
      ascii &= value >= 0;
    }
    return false;
  }

  /** Reads more, keeping the unfinished line unless it is past the limit. */
  private boolean fill() throws IOException {
    if (to - from > maxBytes) {
      tooLong = true;
      from = to;
    }
    if (from > 0) {
      byte[] old = buffer;
      if (old.length > KEPT_BYTES) {
        use(new byte[KEPT_BYTES]);
        memory.endRecord();
      }
      System.arraycopy(old, from, buffer, 0, to - from);
      dropped += from;
      to -= from;
      from = 0;
    } else if (to == buffer.length) {
      int length = 2L * to >= maxBytes ? maxBytes + 1 : 2 * to;
      memory.growTo(length);
      use(Arrays.copyOf(buffer, length));
    }
    int count = input.read(buffer, to, Math.min(BUFFER_BYTES, buffer.length - to));
    limit = to + Math.max(count, 0);
    return count >= 0;
  }

  private void use(byte[] bytes) {
    buffer = bytes;
    view = ByteBuffer.wrap(bytes);
  }

  /** Why this line cannot be used, if it cannot. */
  public @Nullable UnreadableException fault() {
    if (tooLong) {
      return ReadLimits.recordTooLong(maxBytes);
    }
    if (converted != null || isUtf8()) {
      return null;
    }
    UnreadableException fault = Encoding.undecodable("The line", original);
    return original.equals(StandardCharsets.UTF_8)
        ? fault.withSample(buffer, from, view.position(), to)
        : fault;
  }

  boolean isUtf8() {
    return ascii || validator.advance(view.limit(to).position(from), true);
  }

  /** The line as a string, with replacements if it has a fault. */
  public String text() {
    return new String(bytes(), from(), to() - from(), StandardCharsets.UTF_8);
  }

  /** Whether the line has its line ending, so that more bytes could not change it. */
  public boolean isEnded() {
    return next > to;
  }

  public int maxBytes() {
    return maxBytes;
  }

  public long number() {
    return number;
  }

  /** Where the line starts in the text. */
  public long offset() {
    return offset;
  }

  public byte[] bytes() {
    return converted == null ? buffer : converted;
  }

  public int from() {
    return converted == null ? from : 0;
  }

  public int to() {
    return converted == null ? to : converted.length;
  }
}
