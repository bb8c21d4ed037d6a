package io.termdex.source.text;

import io.termdex.analysis.LineCounter;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A file's text as UTF-8. Bytes that are UTF-8 already are checked and passed on as they are. One
 * instance serves file after file, so that small files allocate no buffers.
 */
public final class Utf8Text extends BulkInputStream {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte NEVER_IN_UTF_8 = (byte) 0xff;

  private final Utf8Validator validator = new Utf8Validator();
  private final CharsetEncoder encoder =
      StandardCharsets.UTF_8
          .newEncoder()
          .onMalformedInput(CodingErrorAction.REPLACE)
          .replaceWith(new byte[] {' '});
  private final ByteBuffer raw = ByteBuffer.allocate(BUFFER_BYTES);
  private final CharBuffer characters = CharBuffer.allocate(BUFFER_BYTES);
  private final ByteBuffer transcoded = ByteBuffer.allocate(3 * BUFFER_BYTES + 1);

  private InputStream input = InputStream.nullInputStream();
  private Encoding encoding = Encoding.STRICT_UTF_8;
  private @Nullable CharsetDecoder decoder;
  private boolean marksErrors;
  private final LineCounter lines = new LineCounter();
  private long rawOffset;
  private boolean inputEnded;
  private byte[] ready = raw.array();
  private int position;
  private int limit;

  /**
   * Returns the text as a stream that throws, naming the line and byte, at the first bytes that do
   * not decode.
   */
  public InputStream whole(InputStream bytes, Encoding encoding) throws IOException {
    return start(bytes, encoding, false);
  }

  /**
   * Returns the text with invalid UTF-8 wherever it does not decode, so that {@link Lines} can skip
   * just those lines.
   */
  public InputStream unchecked(InputStream bytes, Encoding encoding) throws IOException {
    InputStream text = start(bytes, encoding, true);
    return encoding.isStrictUtf8() ? bytes : text;
  }

  private InputStream start(InputStream bytes, Encoding encoding, boolean marksErrors)
      throws IOException {
    bytes.skipNBytes(encoding.markBytes());
    this.input = bytes;
    this.encoding = encoding;
    this.marksErrors = marksErrors;
    decoder = encoding.isStrictUtf8() ? null : newDecoder(encoding);
    ready = decoder == null ? raw.array() : transcoded.array();
    lines.reset();
    rawOffset = encoding.markBytes();
    inputEnded = false;
    raw.limit(0);
    position = 0;
    limit = 0;
    return this;
  }

  private static CharsetDecoder newDecoder(Encoding encoding) {
    var action = encoding.lenient() ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
    return encoding
        .charset()
        .newDecoder()
        .onMalformedInput(action)
        .onUnmappableCharacter(action)
        .replaceWith(" ");
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(ready, position, target, offset, count);
    position += count;
    return count;
  }

  private boolean hasMore() throws IOException {
    while (position == limit) {
      if (inputEnded && !raw.hasRemaining()) {
        return false;
      }
      lines.add(ready, 0, limit);
      position = 0;
      limit = 0;
      fillRaw();
      if (decoder == null) {
        validate();
      } else {
        transcode(decoder);
      }
    }
    return true;
  }

  private void fillRaw() throws IOException {
    rawOffset += raw.position();
    raw.compact();
    int wanted = raw.remaining();
    int count = inputEnded ? 0 : input.readNBytes(raw.array(), raw.position(), wanted);
    inputEnded |= count < wanted;
    raw.position(raw.position() + count).flip();
  }

  private void validate() throws UnreadableException {
    if (!validator.advance(raw, inputEnded)) {
      throw undecodableAfter(raw.position())
          .withSample(raw.array(), 0, raw.position(), raw.limit());
    }
    limit = raw.position();
  }

  private void transcode(CharsetDecoder from) throws UnreadableException {
    transcoded.clear();
    CoderResult result;
    do {
      characters.clear().limit(Math.min(BUFFER_BYTES, (transcoded.remaining() - 1) / 3));
      result = from.decode(raw, characters, inputEnded);
      encoder.reset().encode(characters.flip(), transcoded, true);
      if (result.isError()) {
        if (!marksErrors) {
          throw undecodableAfter(transcoded.position());
        }
        transcoded.put(NEVER_IN_UTF_8);
        raw.position(raw.position() + result.length());
      }
    } while (result.isError() && transcoded.hasRemaining());
    limit = transcoded.position();
  }

  /** The offset in the file that decoding has reached, or at which it failed. */
  public long offset() {
    return rawOffset + raw.position();
  }

  private UnreadableException undecodableAfter(int goodBytes) {
    lines.add(ready, 0, goodBytes);
    String place = "line " + lines.line() + " (byte " + (offset() + 1) + ")";
    return Encoding.undecodable("The text at " + place, encoding.charset());
  }
}
