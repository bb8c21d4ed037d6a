package io.termdex.source.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/**
 * The charset of those lines of a UTF-8 file that are not UTF-8, as in a log that two programs
 * write to.
 */
public record SecondCharset(Charset charset) {
  private static final String ASCII = "az,\r\n";
  private static final int SAMPLE_BYTES = 1 << 16;

  /** UTF-16 and EBCDIC end their lines differently, so they cannot share a file with UTF-8. */
  public static boolean mixesWithUtf8(Charset charset) {
    return new String(ASCII.getBytes(US_ASCII), charset).equals(ASCII);
  }

  /** The first lines of a text that are not UTF-8. The others would mislead a guess at these. */
  public static byte[] sampleOf(InputStream text) throws IOException {
    var lines = new Lines();
    lines.over(text, UTF_8, SAMPLE_BYTES);
    var sample = new ByteArrayOutputStream();
    while (sample.size() < SAMPLE_BYTES && lines.next()) {
      if (!lines.isUtf8()) {
        sample.write(lines.bytes(), lines.from(), lines.to() - lines.from());
        sample.write('\n');
      }
    }
    return sample.toByteArray();
  }

  /** Converts a line. What does not decode is a word break, as under any stated charset. */
  public byte[] toUtf8(byte[] line, int from, int to) {
    return new String(line, from, to - from, charset).replace('\uFFFD', ' ').getBytes(UTF_8);
  }
}
