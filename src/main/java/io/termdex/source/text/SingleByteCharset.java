package io.termdex.source.text;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** A charset that the JDK lacks, with one character for each byte. It only decodes. */
final class SingleByteCharset extends Charset {
  private final char[] characters = new char[256];

  /** It differs from {@code base} in the bytes that {@link #with} names. */
  SingleByteCharset(String name, Charset base) {
    super(name, null);
    for (int code = 0; code < characters.length; code++) {
      characters[code] = new String(new byte[] {(byte) code}, base).charAt(0);
    }
  }

  /** Maps {@code firstByte} and the bytes after it to the characters of {@code meanings}. */
  @CanIgnoreReturnValue
  SingleByteCharset with(int firstByte, String meanings) {
    meanings.getChars(0, meanings.length(), characters, firstByte);
    return this;
  }

  @Override
  public CharsetDecoder newDecoder() {
    return new CharsetDecoder(this, 1, 1) {
      @Override
      protected CoderResult decodeLoop(ByteBuffer bytes, CharBuffer text) {
        while (bytes.hasRemaining() && text.hasRemaining()) {
          text.put(characters[bytes.get() & 0xff]);
        }
        return bytes.hasRemaining() ? CoderResult.OVERFLOW : CoderResult.UNDERFLOW;
      }
    };
  }

  @Override
  public boolean contains(Charset other) {
    return equals(other);
  }

  @Override
  public boolean canEncode() {
    return false;
  }

  @Override
  public CharsetEncoder newEncoder() {
    throw new UnsupportedOperationException(name() + " only decodes");
  }
}
