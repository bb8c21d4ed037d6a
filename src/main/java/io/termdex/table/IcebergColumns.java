package io.termdex.table;

import io.termdex.source.document.Constant;
import io.termdex.source.document.TableSchema;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Puts an Iceberg table's columns and their fixed values in the terms of Termdex's readers. */
final class IcebergColumns {
  private final TableMetadata metadata;
  private final @Nullable NameMapping mapping;

  IcebergColumns(TableMetadata metadata) {
    this.metadata = metadata;
    String json = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    this.mapping = json == null ? null : NameMappingParser.fromJson(json);
  }

  /** The names of the columns in files that were written before the table, and so have no ids. */
  @Nullable NameMapping mapping() {
    return mapping;
  }

  TableSchema schema() {
    // Through a mapping, even a new column may find a field in an old file.
    int highestId = mapping == null ? metadata.lastColumnId() : Integer.MAX_VALUE;
    return new TableSchema(partsOf(metadata.schema().asStruct()), true, highestId);
  }

  private List<TableSchema.Column> partsOf(Type type) {
    return type.isNestedType()
        ? type.asNestedType().fields().stream().map(this::column).toList()
        : List.of();
  }

  private TableSchema.Column column(Types.NestedField field) {
    Type type = field.type();
    TableSchema.Kind kind =
        switch (type.typeId()) {
          case STRUCT -> TableSchema.Kind.STRUCT;
          case LIST -> TableSchema.Kind.LIST;
          case MAP -> TableSchema.Kind.MAP;
          case VARIANT -> TableSchema.Kind.VARIANT;
          default -> TableSchema.Kind.SCALAR;
        };
    return new TableSchema.Column(
        field.name(),
        field.fieldId(),
        storedNames(field),
        kind,
        kind == TableSchema.Kind.SCALAR ? type.toString() : "",
        partsOf(type),
        field.initialDefault() == null ? null : constant(type, field.initialDefault()));
  }

  private List<String> storedNames(Types.NestedField field) {
    if (mapping == null) {
      return List.of(field.name());
    }
    MappedField mapped = mapping.find(field.fieldId());
    return mapped == null ? List.of() : mapped.names().stream().sorted().toList();
  }

  /** The values of the columns that the file was partitioned by as they are, with no transform. */
  Map<String, Constant> constantsOf(FileScanTask file) {
    Map<String, Constant> constants = new TreeMap<>();
    List<PartitionField> fields = file.spec().fields();
    for (int i = 0; i < fields.size(); i++) {
      int id = fields.get(i).sourceId();
      String name = metadata.schema().findColumnName(id);
      if (name != null && fields.get(i).transform().isIdentity()) {
        Object value = file.partition().get(i, Object.class);
        constants.put(name, constant(metadata.schema().findType(id), value));
      }
    }
    return constants;
  }

  private static Constant constant(Type type, @Nullable Object stored) {
    if (stored == null) {
      return Constant.of(null);
    }
    return Constant.of(
        switch (type.typeId()) {
          case STRING -> stored.toString();
          case DATE -> DateTimeUtil.dateFromDays((Integer) stored);
          case TIME -> DateTimeUtil.timeFromMicros((Long) stored);
          case TIMESTAMP ->
              ((Types.TimestampType) type).shouldAdjustToUTC()
                  ? DateTimeUtil.timestamptzFromMicros((Long) stored).toInstant()
                  : DateTimeUtil.timestampFromMicros((Long) stored);
          case TIMESTAMP_NANO ->
              ((Types.TimestampNanoType) type).shouldAdjustToUTC()
                  ? DateTimeUtil.timestamptzFromNanos((Long) stored).toInstant()
                  : DateTimeUtil.timestampFromNanos((Long) stored);
          case UUID -> stored instanceof ByteBuffer b ? UUIDUtil.convert(b.duplicate()) : stored;
          default -> stored instanceof ByteBuffer b ? ByteBuffers.toByteArray(b) : stored;
        });
  }
}
