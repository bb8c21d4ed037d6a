package io.termdex.web.request;

import static io.termdex.source.document.InlineDocument.MAX_ID_LENGTH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static tools.jackson.core.JsonToken.END_ARRAY;
import static tools.jackson.core.JsonToken.START_ARRAY;
import static tools.jackson.core.JsonToken.START_OBJECT;
import static tools.jackson.core.JsonToken.VALUE_NUMBER_INT;
import static tools.jackson.core.JsonToken.VALUE_STRING;

import io.termdex.RefusedException;
import io.termdex.input.Incoming;
import io.termdex.source.document.InlineDocument;
import io.termdex.web.limit.RequestMemory;
import io.termdex.web.problem.JsonErrors;
import jakarta.servlet.http.HttpServletRequest;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** A body of {@code paths} or of {@code documents}, parsed one document at a time. */
public final class JsonBody implements Incoming<InlineDocument>, Closeable {
  private static final List<String> FIELDS = List.of("paths", "documents");
  private static final String SHAPE =
      "it must be either {\"paths\": [\"…\"]} or {\"documents\": [{\"id\": \"…\", \"text\": \"…\"}]}";
  private static final String ID_LENGTH = "an 'id' may have " + MAX_ID_LENGTH + " bytes at most";
  private static final int MAX_PATH_LENGTH = 65_536;
  private static final String PATH_LENGTH =
      "a path may have " + MAX_PATH_LENGTH + " characters at most";

  private final StreamedJson json;
  private final JsonParser parser;
  private final RequestLimits limits;
  private final RequestMemory.Share memory;
  private final TextSpool spool;
  private final boolean hasPaths;

  /** Reads the start of the body, as far as is needed to tell which list it has. */
  public JsonBody(
      HttpServletRequest request, RequestLimits limits, RequestMemory.Share memory, Path scratch)
      throws IOException {
    this.limits = limits;
    this.memory = memory;
    this.spool = new TextSpool(scratch);
    try {
      this.json = new StreamedJson(request, limits);
      this.parser = json.parser();
      this.hasPaths = openList().equals("paths");
    } catch (StreamReadException | StreamConstraintsException e) {
      throw JsonErrors.refusal(e);
    }
  }

  /**
   * If true, call {@link #paths}. Otherwise the body has documents, and {@link #next} reads them.
   */
  public boolean hasPaths() {
    return hasPaths;
  }

  public List<String> paths() {
    try {
      return readPaths();
    } catch (StreamReadException | StreamConstraintsException e) {
      throw JsonErrors.refusal(e);
    }
  }

  @Override
  public @Nullable InlineDocument next() throws IOException {
    try {
      if (parser.nextToken() == END_ARRAY) {
        finish();
        return null;
      }
      json.require(parser.hasToken(START_OBJECT), SHAPE);
      return document();
    } catch (StreamReadException | StreamConstraintsException e) {
      throw JsonErrors.refusal(e);
    }
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      json.close();
    }
  }

  /** Reads up to the first entry of the body's one list, and returns the list's name. */
  private String openList() {
    json.require(parser.nextToken() == START_OBJECT && nextList(), SHAPE);
    json.require(parser.hasToken(START_ARRAY), SHAPE);
    return parser.currentName();
  }

  /** Moves to the body's next value. Generated clients send the list they do not use as null. */
  private boolean nextList() {
    while (json.nextField(FIELDS)) {
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        return true;
      }
    }
    return false;
  }

  private List<String> readPaths() {
    List<String> paths = new ArrayList<>();
    while (parser.nextToken() != END_ARRAY) {
      json.require(parser.hasToken(VALUE_STRING), "each path must be a string");
      String path = shortString(MAX_PATH_LENGTH, PATH_LENGTH);
      memory.addName(path);
      paths.add(path);
      limits.checkFileCount(paths.size());
    }
    finish();
    if (paths.isEmpty()) {
      throw RefusedException.invalid("no_files", "'paths' is empty. Name at least one path.");
    }
    return paths;
  }

  private InlineDocument document() throws IOException {
    String id = "";
    boolean hasText = false;
    spool.clear();
    while (json.nextField(List.of("id", "text"))) {
      JsonToken value = parser.nextToken();
      if (parser.currentName().equals("id")) {
        json.require(value == VALUE_STRING || value == VALUE_NUMBER_INT, "'id' must be a string");
        id = value == VALUE_STRING ? shortString(MAX_ID_LENGTH, ID_LENGTH) : parser.getString();
      } else {
        json.require(value == VALUE_STRING, "'text' must be a string");
        try (Writer text = new OutputStreamWriter(CloseShieldOutputStream.wrap(spool), UTF_8)) {
          parser.readString(text);
        }
        hasText = true;
      }
    }
    if (id.isEmpty() || !hasText) {
      throw JsonErrors.invalid(
          parser.currentTokenLocation(),
          "each document needs a 'text', and an 'id' that is not empty");
    }
    return new InlineDocument(id, spool.size(), spool.text());
  }

  private String shortString(int mostCharacters, String rule) {
    return json.string(length -> json.require(length <= mostCharacters, rule));
  }

  private void finish() {
    json.require(!nextList() && parser.nextToken() == null, SHAPE);
  }
}
