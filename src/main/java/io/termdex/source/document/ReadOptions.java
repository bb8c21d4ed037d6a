package io.termdex.source.document;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import io.termdex.value.Conventions;
import io.termdex.value.ValueReader;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a request wants its files read.
 *
 * @param unit what a document is; null lets each file's type decide
 * @param charset a JDK charset name or {@code auto}; null for UTF-8 or what the file declares
 * @param idField the field that holds a record's id; null for an upload's {@code id}, if there is
 *     one; {@link #NO_ID_FIELD} for no field
 * @param textFields the fields that hold a record's text; empty for all but the id
 * @param idPrefix what goes before a record's own id
 * @param header whether a table has a header row; null lets its name and the other options decide
 * @param columns the names of a table's columns; empty for those in its header
 * @param pattern a {@link LinePattern} for each line's fields, which implies that lines are the
 *     unit, or events if it has a group named {@code time}
 * @param delimiter what parts a table's cells, as it was typed; null lets its first rows decide
 * @param headerLine the number of the line that is a table's header; null lets its first rows
 *     decide
 */
public record ReadOptions(
    @Nullable Unit unit,
    @Nullable String charset,
    @Nullable String idField,
    List<String> textFields,
    String idPrefix,
    @Nullable Boolean header,
    List<String> columns,
    @Nullable String pattern,
    @Nullable String delimiter,
    @Nullable Integer headerLine,
    Conventions conventions) {

  public static final ReadOptions DEFAULTS = new ReadOptions(null, null, null, List.of(), "");

  /** The {@code idField} that gives each record the id of its place in the file. */
  static final String NO_ID_FIELD = "none";

  /** What one document is. */
  public enum Unit {
    FILE,
    LINE,
    EVENT,
    RECORD
  }

  public ReadOptions {
    if (unit == null && pattern != null) {
      unit = pattern.contains("(?<time>") || pattern.contains("(?P<time>") ? Unit.EVENT : Unit.LINE;
    }
    // The jobs and mirrors that 1.0.0 and 2.0.0 stored have none.
    conventions = Objects.requireNonNullElse(conventions, Conventions.NONE);
  }

  /** Makes options with no pattern, delimiter or conventions. */
  public ReadOptions(
      @Nullable Unit unit,
      @Nullable String charset,
      @Nullable String idField,
      List<String> textFields,
      String idPrefix,
      @Nullable Boolean header,
      List<String> columns) {
    this(
        unit,
        charset,
        idField,
        textFields,
        idPrefix,
        header,
        columns,
        null,
        null,
        null,
        Conventions.NONE);
  }

  /** Makes options that say nothing about tables. */
  public ReadOptions(
      @Nullable Unit unit,
      @Nullable String charset,
      @Nullable String idField,
      List<String> textFields,
      String idPrefix) {
    this(unit, charset, idField, textFields, idPrefix, null, List.of());
  }

  public ReadOptions withCharset(String charset) {
    return with(charset, idField, conventions);
  }

  /**
   * Takes ids from a field only if the request names one. Files under a path are read so, since ids
   * start again in each day's file.
   */
  public ReadOptions withoutIdsUnasked() {
    return idField == null ? with(charset, NO_ID_FIELD, conventions) : this;
  }

  /** The options for a file that was modified or uploaded at this time. */
  public ReadOptions forFileOf(Instant time) {
    return with(charset, idField, conventions.forFileOf(time));
  }

  private ReadOptions with(
      @Nullable String otherCharset, @Nullable String otherIdField, Conventions otherConventions) {
    return new ReadOptions(
        unit,
        otherCharset,
        otherIdField,
        textFields,
        idPrefix,
        header,
        columns,
        pattern,
        delimiter,
        headerLine,
        otherConventions);
  }

  /** Whether a record's id may come from one of its fields. */
  public boolean takesOwnIds() {
    return !NO_ID_FIELD.equals(idField);
  }

  /** Refuses options that are unknown or contradict each other. */
  public void validate() {
    try {
      statedCharset();
    } catch (IllegalArgumentException e) {
      throw RefusedException.invalid(
          "unknown_charset",
          "There is no charset named '"
              + charset
              + "'. Use auto, or a name such as UTF-8, windows-1252, GBK or Shift_JIS.");
    }
    if (pattern != null && (!asksForLinesOrEvents() || asksForRecords())) {
      throw RefusedException.invalid(
          "conflicting_options",
          "pattern applies to lines and events only. Leave out unit and the options for records, or the pattern.");
    }
    linePattern();
    statedDelimiter();
    conventions.validate();
    if (headerLine != null && headerLine < 1) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'headerLine' counts lines from 1. For a table with no header, give header=false.");
    }
    if (headerLine != null && Objects.equals(header, false)) {
      throw RefusedException.invalid(
          "conflicting_options", "headerLine says that there is a header. Leave out header=false.");
    }
    if (asksForRecords() && (unit == Unit.FILE || asksForLinesOrEvents())) {
      throw RefusedException.invalid(
          "conflicting_options",
          "idField, textField, header, headerLine, columns and delimiter apply to records only. Use unit=record, or leave them out.");
    }
    if (namedFields().stream().anyMatch(String::isBlank)) {
      throw RefusedException.invalid(
          "invalid_field", "idField or textField is empty. Name a field, or leave it out.");
    }
    if (columns.stream().anyMatch(String::isBlank) || Set.copyOf(columns).size() < columns.size()) {
      throw RefusedException.invalid(
          "invalid_field",
          "columns has an empty or repeated name. Name each column once: columns=a,b,c.");
    }
  }

  public boolean asksForLinesOrEvents() {
    return unit == Unit.LINE || unit == Unit.EVENT;
  }

  public boolean asksForRecords() {
    return unit == Unit.RECORD || namesFields() || describesTable();
  }

  public boolean describesTable() {
    return statesHeader() || !columns.isEmpty() || delimiter != null;
  }

  /** Whether the request says that a table has a header, or that it has none. */
  public boolean statesHeader() {
    return header != null || headerLine != null;
  }

  /** Whether a table has a header, given whether such a file usually has one. */
  public boolean hasHeader(boolean usually) {
    return header != null ? header : headerLine != null || (usually && columns.isEmpty());
  }

  public boolean namesFields() {
    return (idField != null && takesOwnIds()) || !textFields.isEmpty();
  }

  /** The fields that the request names, which every record must have. */
  public List<String> namedFields() {
    return idField == null || !takesOwnIds()
        ? textFields
        : Stream.concat(Stream.of(idField), textFields.stream()).toList();
  }

  /** Compiles the pattern, if there is one, for one file. */
  @CanIgnoreReturnValue
  public @Nullable LinePattern linePattern() {
    return pattern == null ? null : new LinePattern(pattern, conventions);
  }

  /** The ASCII character that the request gives as the delimiter, if it gives one. */
  @CanIgnoreReturnValue
  public @Nullable Character statedDelimiter() {
    return delimiter == null ? null : Delimiters.parse(delimiter);
  }

  /**
   * Makes the reader that finds numbers and times in values such as JSON's strings. Make one for
   * each file, not for each value.
   */
  public ValueReader valueReader() {
    return ValueReader.of(conventions);
  }

  public boolean detectsCharset() {
    return "auto".equalsIgnoreCase(charset);
  }

  public @Nullable Charset statedCharset() {
    return charset == null || detectsCharset() ? null : Charset.forName(charset);
  }
}
