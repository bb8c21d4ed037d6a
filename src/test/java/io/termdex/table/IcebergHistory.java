package io.termdex.table;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;

/** Changes an Iceberg table at random. Each of its values is a single word. */
final class IcebergHistory {
  enum Step {
    APPEND,
    DELETE_BY_POSITION,
    UPDATE,
    UPSERT,
    DROP_FILE,
    COMPACT,
    ROLL_BACK,
    REPARTITION,
    ADD_COLUMN,
    ADD_NESTED_COLUMN,
    RENAME_COLUMN,
    REPLACE_COLUMN,
    DROP_COLUMN
  }

  private static final int ID = 1;
  private static final int CITY = 3;

  final IcebergTable rows;
  private final Table table;
  private final Random random;
  private final int formatVersion;
  private final boolean hasDefaults;
  private long nextId;
  private int nextName;

  IcebergHistory(String folder, int formatVersion, Random random) {
    this.rows = IcebergTable.create(folder, new Configuration(), formatVersion);
    this.table = rows.table();
    this.random = random;
    this.formatVersion = formatVersion;
    this.hasDefaults = formatVersion >= 3 && random.nextBoolean();
  }

  /** The first format has no deletes of single rows. */
  boolean allows(Step step) {
    return formatVersion > 1
        || !List.of(Step.DELETE_BY_POSITION, Step.UPDATE, Step.UPSERT).contains(step);
  }

  void take(Step step) throws IOException {
    // Iceberg's own reader of ORC knows no defaults.
    var formats = List.of(FileFormat.PARQUET, FileFormat.AVRO, FileFormat.ORC);
    rows.writeAs(formats.get(random.nextInt(hasDefaults ? 2 : 3)));
    if (rows.rows().isEmpty()) {
      rows.append(newRows());
    }
    Object someId = any(rows.rows().stream().map(row -> row.values().get(0)).sorted().toList());
    var columns = table.updateSchema();
    String name = "c" + nextName++;
    switch (step) {
      case APPEND -> rows.append(newRows());
      case DELETE_BY_POSITION ->
          rows.deleteByPosition(row -> row.get(0).equals(someId) || (long) row.get(0) % 7 == 0);
      case UPDATE -> rows.deleteByPosition(row -> row.get(0).equals(someId), rowWith(someId));
      case UPSERT -> rows.deleteByEquality(nameOf(ID), List.of(someId), rowWith(someId));
      case DROP_FILE -> dropFileOf(someId);
      case COMPACT -> rows.compact();
      case ROLL_BACK ->
          table.manageSnapshots().rollbackTo(any(SnapshotUtil.currentAncestorIds(table))).commit();
      case REPARTITION -> repartition(name);
      case ADD_COLUMN ->
          columns
              .addColumn(name, Types.StringType.get(), hasDefaults ? Literal.of(word()) : null)
              .commit();
      case ADD_NESTED_COLUMN -> columns.addColumn(name, nested()).commit();
      case RENAME_COLUMN -> columns.renameColumn(any(namedFields()), name).commit();
      case REPLACE_COLUMN, DROP_COLUMN -> drop(step == Step.REPLACE_COLUMN);
    }
  }

  private void dropFileOf(Object id) throws IOException {
    var row = rows.rows().stream().filter(one -> one.values().get(0).equals(id)).findAny();
    table.newDelete().deleteFile(row.orElseThrow().file()).commit();
  }

  private void repartition(String name) {
    var identity = table.spec().fields().stream().filter(f -> f.transform().isIdentity()).findAny();
    if (identity.isPresent()) {
      table.updateSpec().removeField(identity.get().name()).commit();
    } else {
      table.updateSpec().addField("by_" + name, Expressions.ref(nameOf(CITY))).commit();
    }
  }

  private void drop(boolean addsItAgain) {
    List<String> spare =
        table.schema().columns().stream()
            .filter(column -> column.fieldId() != ID && column.fieldId() != CITY)
            .map(Types.NestedField::name)
            .toList();
    if (!spare.isEmpty()) {
      String name = any(spare);
      table.updateSchema().deleteColumn(name).commit();
      if (addsItAgain) {
        table.updateSchema().addColumn(name, Types.StringType.get()).commit();
      }
    }
  }

  private List<String> namedFields() {
    return table.schema().idToName().values().stream()
        .filter(name -> !name.endsWith(".element"))
        .sorted()
        .toList();
  }

  private static Type nested() {
    return Types.StructType.of(
        Types.NestedField.optional(1, "one", Types.StringType.get()),
        Types.NestedField.optional(
            2, "many", Types.ListType.ofOptional(3, Types.StringType.get())));
  }

  private Record[] newRows() {
    return LongStream.range(0, 2 + random.nextInt(6))
        .mapToObj(unused -> rowWith(nextId++))
        .toArray(Record[]::new);
  }

  private Record rowWith(Object id) {
    var row = (Record) valueOf(table.schema().asStruct());
    row.set(0, id);
    return row;
  }

  private Object valueOf(Type type) {
    if (type.isStructType()) {
      Record record = GenericRecord.create(type.asStructType());
      type.asStructType().fields().forEach(f -> record.setField(f.name(), valueOf(f.type())));
      return record;
    }
    if (type.isListType()) {
      return Stream.generate(this::word).limit(random.nextInt(3)).toList();
    }
    return random.nextInt(6) == 0 ? null : word();
  }

  private String word() {
    return "w" + random.nextInt(9);
  }

  private String nameOf(int id) {
    return table.schema().findColumnName(id);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
