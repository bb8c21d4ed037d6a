package io.termdex.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;

/** Writes an Iceberg table with Iceberg's own writers, and reads it with Iceberg's own reader. */
public final class IcebergTable {
  public static final Schema PEOPLE =
      new Schema(
          Types.NestedField.required(1, "id", Types.LongType.get()),
          Types.NestedField.optional(2, "name", Types.StringType.get()),
          Types.NestedField.optional(3, "city", Types.StringType.get()));

  /** A live row, and where it is stored. Positions count from 0. */
  public record Row(String file, long position, Record values) {}

  private final Table table;
  private FileFormat format = FileFormat.PARQUET;

  public IcebergTable(Table table) {
    this.table = table;
  }

  /** An empty table of {@link #PEOPLE} at any URI that Hadoop can write to. */
  public static IcebergTable create(String uri, Configuration conf, int formatVersion) {
    return create(uri, conf, formatVersion, PEOPLE);
  }

  public static IcebergTable create(
      String uri, Configuration conf, int formatVersion, Schema schema) {
    var properties = Map.of("format-version", String.valueOf(formatVersion));
    return new IcebergTable(
        new HadoopTables(conf).create(schema, PartitionSpec.unpartitioned(), properties, uri));
  }

  public Table table() {
    return table;
  }

  public String metadataFile() {
    return ((HasTableOperations) table).operations().current().metadataFileLocation();
  }

  /** Sets the format of the files that are written from now on. */
  public void writeAs(FileFormat format) {
    this.format = format;
  }

  /** A row with these values in its first columns. */
  public Record row(Object... values) {
    Record row = GenericRecord.create(table.schema());
    for (int i = 0; i < values.length; i++) {
      row.set(i, values[i]);
    }
    return row;
  }

  public void append(Record... rows) throws IOException {
    AppendFiles append = table.newAppend();
    write(List.of(rows)).forEach(append::appendFile);
    append.commit();
  }

  /** Writes a data file for each partition, and commits nothing. */
  public List<DataFile> write(List<Record> rows) throws IOException {
    Map<PartitionKey, List<Record>> byPartition = new HashMap<>();
    for (Record row : rows) {
      var key = new PartitionKey(table.spec(), table.schema());
      key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
      byPartition.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
    }
    List<DataFile> files = new ArrayList<>();
    for (var partition : byPartition.entrySet()) {
      StructLike key = table.spec().isUnpartitioned() ? null : partition.getKey();
      var writer = writers().build().newDataWriter(newFile(), table.spec(), key);
      try (writer) {
        partition.getValue().forEach(writer::write);
      }
      files.add(writer.toDataFile());
    }
    return files;
  }

  /**
   * Deletes rows and adds others in one commit: by position deletes in format 2, and by deletion
   * vectors in format 3.
   */
  public void deleteByPosition(Predicate<Record> which, Record... added) throws IOException {
    RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    List<Row> doomed = rows().stream().filter(row -> which.test(row.values())).toList();
    for (FileScanTask file : files()) {
      List<Long> positions =
          doomed.stream()
              .filter(row -> row.file().equals(file.file().location()))
              .map(Row::position)
              .toList();
      if (positions.isEmpty()) {
        continue;
      }
      if (TableUtil.formatVersion(table) < 3) {
        delta.addDeletes(positionDeletes(file, Map.of(file.file().location(), positions)));
      } else {
        addVector(delta, file, positions);
      }
    }
    write(List.of(added)).forEach(delta::addRows);
    delta.commit();
  }

  /** Writes one delete file for data files in the partition of the given one. */
  public DeleteFile positionDeletes(FileScanTask partition, Map<String, List<Long>> positionsByFile)
      throws IOException {
    var writer =
        writers()
            .build()
            .newPositionDeleteWriter(newFile(), partition.spec(), partition.partition());
    try (writer) {
      for (String file : positionsByFile.keySet().stream().sorted().toList()) {
        for (long position : positionsByFile.get(file)) {
          writer.write(PositionDelete.<Record>create().set(file, position));
        }
      }
    }
    return writer.toDeleteFile();
  }

  /** A file's new vector takes over all its earlier deletes by position. */
  private void addVector(RowDelta delta, FileScanTask file, List<Long> positions)
      throws IOException {
    List<DeleteFile> earlier =
        file.deletes().stream().filter(d -> d.content() == FileContent.POSITION_DELETES).toList();
    var loader = new BaseDeleteLoader(table.io()::newInputFile);
    var writer =
        new BaseDVFileWriter(
            () -> newFile(FileFormat.PUFFIN),
            path -> earlier.isEmpty() ? null : loader.loadPositionDeletes(earlier, path));
    try (writer) {
      positions.forEach(
          position ->
              writer.delete(file.file().location(), position, file.spec(), file.partition()));
    }
    writer.result().deleteFiles().forEach(delta::addDeletes);
    earlier.stream().filter(ContentFileUtil::isFileScoped).forEach(delta::removeDeletes);
  }

  /** Deletes the earlier rows that have one of these values in a column, in all partitions. */
  public void deleteByEquality(String column, List<?> values, Record... added) throws IOException {
    Schema key = table.schema().select(column);
    int[] ids = {table.schema().findField(column).fieldId()};
    var writer =
        writers()
            .equalityFieldIds(ids)
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(newFile(), table.specs().get(0), null);
    try (writer) {
      values.forEach(value -> writer.write(holding(key.asStruct(), value)));
    }
    RowDelta delta = table.newRowDelta().addDeletes(writer.toDeleteFile());
    write(List.of(added)).forEach(delta::addRows);
    delta.commit();
  }

  private static Record holding(Types.StructType type, Object value) {
    Record record = GenericRecord.create(type);
    var inner = type.fields().get(0).type();
    record.set(0, inner.isStructType() ? holding(inner.asStructType(), value) : value);
    return record;
  }

  /** Rewrites the live rows into as few files as the partitions allow. */
  public void compact() throws IOException {
    RewriteFiles rewrite =
        table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
    files().forEach(file -> rewrite.deleteFile(file.file()));
    write(rows().stream().map(Row::values).toList()).forEach(rewrite::addFile);
    rewrite.commit();
  }

  public List<FileScanTask> files() throws IOException {
    try (var plan = table.newScan().planFiles()) {
      List<FileScanTask> files = new ArrayList<>();
      plan.forEach(files::add);
      return files;
    }
  }

  public List<Row> rows() throws IOException {
    int width = table.schema().columns().size();
    var place = new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION);
    List<Row> rows = new ArrayList<>();
    try (var read =
        IcebergGenerics.read(table).project(TypeUtil.join(table.schema(), place)).build()) {
      for (Record found : read) {
        Record values = GenericRecord.create(table.schema());
        for (int i = 0; i < width; i++) {
          values.set(i, found.get(i));
        }
        rows.add(new Row(found.get(width).toString(), (Long) found.get(width + 1), values));
      }
    }
    return rows;
  }

  private GenericFileWriterFactory.Builder writers() {
    return new GenericFileWriterFactory.Builder(table)
        .dataFileFormat(format)
        .deleteFileFormat(format);
  }

  private EncryptedOutputFile newFile() {
    return EncryptedFiles.plainAsEncryptedOutput(newFile(format));
  }

  private OutputFile newFile(FileFormat kind) {
    String name = kind.addExtension(UUID.randomUUID().toString());
    return table.io().newOutputFile(table.locationProvider().newDataLocation(name));
  }
}
