package io.termdex.source.lake;

import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.ValueText;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;

/** Gives each ORC row as it would be written in JSON. */
final class OrcValues {
  /** Adds one row's value of a column, with all that is nested in it. */
  @FunctionalInterface
  interface Column {
    void add(ColumnVector vector, int row);
  }

  private OrcValues() {}

  /** A column of the table, or a field of a struct. */
  static Column member(String key, TypeDescription type, RowBuilder rows) {
    Column value = column(type, rows);
    return (vector, row) -> {
      rows.key(key);
      value.add(vector, row);
    };
  }

  private static Column column(TypeDescription type, RowBuilder rows) {
    Column content =
        switch (type.getCategory()) {
          case LIST -> list(type, rows);
          case MAP -> map(type, rows);
          case UNION -> union(type, rows);
          case STRUCT -> struct(type, rows);
          default -> (vector, at) -> rows.add(scalarOf(type, rows), text(type, vector, at, rows));
        };
    return orElse(content, rows::addNull);
  }

  private static Column orElse(Column content, Runnable ifNull) {
    return (vector, row) -> {
      int at = vector.isRepeating ? 0 : row;
      if (isNull(vector, at)) {
        ifNull.run();
      } else {
        content.add(vector, at);
      }
    };
  }

  private static Column struct(TypeDescription type, RowBuilder rows) {
    Column[] fields = new Column[type.getChildren().size()];
    Arrays.setAll(
        fields, i -> member(type.getFieldNames().get(i), type.getChildren().get(i), rows));
    return (vector, row) -> {
      rows.startObject();
      for (int i = 0; i < fields.length; i++) {
        fields[i].add(((StructColumnVector) vector).fields[i], row);
      }
      rows.endObject();
    };
  }

  private static Column list(TypeDescription type, RowBuilder rows) {
    Column element = column(type.getChildren().get(0), rows);
    return (vector, row) -> {
      var list = (ListColumnVector) vector;
      rows.startList();
      for (int i = 0; i < list.lengths[row]; i++) {
        element.add(list.child, (int) list.offsets[row] + i);
      }
      rows.endList();
    };
  }

  private static Column map(TypeDescription type, RowBuilder rows) {
    TypeDescription keyType = type.getChildren().get(0);
    if (keyType.getChildren() != null) {
      return entries(type, rows);
    }
    Column key =
        orElse(
            (vector, at) -> rows.key(scalarOf(keyType, rows), text(keyType, vector, at, rows)),
            () -> rows.key(""));
    Column value = column(type.getChildren().get(1), rows);
    return (vector, row) -> {
      var map = (MapColumnVector) vector;
      rows.startObject();
      for (int i = 0; i < map.lengths[row]; i++) {
        key.add(map.keys, (int) map.offsets[row] + i);
        value.add(map.values, (int) map.offsets[row] + i);
      }
      rows.endObject();
    };
  }

  /** A map whose keys are nested themselves is a list of its entries. */
  private static Column entries(TypeDescription type, RowBuilder rows) {
    Column key = member("key", type.getChildren().get(0), rows);
    Column value = member("value", type.getChildren().get(1), rows);
    return (vector, row) -> {
      var map = (MapColumnVector) vector;
      rows.startList();
      for (int i = 0; i < map.lengths[row]; i++) {
        rows.startObject();
        key.add(map.keys, (int) map.offsets[row] + i);
        value.add(map.values, (int) map.offsets[row] + i);
        rows.endObject();
      }
      rows.endList();
    };
  }

  private static Column union(TypeDescription type, RowBuilder rows) {
    List<Column> choices = type.getChildren().stream().map(choice -> column(choice, rows)).toList();
    return (vector, row) -> {
      var union = (UnionColumnVector) vector;
      choices.get(union.tags[row]).add(union.fields[union.tags[row]], row);
    };
  }

  private static Scalar scalarOf(TypeDescription type, RowBuilder rows) {
    return switch (type.getCategory()) {
      case STRING, VARCHAR, CHAR -> Scalar.STRING;
      case BINARY -> Scalar.BYTES;
      case TIMESTAMP -> rows.hasZone() ? Scalar.STRING : Scalar.PRINTED;
      case DATE, TIMESTAMP_INSTANT -> Scalar.PRINTED;
      default -> Scalar.LITERAL;
    };
  }

  private static ByteBuffer text(
      TypeDescription type, ColumnVector vector, int at, RowBuilder rows) {
    return switch (type.getCategory()) {
      case BOOLEAN -> ValueText.of(((LongColumnVector) vector).vector[at] != 0);
      case BYTE, SHORT, INT, LONG -> ValueText.ofLong(((LongColumnVector) vector).vector[at]);
      case FLOAT -> ValueText.ofFloat((float) ((DoubleColumnVector) vector).vector[at]);
      case DOUBLE -> ValueText.ofDouble(((DoubleColumnVector) vector).vector[at]);
      case DECIMAL ->
          ValueText.of(((DecimalColumnVector) vector).vector[at].toFormatString(type.getScale()));
      case DATE -> ValueText.of(LocalDate.ofEpochDay(((LongColumnVector) vector).vector[at]));
      case TIMESTAMP ->
          ValueText.ofTime(instant((TimestampColumnVector) vector, at), rows.hasZone());
      case TIMESTAMP_INSTANT ->
          ValueText.ofTime(instant((TimestampColumnVector) vector, at), /* isLocal= */ false);
      default -> bytes((BytesColumnVector) vector, at);
    };
  }

  private static ByteBuffer bytes(BytesColumnVector vector, int at) {
    return vector.length[at] == 0
        ? ByteBuffer.allocate(0)
        : ByteBuffer.wrap(vector.vector[at], vector.start[at], vector.length[at]);
  }

  private static Instant instant(TimestampColumnVector vector, int at) {
    return Instant.ofEpochSecond(Math.floorDiv(vector.time[at], 1000), vector.nanos[at]);
  }

  private static boolean isNull(ColumnVector vector, int at) {
    return !vector.noNulls && vector.isNull[at];
  }
}
