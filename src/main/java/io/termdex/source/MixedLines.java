package io.termdex.source;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads, as UTF-8, text of which some lines are UTF-8 already and the others in one charset. */
final class MixedLines extends BulkInputStream {
  /**
   * What the lines of a file say about its encoding. A line's being valid UTF-8 is no proof: the
   * GBK for 学习 is the UTF-8 for ѧϰ.
   *
   * @param telling valid lines that another encoding would hardly give by chance
   * @param doubtful the other valid lines that are not ASCII
   * @param sample the first of the invalid lines
   */
  record Census(
      long ascii, long telling, long doubtful, long invalid, ByteArrayOutputStream sample) {
    /** Chance does not make so many times more lines valid than invalid. */
    private static final int OVERWHELMING = 10;

    /** Whether the valid lines are meant as UTF-8, given the charset of the others if known. */
    boolean findsUtf8(@Nullable Charset other) {
      boolean garblesAscii =
          other != null && !new String("a\n".getBytes(US_ASCII), other).equals("a\n");
      return (telling > 0 && telling >= Math.min(doubtful, invalid))
          || doubtful > OVERWHELMING * invalid
          || (garblesAscii && ascii >= invalid);
    }
  }

  /** A character of three bytes or more, a common sign, or part of a word in one alphabet. */
  private static final Pattern TELLING =
      Pattern.compile(
          "[^\\x00-\\u07ff]|[£§©®°±]|[a-zA-Z][À-þ]|[À-þ][a-zA-Z]|[a-zA-Z][Ā-ž][a-z]"
              + "|[α-ω]{3}|[А-я][а-я]{2}|\\p{InHebrew}{3}|\\p{InArabic}{3}");

  private final Lines lines = new Lines();
  private final Utf8Validator validator = new Utf8Validator();
  private final Charset other;
  private final int maxBytes;
  private ByteBuffer line = ByteBuffer.allocate(0);
  private boolean lineEnded = true;

  MixedLines(InputStream bytes, Charset other, int maxBytes) {
    this.other = other;
    this.maxBytes = maxBytes;
    lines.over(bytes, UTF_8, maxBytes);
  }

  static Census census(InputStream bytes, int maxBytes, int sampleBytes) throws IOException {
    var file = new MixedLines(bytes, UTF_8, maxBytes);
    Lines lines = file.lines;
    var sample = new ByteArrayOutputStream();
    long ascii = 0;
    long telling = 0;
    long doubtful = 0;
    long invalid = 0;
    while (lines.next()) {
      int length = lines.to() - lines.from();
      String text = lines.text();
      if (text.isEmpty()) {
        continue;
      }
      if (!file.isUtf8()) {
        invalid++;
        if (sample.size() < sampleBytes) {
          sample.write(lines.bytes(), lines.from(), Math.min(length, sampleBytes));
          sample.write('\n');
        }
      } else if (text.length() == length) {
        ascii++;
      } else if (TELLING.matcher(text).find()) {
        telling++;
      } else {
        doubtful++;
      }
    }
    return new Census(ascii, telling, doubtful, invalid, sample);
  }

  @Override
  int readSome(byte[] target, int offset, int length) throws IOException {
    if (lineEnded) {
      if (!lines.next()) {
        return -1;
      }
      line = asUtf8();
    }
    lineEnded = !line.hasRemaining();
    if (lineEnded) {
      target[offset] = '\n';
      return 1;
    }
    int count = Math.min(length, line.remaining());
    line.get(target, offset, count);
    return count;
  }

  private ByteBuffer asUtf8() {
    if (lines.isTooLong()) {
      return ByteBuffer.allocate(maxBytes + 1); // For the reader to refuse in its turn.
    }
    return isUtf8()
        ? asStored()
        : UTF_8.encode(other.decode(asStored()).toString().replaceAll("[\\uFFFD\r\n]", " "));
  }

  private boolean isUtf8() {
    return validator.advance(asStored(), true);
  }

  private ByteBuffer asStored() {
    return ByteBuffer.wrap(lines.bytes(), lines.from(), lines.to() - lines.from());
  }
}
