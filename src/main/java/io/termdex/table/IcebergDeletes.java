package io.termdex.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.MoreExecutors;
import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.iceberg.util.StructLikeSet;
import org.apache.iceberg.util.StructLikeUtil;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Finds the positions of the deleted rows in the data files of one snapshot. One delete file may
 * apply to thousands of them, so what was read is kept as far as the memory allows.
 */
final class IcebergDeletes implements AutoCloseable {
  /** What a key takes in a list and in a set, besides its values. */
  private static final int BYTES_PER_KEY = 160;

  private static final int BYTES_PER_VALUE = 64;

  /**
   * Long keys take more than {@link #BYTES_PER_VALUE}, so the delete file's size is counted too.
   */
  private static final int BYTES_PER_STORED_BYTE = 2;

  /** A data file's name and empty bitmap, in a file of position deletes. */
  private static final int BYTES_PER_DATA_FILE = 600;

  private final TableMetadata metadata;
  private final FileIO io;
  private final @Nullable NameMapping mapping;
  private final long share;
  private final Allowance allowance = MemoryBudget.forReading();
  private final Loader loader;

  /** Half of the memory keeps delete files, and half the keys that rows are compared with. */
  IcebergDeletes(TableMetadata metadata, FileIO io, @Nullable NameMapping mapping, long memory) {
    this.metadata = metadata;
    this.io = io;
    this.mapping = mapping;
    this.share = memory / 2;
    this.loader = new Loader(io, share, allowance);
  }

  /** Gives each position once. */
  void each(FileScanTask file, LongConsumer positions) throws IOException {
    List<DeleteFile> byPosition = new ArrayList<>();
    Map<Set<Integer>, List<DeleteFile>> byKey = new HashMap<>();
    for (DeleteFile deletes : file.deletes()) {
      if (deletes.content() == FileContent.EQUALITY_DELETES) {
        byKey
            .computeIfAbsent(Set.copyOf(deletes.equalityFieldIds()), ids -> new ArrayList<>())
            .add(deletes);
      } else {
        byPosition.add(deletes);
      }
    }
    var deleted = new Roaring64NavigableMap();
    if (!byPosition.isEmpty()) {
      loader.loadPositionDeletes(byPosition, file.file().location()).forEach(deleted::addLong);
    }
    for (var group : byKey.entrySet()) {
      Schema keys = keyColumns(group.getKey());
      for (List<DeleteFile> batch : batchesThatFit(group.getValue())) {
        matchKeys(file, keys, batch, deleted::addLong);
      }
    }
    deleted.forEach(positions::accept);
  }

  /** A delete still counts after its key's column was dropped. */
  private Schema keyColumns(Set<Integer> ids) throws UnreadableException {
    return metadata.schemas().stream()
        .filter(schema -> ids.stream().allMatch(id -> schema.findField(id) != null))
        .max(Comparator.comparingInt(Schema::schemaId))
        .map(schema -> TypeUtil.select(schema, ids))
        .orElseThrow(
            () ->
                UnreadableException.ofTable(
                    "The table deletes rows by columns that none of its schemas has. Compact it."));
  }

  private List<List<DeleteFile>> batchesThatFit(List<DeleteFile> all) throws UnreadableException {
    List<List<DeleteFile>> batches = new ArrayList<>();
    long room = -1;
    for (DeleteFile deletes : all) {
      long bytes = bytesOfKeys(deletes);
      if (bytes > share) {
        throw UnreadableException.ofTable(
            "The %,d equality deletes in %s do not fit in memory. Compact the table, or raise -Xmx."
                .formatted(deletes.recordCount(), deletes.location()));
      }
      if (bytes > room) {
        batches.add(new ArrayList<>());
        room = share;
      }
      batches.get(batches.size() - 1).add(deletes);
      room -= bytes;
    }
    return batches;
  }

  private static long bytesOfKeys(DeleteFile deletes) {
    long perRow = BYTES_PER_KEY + (long) BYTES_PER_VALUE * deletes.equalityFieldIds().size();
    return deletes.recordCount() * perRow + deletes.fileSizeInBytes() * BYTES_PER_STORED_BYTE;
  }

