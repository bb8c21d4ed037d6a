package io.termdex.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a request wants its files read.
 *
 * @param unit what a document is; null lets each file's type decide
 * @param charset a JDK charset name or {@code auto}; null for UTF-8 or what the file declares
 * @param idField the field that holds a record's id; null for {@code id}, if there is one
 * @param textFields the fields that hold a record's text; empty for all but the id
 * @param idPrefix what goes before a record's own id
 */
public record ReadOptions(
    @Nullable Unit unit,
    @Nullable String charset,
    @Nullable String idField,
    List<String> textFields,
    String idPrefix) {
  public static final ReadOptions DEFAULTS = new ReadOptions(null, null, null, List.of(), "");

  /** What one document is. */
  public enum Unit {
    FILE,
    LINE,
    RECORD
  }

  public ReadOptions withCharset(String charset) {
    return new ReadOptions(unit, charset, idField, textFields, idPrefix);
  }
}
