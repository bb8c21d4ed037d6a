package io.termdex.table;

import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.MoreExecutors;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.TableVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The current snapshot of an Iceberg table, with the table's current columns. */
final class IcebergVersion implements TableVersion {
  /** The library accepts the next format too, which is not final. */
  private static final int NEWEST_FORMAT = 3;

  private final TableMetadata metadata;
  private final @Nullable Snapshot snapshot;
  private final IcebergColumns columns;
  private final FileIO io;
  private final String location;
  private final long memory;

  /**
   * @param memory how many bytes the deletes may take
   */
  IcebergVersion(TableMetadata metadata, AllowedFiles files, long memory) throws IOException {
    this.metadata = metadata;
    this.snapshot = metadata.currentSnapshot();
    this.columns = new IcebergColumns(metadata);
    this.io = new IcebergFileIo(files);
    this.location = files.idOf(metadata.location());
    this.memory = memory;
    if (metadata.formatVersion() > NEWEST_FORMAT) {
      throw UnreadableException.ofTable(
          "The table has version %d of Iceberg's format. Termdex reads versions 1 to %d."
              .formatted(metadata.formatVersion(), NEWEST_FORMAT));
    }
    if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)
        || (snapshot != null && snapshot.keyId() != null)) {
      throw encrypted();
    }
  }

  static TableVersion of(TableMetadata metadata, AllowedFiles files) throws IOException {
    return TableFaults.explained(
        () -> new IcebergVersion(metadata, files, MemoryBudget.mostForReading()));
  }

  /** The table in a folder that has a {@code metadata/version-hint.text}. */
  static TableVersion ofFolder(String folder, AllowedFiles files) throws IOException {
    var metadata = new IcebergMetadataFiles(files);
    return of(TableFaults.explained(() -> metadata.read(metadata.currentIn(folder))), files);
  }

  /** The table as a metadata file describes it, or null if the file is something else. */
  static @Nullable TableVersion ofMetadataFile(String file, AllowedFiles files) throws IOException {
    var metadata = new IcebergMetadataFiles(files);
    return TableFaults.explained(() -> metadata.describesTable(file))
        ? of(TableFaults.explained(() -> metadata.read(file)), files)
        : null;
  }

  @Override
  public String format() {
    return "Iceberg";
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public String uuid() {
    return Objects.requireNonNullElse(metadata.uuid(), location); // The first format may lack one.
  }

  @Override
  public long number() {
    return snapshot == null ? -1 : snapshot.snapshotId();
  }

  @Override
  public String id() {
    return digest(
        Stream.of(
            metadata.uuid(),
            number(),
            snapshot == null ? null : snapshot.manifestListLocation(),
            SchemaParser.toJson(metadata.schema()),
            metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING)));
  }

  @Override
  public TableSchema schema() throws IOException {
    return TableFaults.explained(columns::schema);
  }

  @Override
  public void eachFile(IOConsumer<DataFile> visitor) throws IOException {
    try (var deletes = new IcebergDeletes(metadata, io, columns.mapping(), memory);
        CloseableIterable<FileScanTask> plan = TableFaults.explained(this::plan)) {
      Iterator<FileScanTask> files = TableFaults.explained(plan::iterator);
      while (TableFaults.explained(files::hasNext)) {
        visitor.accept(TableFaults.explained(() -> describe(files.next(), deletes)));
      }
    }
  }

  /** Plans in the caller's thread, so that it stops when a job is cancelled. */
  private CloseableIterable<FileScanTask> plan() {
    return new BaseTable(new StaticTableOperations(metadata, io), location, report -> {})
        .newScan()
        .planWith(MoreExecutors.newDirectExecutorService())
        .planFiles();
  }

  private DataFile describe(FileScanTask file, IcebergDeletes deletes) throws IOException {
    if (isEncrypted(file.file()) || file.deletes().stream().anyMatch(IcebergVersion::isEncrypted)) {
      throw encrypted();
    }
    return new DataFile(
        file.file().location(),
        columns.constantsOf(file),
        idOf(file.deletes()),
        positions ->
            TableFaults.explained(
                () -> {
                  deletes.each(file, positions);
                  return file;
                }));
  }

  /** Delete files never change. One of them may hold many deletion vectors. */
  private static String idOf(List<DeleteFile> deletes) {
    return deletes.isEmpty()
        ? ""
        : digest(deletes.stream().map(one -> one.location() + "@" + one.contentOffset()).sorted());
  }

  private static String digest(Stream<?> parts) {
    String text = parts.map(String::valueOf).collect(Collectors.joining("\0"));
    return Hashing.sha256().hashString(text, StandardCharsets.UTF_8).toString().substring(0, 32);
  }

  private static boolean isEncrypted(ContentFile<?> file) {
    ByteBuffer key = file.keyMetadata();
    return key != null && key.hasRemaining();
  }

  private static UnreadableException encrypted() {
    return UnreadableException.ofTable(
        "The table is encrypted, and Termdex cannot decrypt it. Add a copy that is not.");
  }
}
