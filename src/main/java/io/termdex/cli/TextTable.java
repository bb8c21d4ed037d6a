package io.termdex.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** Lays JSON out as a table for a terminal. */
final class TextTable {
  private static final int MOST_CHARACTERS = 100;
  private static final Set<String> NOT_SHOWN = Set.of("generation", "parsed", "match");

  private TextTable() {}

  /** Prints a page's list of entries, and under it the page's other values. */
  static void printPage(JsonNode page, Shell shell) throws IOException {
    List<String> notes = new ArrayList<>();
    for (Map.Entry<String, JsonNode> part : page.properties()) {
      JsonNode value = part.getValue();
      if (value.isArray() && (value.isEmpty() || value.get(0).isObject())) {
        print(value.valueStream().map(TextTable::cellsOf).toList(), shell);
      } else if (part.getKey().equals("next") && !value.isNull()) {
        notes.add("For more, raise --limit or add --cursor=" + value.asString());
      } else if (!value.isNull() && !NOT_SHOWN.contains(part.getKey())) {
        notes.add(part.getKey() + ": " + textOf(value));
      }
    }
    for (String note : notes) {
      shell.print(note);
    }
  }

  /**
   * An entry's values by their columns. Those of a nested object get columns of their own, and a
   * null gets none.
   */
  static Map<String, String> cellsOf(JsonNode entry) {
    Map<String, String> cells = new LinkedHashMap<>();
    entry.forEachEntry(
        (name, value) -> {
          if (value.isObject()) {
            cellsOf(value).forEach((inner, cell) -> cells.put(name + "." + inner, cell));
          } else if (!value.isNull()) {
            cells.put(name, oneLine(textOf(value)));
          }
        });
    return cells;
  }

  static void print(List<Map<String, String>> rows, Shell shell) throws IOException {
    Map<String, Integer> widths = new LinkedHashMap<>();
    rows.forEach(
        row ->
            row.forEach(
                (column, cell) ->
                    widths.merge(
                        column, Math.max(oneLine(column).length(), cell.length()), Math::max)));
    if (!rows.isEmpty()) {
      printRow(widths, TextTable::oneLine, shell);
    }
    for (Map<String, String> row : rows) {
      printRow(widths, column -> row.getOrDefault(column, ""), shell);
    }
  }

  private static void printRow(
      Map<String, Integer> widths, UnaryOperator<String> cellOf, Shell shell) throws IOException {
    var line = new StringJoiner("  ");
    widths.forEach((column, width) -> line.add(StringUtils.rightPad(cellOf.apply(column), width)));
    shell.print(line.toString().stripTrailing());
  }

  private static String textOf(JsonNode value) {
    if (value.path(0).has("before")) {
      return aroundMatch(value.path(0));
    }
    if (value.isArray()) {
      return value.valueStream().map(TextTable::textOf).collect(Collectors.joining(" | "));
    }

    return value.isObject() ? value.toString() : value.isNull() ? "" : value.asString();
  }

  /** A cell has room for one snippet, and must not lose its match. */
  private static String aroundMatch(JsonNode snippet) {
    String before = StringUtils.right(snippet.path("before").asString(""), MOST_CHARACTERS / 3);
    return StringUtils.left(
        before + snippet.path("match").asString("") + snippet.path("after").asString(""),
        MOST_CHARACTERS);
  }

  private static String oneLine(String text) {
    return StringUtils.abbreviateMiddle(
        Shell.harmless(text.replaceAll("[\\t\\r\\n]+", " ")), "…", MOST_CHARACTERS);
  }
}
