package io.termdex.query.rows;

import io.termdex.RefusedException;
import io.termdex.memory.Allowance;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds a column for each field that some rows have: first the records' own, in their order, then
 * the other fields, and last the text of documents that are no records.
 */
final class Header {
  /** As many as Excel opens. More mean that the keys are data, such as ids. */
  private static final int MOST_COLUMNS = 16_384;

  private static final int BYTES_PER_COLUMN = 256;

  private final Allowance memory;
  private final Set<String> ofRecords = new LinkedHashSet<>();

  /** The names under which some row has a scalar. */
  private final Set<String> filled = new HashSet<>();

  private final NavigableSet<String> all = new TreeSet<>();
  private long lastShape;
  private boolean hasText;
  private boolean isTextTaken;

  Header(Allowance memory) {
    this.memory = memory;
  }

  void add(Row row) throws IOException {
    Outline record = row.outline();
    if (record == null) {
      hasText = true;
      isTextTaken |= !row.field(RowColumn.TEXT).isEmpty();
      row.fieldsNotStored().forEach(this::addFilled);
    } else if (record.version() != lastShape) {
      lastShape = record.version();
      for (Outline.Name name : record.names()) {
        if (name.leafCount > 0 && ofRecords.add(name.text)) {
          addName(name.text);
        }
        if (name.hasScalar) {
          filled.add(name.text);
        }
      }
    }
    for (String name : row.storedFields(filled)) {
      addFilled(name);
    }
  }

  List<RowColumn> columns() {
    Set<String> names = new LinkedHashSet<>(ofRecords);
    names.addAll(all);
    // A struct that is null in some rows is no column beside those of its fields.
    names.removeIf(name -> !filled.contains(name) && hasNamesUnder(name));
    String text = isTextTaken ? RowColumn.freeName(RowColumn.TEXT, all::contains) : RowColumn.TEXT;
    if (hasText) {
      names.add(text);
    }
    return names.stream()
        .map(
            name ->
                new RowColumn(
                    name,
                    name,
                    name.equals(text) ? RowColumn.Shows.FIELD_OR_TEXT : RowColumn.Shows.FIELD))
        .toList();
  }

  private boolean hasNamesUnder(String name) {
    String next = all.ceiling(name + ".");
    return next != null && next.startsWith(name + ".");
  }

  private void addFilled(String name) {
    filled.add(name);
    addName(name);
  }

  private void addName(String name) {
    if (all.add(name)) {
      if (all.size() > MOST_COLUMNS) {
        throw RefusedException.invalid(
            "too_many_columns",
            "These rows have more than %d fields. Choose some with 'field', or ask for format=jsonl."
                .formatted(MOST_COLUMNS));
      }
      memory.draw(BYTES_PER_COLUMN + 4L * name.length());
    }
  }
}
