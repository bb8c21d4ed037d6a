package io.termdex.source;

import java.nio.charset.StandardCharsets;

/** What an id must be for the index to store it and give it back unchanged. */
final class Ids {
  private static final int MAX_BYTES = 4096;

  private Ids() {}

  static void check(String id) throws UnreadableException {
    if (id.isEmpty()) {
      throw new UnreadableException("invalid_id", "The id is empty. Give the document an id.");
    }
    if (id.length() > MAX_BYTES / 3 && id.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
      throw new UnreadableException(
          "invalid_id", "The id is longer than " + MAX_BYTES + " bytes. Use a shorter one.");
    }
    for (int i = 0; i < id.length(); ) {
      int codePoint = id.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw new UnreadableException(
            "invalid_id", "The id holds half of a surrogate pair. Use valid Unicode.");
      }
      i += Character.charCount(codePoint);
    }
  }
}
