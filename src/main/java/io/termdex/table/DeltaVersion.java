package io.termdex.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.deletionvectors.DeletionVectorStoredBitmap;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.utils.CloseableIterator;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.TableVersion;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.iceberg.DataFile;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The latest version of a Delta Lake table, as Delta Kernel reads its log. Not thread-safe. */
final class DeltaVersion implements TableVersion {
  /**
   * So many first bytes tell one commit file from another: it starts with its time, or with names
   * that hold random UUIDs.
   */
  private static final int TELLING_BYTES = 4096;

  private static final String COORDINATOR = "delta.coordinatedCommits.commitCoordinator-preview";
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][\\w+.-]*:(//[^/]*)?(?=/)");

  /**
   * By location and id, for versions that were found readable. To find the columns Kernel may read
   * the log back to its checkpoint, which is too much for each pass over an unchanged table.
   */
  private static final Cache<List<String>, Description> DESCRIPTIONS =
      Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build();

  private record Description(String uuid, DeltaColumns columns) {}

  private final AllowedFiles files;
  private final Engine engine;
  private final String location;
  private final long number;
  private final String lastCommit;
  private final String id;
  private final Description description;
  private @Nullable SnapshotImpl snapshot;

  private DeltaVersion(String folder, AllowedFiles files) throws IOException {
    this.files = files;
    engine = DefaultEngine.create(new DeltaFileIo(files));
    location = files.idOf(folder);
    LogSegment tail = tailOfLog(engine, location);
    number = tail.getVersion();
    lastCommit = tail.getDeltaFileAtEndVersion().getPath();
    id = currentId();
    description = describe();
  }

  static TableVersion open(String folder, AllowedFiles files) throws IOException {
    return TableFaults.explained(() -> new DeltaVersion(folder, files));
  }

  private static LogSegment tailOfLog(Engine engine, String location) throws UnreadableException {
    try {
      return new SnapshotManager(new Path(location))
          .getLogSegmentForVersion(engine, Optional.empty());
    } catch (TableNotFoundException e) {
      throw UnreadableException.ofTable(
          "The table's _delta_log has no commit to start from. Add it again once it has one.");
    }
  }

  /**
   * Identifies the version by its number and its commit file. A table that is dropped and made
   * again counts from 0, so the number alone is not enough.
   */
  private String currentId() throws IOException {
    AllowedFiles.Stat commit = files.stat(lastCommit);
    try (InputStream in = files.open(lastCommit)) {
      UUID start = UUID.nameUUIDFromBytes(in.readNBytes(TELLING_BYTES));
      return number + "/" + commit.length() + "/" + commit.modifiedAt() + "/" + start;
    }
  }

  /** Refuses a table that cannot be read. */
  private Description describe() throws IOException {
    List<String> key = List.of(location, id);
    Description known = DESCRIPTIONS.getIfPresent(key);
    if (known == null) {
      Metadata metadata = snapshot().getMetadata();
      known = new Description(metadata.getId(), new DeltaColumns(metadata));
      DESCRIPTIONS.put(key, known);
    }
    return known;
  }

  private SnapshotImpl snapshot() throws IOException {
    if (snapshot == null) {
      var loaded =
          (SnapshotImpl) Table.forPath(engine, location).getSnapshotAsOfVersion(engine, number);
      if (TableFeatures.isCatalogManagedSupported(loaded.getProtocol())
          || loaded.getTableProperties().containsKey(COORDINATOR)) {
        throw UnreadableException.ofTable(
            "A catalog manages this Delta Lake table's commits, so its folder does not tell which"
                + " version is the latest. Add a copy that no catalog manages.");
      }
      snapshot = loaded;
    }
    return snapshot;
  }

  @Override
  public String format() {
    return "Delta Lake";
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public String uuid() {
    return description.uuid();
  }

  @Override
  public long number() {
    return number;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public TableSchema schema() {
    return description.columns().schema();
  }

  /** The visitor runs outside {@link TableFaults}, since its faults are not the table's. */
  @Override
  public void eachFile(IOConsumer<DataFile> visitor) throws IOException {
    try (CloseableIterator<FilteredColumnarBatch> batches =
        TableFaults.explained(() -> snapshot().getScanBuilder().build().getScanFiles(engine))) {
      while (TableFaults.explained(batches::hasNext)) {
        for (DataFile file : TableFaults.explained(() -> filesOf(batches.next()))) {
          visitor.accept(file);
        }
      }
    }
    if (!TableFaults.explained(this::currentId).equals(id)) {
      throw new UnreadableException(
          "changed", "The table was made again while its log was read. Add it again.");
    }
  }

  private List<DataFile> filesOf(FilteredColumnarBatch batch) throws IOException {
    DeltaColumns columns = description.columns();
    List<DataFile> found = new ArrayList<>();
    try (CloseableIterator<Row> rows = batch.getRows()) {
      while (rows.hasNext()) {
        Row row = rows.next();
        DeletionVectorDescriptor vector =
            InternalScanFileUtils.getDeletionVectorDescriptorFromRow(row);
        found.add(
            new DataFile(
                resolve(InternalScanFileUtils.getFilePath(row)),
                columns.constantsOf(InternalScanFileUtils.getPartitionValues(row)),
                vector == null ? "" : vector.getUniqueId(),
                vector == null ? positions -> {} : positions -> eachDeleted(vector, positions)));
      }
    }
    return found;
  }

  /**
   * Turns a data file's URI in the log into a full path. Kernel would do it with Hadoop's Path,
   * which cannot hold every name.
   */
  private String resolve(String uri) {
    String path = URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
    if (SCHEME.matcher(uri).lookingAt()) {
      return path;
    }
    if (uri.startsWith("/")) {
      return SCHEME.matcher(location).results().findFirst().orElseThrow().group() + path;
    }
    return location + "/" + path;
  }

  private void eachDeleted(DeletionVectorDescriptor vector, LongConsumer positions)
      throws IOException {
    var stored = new DeletionVectorStoredBitmap(vector, Optional.of(location));
    for (long position :
        TableFaults.explained(() -> stored.load(engine.getFileSystemClient()).toArray())) {
      positions.accept(position);
    }
  }
}
