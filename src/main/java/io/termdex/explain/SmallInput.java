package io.termdex.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.RefusedException;
import io.termdex.source.document.InlineDocument;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The documents of one explanation. They are few and short enough to be held in memory. */
public final class SmallInput {
  public static final int MAX_DOCUMENTS = 10;
  public static final int MAX_TEXT_BYTES = 4096;
  static final int MAX_ID_BYTES = 255;

  private final Map<String, byte[]> textsById = new LinkedHashMap<>();
  private int textBytes;

  /** Takes the next document, or refuses it. */
  public void add(InlineDocument document) throws IOException {
    if (textsById.size() == MAX_DOCUMENTS
        || document.length() > MAX_TEXT_BYTES - textBytes
        || document.id().getBytes(UTF_8).length > MAX_ID_BYTES) {
      throw tooLarge();
    }
    if (textsById.putIfAbsent(document.id(), document.text().readAllBytes()) != null) {
      throw RefusedException.invalid(
          "repeated_id",
          "Two documents have the id '%s'. Give each its own.".formatted(document.id()));
    }
    textBytes += document.length();
  }

  private static RefusedException tooLarge() {
    return new RefusedException(
        RefusedException.Kind.TOO_LARGE,
        "too_much_to_explain",
        "An explanation takes at most %d documents, with %d bytes of text in all and ids of %d bytes. Send less, or index them with POST /documents."
            .formatted(MAX_DOCUMENTS, MAX_TEXT_BYTES, MAX_ID_BYTES));
  }

  List<String> ids() {
    return List.copyOf(textsById.keySet());
  }

  /** Each document, ready to be read once. */
  List<InlineDocument> documents() {
    return textsById.entrySet().stream()
        .map(
            entry ->
                new InlineDocument(
                    entry.getKey(),
                    entry.getValue().length,
                    new ByteArrayInputStream(entry.getValue())))
        .toList();
  }
}
