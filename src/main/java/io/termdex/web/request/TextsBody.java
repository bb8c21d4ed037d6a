package io.termdex.web.request;

import static tools.jackson.core.JsonToken.END_ARRAY;
import static tools.jackson.core.JsonToken.START_ARRAY;
import static tools.jackson.core.JsonToken.START_OBJECT;
import static tools.jackson.core.JsonToken.VALUE_NULL;
import static tools.jackson.core.JsonToken.VALUE_NUMBER_INT;
import static tools.jackson.core.JsonToken.VALUE_STRING;

import io.termdex.api.TextLimits;
import io.termdex.query.Overlap;
import io.termdex.query.overlap.OverlapText;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.problem.JsonErrors;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** A body of {@code words} or of {@code texts}. It is refused as soon as it passes a limit. */
public final class TextsBody {
  private static final String WORDS = "it must be {\"words\": [\"…\"]}";
  private static final String TEXTS =
      "it must be {\"texts\": [{\"id\": \"…\", \"text\": \"…\"}], \"n\": 8}";

  private final StreamedJson json;
  private final JsonParser parser;
  private final RequestMemory.Share memory;

  private TextsBody(StreamedJson json, RequestMemory.Share memory) {
    this.json = json;
    this.parser = json.parser();
    this.memory = memory;
  }

  public static List<String> words(
      HttpServletRequest request, RequestLimits limits, RequestMemory.Share memory)
      throws IOException {
    return read(request, limits, memory, TextsBody::readWords);
  }

  public static Overlap.Request texts(
      HttpServletRequest request, RequestLimits limits, RequestMemory.Share memory)
      throws IOException {
    return read(request, limits, memory, TextsBody::readTexts);
  }

  private static <T> T read(
      HttpServletRequest request,
      RequestLimits limits,
      RequestMemory.Share memory,
      Function<TextsBody, T> reading)
      throws IOException {
    try (var json = new StreamedJson(request, limits)) {
      return reading.apply(new TextsBody(json, memory));
    } catch (StreamReadException | StreamConstraintsException e) {
      throw JsonErrors.refusal(e);
    }
  }

  private List<String> readWords() {
    List<String> fields = List.of("words");
    json.require(parser.nextToken() == START_OBJECT && json.nextField(fields), WORDS);
    List<String> words = list(WORDS, number -> string(number, "each word must be a string"));
    json.require(!json.nextField(fields) && parser.nextToken() == null, WORDS);
    return words;
  }

  private Overlap.Request readTexts() {
    json.require(parser.nextToken() == START_OBJECT, TEXTS);
    List<OverlapText> texts = null;
    int n = Overlap.DEFAULT_N;
    while (json.nextField(List.of("texts", "n"))) {
      if (parser.currentName().equals("texts")) {
        texts = list(TEXTS, this::text);
      } else if (parser.nextToken() != VALUE_NULL) {
        json.require(
            parser.hasToken(VALUE_NUMBER_INT)
                && parser.getNumberType() == JsonParser.NumberType.INT,
            "'n' must be a whole number from 1 to " + Overlap.MOST_N);
        n = parser.getIntValue();
      }
    }
    if (texts == null || parser.nextToken() != null) {
      throw json.invalid(TEXTS);
    }
    return new Overlap.Request(texts, n);
  }

  private <T> List<T> list(String shape, IntFunction<T> entry) {
    json.require(parser.nextToken() == START_ARRAY, shape);
    List<T> entries = new ArrayList<>();
    while (parser.nextToken() != END_ARRAY) {
      TextLimits.checkCount(entries.size() + 1);
      entries.add(entry.apply(entries.size() + 1));
    }
    return entries;
  }

  private OverlapText text(int number) {
    json.require(parser.hasToken(START_OBJECT), TEXTS);
    String id = null;
    String text = null;
    while (json.nextField(List.of("id", "text"))) {
      JsonToken value = parser.nextToken();
      if (parser.currentName().equals("text")) {
        text = string(number, "'text' must be a string");
      } else if (value == VALUE_NUMBER_INT) {
        id = kept(parser.getString());
      } else {
        id = string(number, "'id' must be a string");
      }
    }
    if (id == null || text == null) {
      throw json.invalid("each text needs an 'id' and a 'text'");
    }
    return new OverlapText(id, text);
  }

  private String string(int number, String rule) {
    json.require(parser.hasToken(VALUE_STRING), rule);
    return kept(json.string(length -> TextLimits.checkLength(number, length)));
  }

  private String kept(String string) {
    memory.addText(string);
    return string;
  }
}
