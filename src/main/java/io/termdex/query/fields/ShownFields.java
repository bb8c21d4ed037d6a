package io.termdex.query.fields;

import io.termdex.RefusedException;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The values that a request wants to see with each entry of a page, as they were written. */
public final class ShownFields {
  private static final int MAX_PAGE_BYTES = 16 << 20;

  /** A string and its place in a map, without its characters. */
  private static final int BYTES_PER_VALUE = 96;

  private final Map<Address, Map<String, Object>> byDocument = new TreeMap<>();

  /**
   * Reads the fields of a page's documents.
   *
   * @param fieldsByLabel for each name as the request spelled it, the field that it means
   */
  public ShownFields(View view, Map<String, String> fieldsByLabel, List<Address> documents)
      throws IOException {
    if (!fieldsByLabel.isEmpty()) {
      documents.forEach(document -> byDocument.put(document, new LinkedHashMap<>()));
    }
    long bytes = 0;
    for (Map.Entry<String, String> field : fieldsByLabel.entrySet()) {
      for (Map.Entry<Address, Map<String, Object>> shown : byDocument.entrySet()) {
        view.deadline().step();
        Address document = shown.getKey();
        List<String> values = new ArrayList<>(1);
        for (BytesRef value :
            document.segment().column(field.getValue()).values(document.docId())) {
          bytes += value.length;
          if (bytes > MAX_PAGE_BYTES) {
            throw RefusedException.invalid(
                "page_too_large",
                "The fields of this page hold over 16 MiB. Lower 'limit', or ask for fewer fields.");
          }
          view.memory().draw(BYTES_PER_VALUE + (long) Character.BYTES * value.length);
          values.add(value.utf8ToString());
        }
        if (!values.isEmpty()) {
          shown.getValue().put(field.getKey(), values.size() == 1 ? values.get(0) : values);
        }
      }
      view.turnTo(null);
    }
  }

  /** Each field's value, or a list if it has several. Null if the request asked for no field. */
  public @Nullable Map<String, Object> of(Address document) {
    return byDocument.get(document);
  }
}
