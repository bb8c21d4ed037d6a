package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.TokenScanner;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;

/**
 * The decoded keys and values of a JSON file, with a value break between them. Embedded pictures
 * are left out.
 */
public final class JsonText extends BulkInputStream {
  /** Notebooks keep pictures under their media type. */
  private static final Pattern PICTURE_KEY = Pattern.compile("image/[\\w.-]+|application/pdf");

  private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/=\\r\\n]{32,}+");
  private static final Pattern DATA_URI = Pattern.compile("(?<=;base64,)[A-Za-z0-9+/=]{32,}+");

  /**
   * A break between values takes 100 of a document's 2 billion positions. This many leave a quarter
   * of them for the tokens.
   */
  static final int MAX_VALUES = 15_000_000;

  private final JsonParser parser;
  private ByteBuffer value = ByteBuffer.allocate(0);
  private boolean underPictureKey;
  private boolean hasStarted;

  /** The text must be one in which {@link #syntaxError} finds none. */
  public JsonText(InputStream utf8, int maxStringLength) {
    parser = JsonParsers.ofStream(utf8, maxStringLength);
  }

  /**
   * Says why the text is not JSON, or returns null if it is JSON to its end. A string that is too
   * long to hold counts as an error.
   *
   * @throws UnreadableException if it is JSON with more keys and values than one document can keep
   *     apart
   */
  public static @Nullable String syntaxError(InputStream utf8, int maxStringLength)
      throws IOException {
    try (JsonParser trial = JsonParsers.ofStream(utf8, maxStringLength)) {
      long values = 0;
      for (JsonToken token = trial.nextToken(); token != null; token = trial.nextToken()) {
        trial.getString();
        values +=
            token.isStructStart() || token.isStructEnd() || token == JsonToken.VALUE_NULL ? 0 : 1;
      }
      if (values > MAX_VALUES) {
        throw new UnreadableException(
            "document_too_long",
            "A JSON document holds at most 15 million keys and values. Add the file with unit=record if it is an array of records, or with unit=file to index it as plain text.");
      }
      return null;
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      return String.valueOf(e.getOriginalMessage());
    }
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    int count = 0;
    while (count < length) {
      if (!value.hasRemaining()) {
        String next = nextText();
        if (next == null) {
          break;
        }
        value = ByteBuffer.wrap(next.getBytes(UTF_8));
        if (hasStarted) {
          target[offset + count++] = TokenScanner.VALUE_BREAK;
        }
        hasStarted = true;
      }
      int part = Math.min(length - count, value.remaining());
      value.get(target, offset + count, part);
      count += part;
    }
    return count == 0 ? -1 : count;
  }

  private @Nullable String nextText() throws IOException {
    try {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.PROPERTY_NAME) {
          underPictureKey = PICTURE_KEY.matcher(parser.getString()).matches();
          return parser.getString();
        }
        if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
          String text = parser.getString();
          if (!underPictureKey || !BASE_64.matcher(text).matches()) {
            return text.contains(";base64,") ? DATA_URI.matcher(text).replaceAll("") : text;
          }
        }
      }
      return null;
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void close() {
    parser.close();
  }
}
