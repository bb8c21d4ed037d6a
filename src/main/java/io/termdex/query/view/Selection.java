package io.termdex.query.view;

import io.termdex.index.Sources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a request is about, and the page that it wants.
 *
 * @param filters queries that a document must all match
 * @param isLenient whether values that cannot be read are left out, and not refused
 * @param fields the fields to show with each entry
 */
public record Selection(
    IndexChoice indexes,
    Sources sources,
    List<String> filters,
    boolean isLenient,
    List<String> fields,
    int limit,
    @Nullable String cursor) {
  /** A page of all the documents. */
  public Selection(IndexChoice indexes, int limit, @Nullable String cursor) {
    this(indexes, Sources.ALL, List.of(), false, List.of(), limit, cursor);
  }

  public Selection showing(@Nullable List<String> shown) {
    return new Selection(
        indexes, sources, filters, isLenient, shown == null ? List.of() : shown, limit, cursor);
  }
}
