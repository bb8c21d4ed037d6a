package io.termdex.query.bind;

import static java.util.stream.Collectors.joining;

import io.termdex.RefusedException;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.segment.fields.FieldsWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells which field a name means, and refuses one whose values are not all there. */
final class FieldNames {
  private static final int NAMES_IN_MESSAGE = 20;

  private final Scope scope;
  private final IndexFields fields;
  private final boolean isExact;
  private final Map<String, Optional<String>> found = new HashMap<>();

  FieldNames(Scope scope, IndexFields fields, Purpose purpose) {
    this.scope = scope;
    this.fields = fields;
    // If a delete by Status removed that field's last document, repeating it must not use status.
    this.isExact = purpose == Purpose.DELETION;
  }

  /**
   * Finds the field that is spelled so, or else the only one that differs in letter case. Returns
   * null if no live document has such a field.
   */
  @Nullable String find(String typed) throws IOException {
    Optional<String> field = found.get(typed);
    if (field == null) {
      field = Optional.ofNullable(lookUp(typed));
      found.put(typed, field);
    }
    return field.orElse(null);
  }

  /** As {@link #find}, for a name that must be a field. */
  String require(String typed) throws IOException {
    String field = find(typed);
    if (field != null) {
      return field;
    }
    requireAllHaveFields();
    // A deletion by filter can then be repeated after it took the field's last document.
    if (fields.names().contains(typed)) {
      return typed;
    }
    List<String> alike = inAnyCase(typed);
    throw RefusedException.invalid(
        "no_such_field",
        isExact && !alike.isEmpty()
            ? "The index has no field '%s', and a delete takes a name in its exact letter case. It has %s."
                .formatted(typed, String.join(", ", alike))
            : "The index has no field '%s'. To look for text with a colon, put it in quotation marks. GET /fields lists the fields: %s."
                .formatted(
                    typed, fields.names().stream().limit(NAMES_IN_MESSAGE).collect(joining(", "))));
  }

  /** Whether a name is a field in some letter case. It refuses nothing. */
  boolean isField(String typed) throws IOException {
    return !inAnyCase(typed).isEmpty() || isLacking(ValueCondition.equalInAnyCase(typed));
  }

  void requireAllHaveFields() throws IOException {
    Criterion ofFormat1 =
        segment -> segment.reader().hasFields() ? null : Criterion.EVERYTHING.in(segment);
    if (isLacking(value -> FieldsWriter.ALL_FIELDS.bytesEquals(value.text()))
        || scope.hasAny(ofFormat1)) {
      throw notStored(
          "Some of these documents were indexed by Termdex 1.0.0, which stored no fields. Add them again, with force=true for paths, or leave them out with sourcePrefix.");
    }
  }

  private @Nullable String lookUp(String typed) throws IOException {
    List<String> alike;
    if (fields.names().contains(typed) && isInUse(typed)) {
      alike = List.of(typed);
    } else {
      alike = isExact ? List.of() : inAnyCase(typed);
    }
    if (isLacking(
        isExact || alike.contains(typed)
            ? ValueCondition.equalTo(typed)
            : ValueCondition.equalInAnyCase(typed))) {
      throw notStored(
          "Some values of '%s' were not stored. A split of a file or folder keeps its first %d fields, and an index with storeText=false keeps no value over %d bytes. Search the text instead."
              .formatted(typed, FieldsWriter.MAX_FIELDS, FieldsWriter.LONGEST_WITHOUT_TEXT));
    }
    if (alike.size() > 1) {
      throw RefusedException.invalid(
          "no_such_field",
          "'%s' could mean the fields %s. Write one of them in its own letter case."
              .formatted(typed, alike.stream().limit(NAMES_IN_MESSAGE).collect(joining(" and "))));
    }
    if (alike.isEmpty()) {
      return null;
    }
    requireAllHaveFields();
    return alike.get(0);
  }

  private List<String> inAnyCase(String typed) throws IOException {
    List<String> alike = new ArrayList<>();
    for (String stored : fields.names()) {
      if (stored.equalsIgnoreCase(typed) && isInUse(stored)) {
        alike.add(stored);
      }
    }
    return alike;
  }

  /** Whether a document that is not deleted has the field, in scope or not. */
  private boolean isInUse(String name) throws IOException {
    return Scope.of(scope.view()).hasAny(IndexFields.meeting(name, ValueCondition.ANY));
  }

  /** Whether a document in scope has values that were not stored, of a field with such a name. */
  private boolean isLacking(ValueCondition name) throws IOException {
    return scope.hasAny(IndexFields.meeting(FieldsWriter.NOT_STORED, name));
  }

  private static RefusedException notStored(String detail) {
    return new RefusedException(RefusedException.Kind.CONFLICT, "fields_not_stored", detail);
  }
}
