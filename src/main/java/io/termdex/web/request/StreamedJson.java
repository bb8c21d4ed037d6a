package io.termdex.web.request;

import io.termdex.RefusedException;
import io.termdex.web.problem.JsonErrors;
import jakarta.servlet.http.HttpServletRequest;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.commons.io.output.ProxyWriter;
import org.apache.commons.io.output.StringBuilderWriter;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** A large JSON body, which is read one token at a time. */
final class StreamedJson implements Closeable {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final JsonParser parser;

  StreamedJson(HttpServletRequest request, RequestLimits limits) throws IOException {
    parser =
        JSON.createParser(
            ObjectReadContext.empty(),
            BoundedBody.of(request, limits.jsonSize(), "termdex.limits.json-size"));
  }

  JsonParser parser() {
    return parser;
  }

  /** Reads a string piece by piece, so that one that is too long is refused before it is held. */
  String string(IntConsumer checkLength) {
    var string = new StringBuilderWriter();
    parser.readString(
        new ProxyWriter(string) {
          @Override
          protected void beforeWrite(int characters) {
            checkLength.accept(string.getBuilder().length() + characters);
          }
        });
    return string.toString();
  }

  /** Moves to an object's next field, and says whether there is one. */
  boolean nextField(List<String> known) {
    if (parser.nextToken() == JsonToken.END_OBJECT) {
      return false;
    }
    if (!known.contains(parser.currentName())) {
      throw JsonErrors.unknownField(parser.currentName(), known);
    }
    return true;
  }

  void require(boolean condition, String rule) {
    if (!condition) {
      throw invalid(rule);
    }
  }

  RefusedException invalid(String rule) {
    return JsonErrors.invalid(parser.currentTokenLocation(), rule);
  }

  @Override
  public void close() {
    parser.close();
  }
}