  private void matchKeys(
      FileScanTask file, Schema keys, List<DeleteFile> deletes, LongConsumer positions)
      throws IOException {
    Schema columns = TypeUtil.join(keys, new Schema(MetadataColumns.ROW_POSITION));
    Predicate<Record> stays = new KeyFilter(file, deletes, columns).eqDeletedRowFilter();
    ReadBuilder<Record, Object> reader =
        FormatModelRegistry.readBuilder(
            file.file().format(), Record.class, io.newInputFile(file.file()));
    reader
        .project(columns)
        .idToConstant(
            PartitionUtil.constantsMap(file, IdentityPartitionConverters::convertConstant));
    if (mapping != null) {
      reader.withNameMapping(mapping);
    }
    try (CloseableIterable<Record> rows = reader.build()) {
      for (Record row : rows) {
        if (!stays.test(row)) {
          positions.accept(row.get(keys.columns().size(), Long.class));
        }
      }
    }
  }

  @Override
  public void close() {
    allowance.close();
  }

  private final class KeyFilter extends DeleteFilter<Record> {
    private final InternalRecordWrapper wrapper;

    KeyFilter(FileScanTask file, List<DeleteFile> deletes, Schema columns) {
      super(file.file().location(), deletes, columns, columns);
      wrapper = new InternalRecordWrapper(columns.asStruct());
    }

    @Override
    protected StructLike asStructLike(Record row) {
      return wrapper.wrap(row);
    }

    @Override
    protected InputFile getInputFile(String location) {
      return io.newInputFile(location);
    }

    @Override
    protected DeleteLoader newDeleteLoader() {
      return loader;
    }
  }

  private static final class Loader extends BaseDeleteLoader {
    private record Loaded(Object deletes, long bytes) {}

    private final long capacity;
    private final Allowance allowance;
    private final Cache<String, Loaded> kept;

    /** The library's own guess at the size of equality deletes leaves out Java's objects. */
    private final Map<String, Long> bytesOfLastFiles = new HashMap<>();

    private @Nullable StructLikeSet lastKeys;

    Loader(FileIO io, long capacity, Allowance allowance) {
      super(io::newInputFile, MoreExecutors.newDirectExecutorService());
      this.capacity = capacity;
      this.allowance = allowance;
      this.kept =
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumWeight(capacity)
              .weigher((String file, Loaded loaded) -> Ints.saturatedCast(loaded.bytes))
              .build();
    }

    /** Files that follow each other mostly have the same deletes, and so share one set of keys. */
    @Override
    public StructLikeSet loadEqualityDeletes(Iterable<DeleteFile> files, Schema keys) {
      Map<String, Long> sizes = new HashMap<>();
      files.forEach(file -> sizes.put(file.location(), bytesOfKeys(file)));
      if (lastKeys == null || !sizes.equals(bytesOfLastFiles)) {
        lastKeys = null;
        bytesOfLastFiles.clear();
        bytesOfLastFiles.putAll(sizes);
        lastKeys = super.loadEqualityDeletes(files, keys);
      }
      return lastKeys;
    }

    @Override
    protected boolean canCache(long bytes) {
      return bytes <= capacity;
    }

    @Override
    @SuppressWarnings("unchecked") // A file is always loaded as the same type.
    protected <V> V getOrLoad(String file, Supplier<V> load, long guessedBytes) {
      return (V) kept.get(file, unused -> weighed(file, load, guessedBytes)).deletes;
    }

    private Loaded weighed(String file, Supplier<?> load, long guessedBytes) {
      long bytes = bytesOfLastFiles.getOrDefault(file, guessedBytes);
      allowance.drawUpTo(2 * bytes); // Once for keeping them, and once for using them.
      Object deletes = load.get();
      if (deletes instanceof Map<?, ?> byDataFile) {
        long names = (long) BYTES_PER_DATA_FILE * byDataFile.size();
        allowance.drawUpTo(names);
        bytes += names;
      } else if (deletes instanceof Iterable<?> keys) {
        // The library's keys share one view of a nested column, so two with the same hash code
        // would pass for equal, and one delete would be lost.
        deletes = Streams.stream(keys).map(key -> StructLikeUtil.copy((StructLike) key)).toList();
      }
      return new Loaded(deletes, bytes);
    }
  }
}
