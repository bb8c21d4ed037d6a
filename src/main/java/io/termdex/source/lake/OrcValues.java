package io.termdex.source.lake;

import io.termdex.source.document.TableSchema.Kind;
import io.termdex.source.record.Conversion;
import io.termdex.source.record.Projection;
import io.termdex.source.record.Projection.Member;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.ValueText;
import io.termdex.source.record.VariantValues;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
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
  private interface ColumnReader {
    void add(ColumnVector vector, int row);
  }

  /** Adds one row's fields of a struct, or of the table. */
  @FunctionalInterface
  private interface StructReader {
    void add(ColumnVector[] vectors, int row);
  }

  private static final String ICEBERG_ID = "iceberg.id";

  private final RowBuilder rows;
  private final boolean[] isRead;
  private final StructReader row;

  /** A row that is no struct is the one field {@code value}. */
  OrcValues(TypeDescription schema, RowBuilder rows) {
    this.rows = rows;
    isRead = new boolean[schema.getMaximumId() + 1];
    isRead[0] = true;
    row =
        fields(
            namesOf(schema),
            isStruct(schema) ? schema.getChildren() : List.of(schema),
            rows.projection());
  }

  static List<String> namesOf(TypeDescription schema) {
    return isStruct(schema) ? schema.getFieldNames() : List.of("value");
  }

  static boolean isOfIceberg(TypeDescription schema) {
    return isStruct(schema)
        && schema.getChildren().stream()
            .anyMatch(type -> type.getAttributeValue(ICEBERG_ID) != null);
  }

  private static boolean isStruct(TypeDescription type) {
    return type.getCategory() == TypeDescription.Category.STRUCT;
  }

  /** Which columns are needed, by their ids in the file. */
  boolean[] included() {
    return isRead;
  }

  void addRow(ColumnVector[] columns, int at) {
    row.add(columns, at);
  }

  private ColumnReader column(TypeDescription type, Projection projection) {
    isRead[type.getId()] = true;
    ColumnReader content =
        switch (type.getCategory()) {
          case LIST -> list(type, projection);
          case MAP -> map(type, projection);
          case UNION -> union(type, projection);
          case STRUCT ->
              projection.is(Kind.VARIANT)
                      || "VARIANT".equals(type.getAttributeValue("iceberg.struct-type"))
                  ? variant(type)
                  : struct(type, projection);
          default -> scalar(type, projection, rows::add);
        };
    return orElse(content, rows::addNull);
  }

  private ColumnReader scalar(
      TypeDescription type, Projection projection, BiConsumer<Scalar, ByteBuffer> target) {
    isRead[type.getId()] = true;
    Scalar scalar = scalarOf(type);
    BiConsumer<Scalar, ByteBuffer> converted = conversion(type, projection).before(target);
    return (vector, at) -> converted.accept(scalar, text(type, vector, at));
  }

  private static ColumnReader orElse(ColumnReader content, Runnable ifNull) {
    return (vector, row) -> {
      int at = vector.isRepeating ? 0 : row;
      if (isNull(vector, at)) {
        ifNull.run();
      } else {
        content.add(vector, at);
      }
    };
  }

  /** ORC has no UUID and no time of day, so Iceberg marks them with attributes. */
  private Conversion conversion(TypeDescription type, Projection projection) {
    if (projection.isOfTable()) {
      return projection.conversion(type.getCategory() == TypeDescription.Category.FLOAT);
    }
    if ("UUID".equals(type.getAttributeValue("iceberg.binary-type"))) {
      return Conversion.to("uuid", /* isStoredAsFloat= */ false, rows.hasZone());
    }
    return "TIME".equals(type.getAttributeValue("iceberg.long-type"))
        ? Conversion.to("time", /* isStoredAsFloat= */ false, rows.hasZone())
        : Conversion.NONE;
  }

  private StructReader fields(
      List<String> names, List<TypeDescription> types, Projection projection) {
    Projection.Struct struct =
        projection.struct(
            IntStream.range(0, names.size())
                .mapToObj(i -> stored(names.get(i), types.get(i)))
                .toList());
    Member[] members = struct.members().toArray(Member[]::new);
    ColumnReader[] columns = new ColumnReader[members.length];
    Arrays.setAll(columns, i -> column(types.get(members[i].place()), members[i].projection()));
    return (vectors, row) -> {
      for (int i = 0; i < members.length; i++) {
        members[i].before().accept(rows);
        rows.key(members[i].name());
        columns[i].add(vectors[members[i].place()], row);
      }
      struct.after().accept(rows);
    };
  }

  private static Projection.Stored stored(String name, TypeDescription type) {
    String id = type.getAttributeValue(ICEBERG_ID);
    return new Projection.Stored(name, id == null ? null : Integer.valueOf(id));
  }

  private ColumnReader struct(TypeDescription type, Projection projection) {
    StructReader fields = fields(type.getFieldNames(), type.getChildren(), projection);
    return (vector, row) -> {
      rows.startObject();
      fields.add(((StructColumnVector) vector).fields, row);
      rows.endObject();
    };
  }

  private ColumnReader variant(TypeDescription type) {
    int metadata = type.getFieldNames().indexOf("metadata");
    int value = type.getFieldNames().indexOf("value");
    if (metadata < 0 || value < 0 || type.getChildren().size() != 2) {
      throw new IllegalArgumentException("a VARIANT is not made of metadata and a value");
    }
    type.getChildren().forEach(part -> isRead[part.getId()] = true);
    return (vector, row) -> {
      ColumnVector[] parts = ((StructColumnVector) vector).fields;
      VariantValues.add(bytesOf(parts[metadata], row), bytesOf(parts[value], row), rows, rows);
    };
  }

  private static ByteBuffer bytesOf(ColumnVector vector, int row) {
    int at = vector.isRepeating ? 0 : row;
    return isNull(vector, at)
        ? ByteBuffer.allocate(0)
        : bytes((BytesColumnVector) vector, at).slice();
  }

  private ColumnReader list(TypeDescription type, Projection projection) {
    ColumnReader element = column(type.getChildren().get(0), projection.item());
    return (vector, row) -> {
      var list = (ListColumnVector) vector;
      rows.startList();
      for (int i = 0; i < list.lengths[row]; i++) {
        element.add(list.child, (int) list.offsets[row] + i);
      }
      rows.endList();
    };
  }

  private ColumnReader map(TypeDescription type, Projection projection) {
    TypeDescription keyType = type.getChildren().get(0);
    if (keyType.getChildren() != null) {
      return entries(type, projection);
    }
    ColumnReader key = orElse(scalar(keyType, projection.key(), rows::key), () -> rows.key(""));
    ColumnReader value = column(type.getChildren().get(1), projection.value());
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
  private ColumnReader entries(TypeDescription type, Projection projection) {
    ColumnReader key = column(type.getChildren().get(0), projection.key());
    ColumnReader value = column(type.getChildren().get(1), projection.value());
    return (vector, row) -> {
      var map = (MapColumnVector) vector;
      rows.startList();
      for (int i = 0; i < map.lengths[row]; i++) {
        rows.startObject();
        rows.key("key");
        key.add(map.keys, (int) map.offsets[row] + i);
        rows.key("value");
        value.add(map.values, (int) map.offsets[row] + i);
        rows.endObject();
      }
      rows.endList();
    };
  }

  private ColumnReader union(TypeDescription type, Projection projection) {
    List<ColumnReader> choices =
        type.getChildren().stream().map(choice -> column(choice, projection)).toList();
    return (vector, row) -> {
      var union = (UnionColumnVector) vector;
      choices.get(union.tags[row]).add(union.fields[union.tags[row]], row);
    };
  }

  private Scalar scalarOf(TypeDescription type) {
    return switch (type.getCategory()) {
      case STRING, VARCHAR, CHAR -> Scalar.STRING;
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> Scalar.LITERAL;
      case TIMESTAMP -> Scalar.ofTime(rows.hasZone());
      case DATE, TIMESTAMP_INSTANT -> Scalar.PRINTED;
      default -> Scalar.BYTES; // Binary, geometry and geography.
    };
  }

  private ByteBuffer text(TypeDescription type, ColumnVector vector, int at) {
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
