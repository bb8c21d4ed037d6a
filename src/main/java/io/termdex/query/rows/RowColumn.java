package io.termdex.query.rows;

import java.util.function.Predicate;

/**
 * A column of the rows.
 *
 * @param label its name in the reply
 * @param field the field that it shows, unless it shows only the text
 */
public record RowColumn(String label, String field, Shows shows) {
  public static final String ID = "_id";
  static final String INDEX = "_index";
  public static final String TEXT = "text";

  public enum Shows {
    FIELD,
    /** The field, or the text of a document that is no record and has no value of the field. */
    FIELD_OR_TEXT,
    TEXT
  }

  /**
   * A name for a column that Termdex adds. If the data has its own {@code _id}, it is {@code __id}.
   */
  public static String freeName(String wanted, Predicate<String> isTaken) {
    String name = wanted;
    while (isTaken.test(name)) {
      name = "_" + name;
    }
    return name;
  }
}
