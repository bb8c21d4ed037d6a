package io.termdex.table;

import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.VariantType;
import io.termdex.source.document.Constant;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.TableSchema.Column;
import io.termdex.source.document.TableSchema.Kind;
import io.termdex.source.document.UnreadableException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A Delta table's columns, and which of them it is partitioned by. */
final class DeltaColumns {
  private final boolean mapped;
  private final TableSchema schema;
  private final List<StructField> partitionedBy;

  DeltaColumns(Metadata metadata) {
    Map<String, String> settings = metadata.getConfiguration();
    ColumnMappingMode mode = ColumnMapping.getColumnMappingMode(settings);
    mapped = mode != ColumnMappingMode.NONE;
    // Without the setting any id may have been used, so no new column is taken to be empty.
    String highestId = settings.get(ColumnMapping.COLUMN_MAPPING_MAX_COLUMN_ID_KEY);
    schema =
        new TableSchema(
            columnsOf(metadata.getSchema()),
            mode == ColumnMappingMode.ID,
            !mapped
                ? TableSchema.NO_ID
                : highestId == null ? Integer.MAX_VALUE : Integer.parseInt(highestId));
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(VectorUtils.<String>toJavaList(metadata.getPartitionColumns()));
    partitionedBy =
        metadata.getSchema().fields().stream().filter(it -> names.contains(it.getName())).toList();
  }

  TableSchema schema() {
    return schema;
  }

  /** Takes a file's partition values as the log has them: as text, by the stored names. */
  Map<String, Constant> constantsOf(Map<String, String> partitionValues)
      throws UnreadableException {
    Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    texts.putAll(partitionValues);
    Map<String, Constant> constants = new HashMap<>();
    for (StructField field : partitionedBy) {
      constants.put(field.getName(), DeltaPartitionValue.of(field, texts.get(storedName(field))));
    }
    return Map.copyOf(constants);
  }

  private String storedName(StructField field) {
    return mapped ? ColumnMapping.getPhysicalName(field) : field.getName();
  }

  private List<Column> columnsOf(StructType struct) {
    return struct.fields().stream()
        .map(field -> column(field.getName(), idOf(field), storedName(field), field.getDataType()))
        .toList();
  }

  private int idOf(StructField field) {
    return mapped ? ColumnMapping.getColumnId(field) : TableSchema.NO_ID;
  }

  private Column column(String name, int id, String storedName, DataType type) {
    Kind kind = type instanceof VariantType ? Kind.VARIANT : Kind.SCALAR;
    List<Column> children = List.of();
    if (type instanceof StructType struct) {
      kind = Kind.STRUCT;
      children = columnsOf(struct);
    } else if (type instanceof ArrayType list) {
      kind = Kind.LIST;
      children = List.of(part("element", list.getElementType()));
    } else if (type instanceof MapType map) {
      kind = Kind.MAP;
      children = List.of(part("key", map.getKeyType()), part("value", map.getValueType()));
    }
    String scalar = kind == Kind.SCALAR ? spelling(type) : "";
    return new Column(name, id, List.of(storedName), kind, scalar, children, null);
  }

  private Column part(String name, DataType type) {
    return column(name, TableSchema.NO_ID, name, type);
  }

  /** The type as Iceberg spells it. */
  static String spelling(DataType type) {
    if (type instanceof DecimalType decimal) {
      return "decimal(" + decimal.getPrecision() + ", " + decimal.getScale() + ")";
    }
    if (type instanceof StringType) {
      return "string"; // Whatever its collation.
    }
    if (type instanceof GeometryType || type instanceof GeographyType) {
      return type instanceof GeometryType ? "geometry" : "geography";
    }
    return switch (type.toString()) {
      case "byte", "short", "integer" -> "int";
      case "timestamp" -> "timestamptz";
      case "timestamp_ntz" -> "timestamp";
      default -> type.toString();
    };
  }
}
