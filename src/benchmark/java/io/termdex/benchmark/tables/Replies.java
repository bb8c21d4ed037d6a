package io.termdex.benchmark.tables;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Brings the answers of Termdex and DuckDB into one form, so that they can be compared. */
final class Replies {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]+Z?");

  /** A mean may differ in its last digits. */
  private static final MathContext COMPARED_DIGITS = new MathContext(13);

  private Replies() {}

  /**
   * A reply as a table. A group gives its values, its documents and its statistics. A hit gives the
   * fields that were asked for. With neither, the one cell is the number of documents.
   */
  static List<List<String>> rows(Question question, JsonNode reply) {
    List<List<String>> rows = new ArrayList<>();
    if (reply.has("groups")) {
      for (JsonNode group : reply.required("groups")) {
        JsonNode value = group.required("value");
        List<String> row = new ArrayList<>();
        (value.isArray() ? value : List.of(value)).forEach(part -> row.add(part.asString()));
        row.add(group.required("documentCount").asString());
        row.addAll(cells(group.path("stats"), question.parameter("stat")));
        rows.add(row);
      }
    } else if (question.parameter("field").isEmpty()) {
      rows.add(List.of(reply.required(reply.has("hits") ? "total" : "documentCount").asString()));
    } else {
      for (JsonNode hit : reply.required("hits")) {
        rows.add(cells(hit.path("fields"), question.parameter("field")));
      }
    }
    return rows;
  }

  /** Spells numbers and times in one way. It sorts the rows, unless their order was asked for. */
  static List<String> comparable(Question question, List<List<String>> rows) {
    Stream<String> spelled =
        rows.stream().map(row -> row.stream().map(Replies::spelled).toList().toString());
    return (question.parameter("sortBy").isEmpty() ? spelled.sorted() : spelled).toList();
  }

  private static List<String> cells(JsonNode object, List<String> names) {
    return names.stream().map(name -> object.path(name).asString("missing")).toList();
  }

  private static String spelled(String cell) {
    if (NUMBER.matcher(cell).matches()) {
      return new BigDecimal(cell).round(COMPARED_DIGITS).stripTrailingZeros().toPlainString();
    }
    return TIME.matcher(cell).matches()
        ? LocalDateTime.parse(cell.replace(' ', 'T').replace("Z", "")).toString()
        : cell;
  }
}
