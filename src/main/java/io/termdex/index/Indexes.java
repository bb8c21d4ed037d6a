package io.termdex.index;

import io.termdex.RefusedException;
import io.termdex.index.manifest.Catalog;
import io.termdex.index.manifest.Commits;
import io.termdex.index.manifest.Format1Indexes;
import io.termdex.index.manifest.IndexFolder;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.IndexSettings;
import io.termdex.index.manifest.Manifest;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The indexes under a storage root, by name. */
public final class Indexes implements Closeable {
  private static final Logger log = LoggerFactory.getLogger(Indexes.class);

  private final Storage storage;
  private final Damage damage;
  private final Catalog catalog;
  private final OpenIndexes open;
  private final Format1Indexes format1;
  private final Map<IndexName, Index> byName =
      new ConcurrentSkipListMap<>(Comparator.comparing(IndexName::value));

  /** Whether creating or deleting an index threw, so that only storage knows if it happened. */
  private volatile boolean inDoubt;

  /**
   * Finds all indexes, and opens as many as there is room for. One that is damaged fails when it is
   * used, and does not affect the others.
   *
   * @param generationsInJobs the newest generation that each index's ended jobs have made
   */
  public Indexes(
      Storage storage, Damage damage, int maxOpen, IOSupplier<Map<UUID, Long>> generationsInJobs)
      throws IOException {
    this.storage = storage;
    this.damage = damage;
    this.catalog = new Catalog(storage, damage);
    this.open = new OpenIndexes(maxOpen);
    this.format1 = new Format1Indexes(generationsInJobs);
    refresh();
  }

  /** Opens the newest generation of an index. The caller must close it. */
  public Snapshot acquire(IndexName name) throws IOException {
    return get(name).acquire();
  }

  public Index get(IndexName name) {
    return find(name).orElseThrow(() -> notFound(name));
  }

  public Optional<Index> find(IndexName name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** The index of this name, unless it has been deleted, or deleted and made anew. */
  public Optional<Index> find(IndexName name, UUID uuid) {
    return find(name).filter(index -> index.folder().uuid().equals(uuid));
  }

  /** All indexes, in name order. */
  public List<Index> all() {
    return List.copyOf(byName.values());
  }

  public int openCount() {
    return open.all().size();
  }

  /** The segments of all indexes that this instance has opened so far. */
  public int segmentCount() {
    return byName.values().stream().mapToInt(Index::segmentCount).sum();
  }

  /** Creates an index unless there is one of this name, and says whether it did. */
  public synchronized boolean create(StorageWriter writer, IndexName name, IndexSettings settings)
      throws IOException {
    settle(writer);
    if (byName.containsKey(name)) {
      return false;
    }
    Manifest first = Manifest.first(name, settings);
    Index index = newIndex(name, first.uuid());
    inDoubt = true;
    index.commits().write(writer, first);
    index.commits().copy(writer, first);
    byName.put(name, index);
    inDoubt = false;
    return true;
  }

  /** Finds out whether a creation or a deletion that threw has happened. */
  public void settle(StorageWriter writer) throws IOException {
    if (inDoubt) {
      synchronized (this) {
        if (inDoubt) {
          writer.checkHeld(); // A write that timed out could otherwise still arrive.
          readCatalog();
          inDoubt = false;
        }
      }
    }
  }

  /**
   * Deletes an index at once for users. The {@link IndexSweeper} removes its files later, when no
   * replica can still be reading them.
   */
  public synchronized void delete(StorageWriter writer, Index index) throws IOException {
    UUID uuid = index.folder().uuid();
    boolean wasInDoubt = inDoubt;
    inDoubt = true;
    writer.replace(
        Catalog.tombstone(uuid), Json.of(new Catalog.Tombstone(index.name(), uuid, Instant.now())));
    byName.remove(index.name(), index);
    index.close();
    inDoubt = wasInDoubt;
    writer.delete(index.commits().entry());
  }

  /** Catches up with what another instance has written. It looks at each index that is open. */
  public synchronized void refresh() throws IOException {
    refresh(readCatalog(), open.all());
  }

  /**
   * Like {@link #refresh()}, but cheap enough for a replica to call all the time. It looks only at
   * the indexes whose catalog entry may have changed.
   *
   * @param mayHaveChanged false if nothing has been written since the last call
   */
  public synchronized void follow(boolean mayHaveChanged) throws IOException {
    List<Index> added = mayHaveChanged ? readCatalog() : List.of();
    refresh(
        added,
        open.all().stream()
            .filter(index -> index.mayBeBehind() || (mayHaveChanged && index.hasOlder()))
            .toList());
  }

  private void refresh(List<Index> added, List<Index> wereOpen) throws IOException {
    storage.sideBySide(added.subList(0, Math.min(added.size(), open.room())), Indexes::catchUp);
    storage.sideBySide(wereOpen, Indexes::catchUp);
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(byName.values());
  }

  Catalog catalog() {
    return catalog;
  }

  List<Index> open() {
    return open.all();
  }

  /** Brings the names up to date with storage, and returns the indexes that are new. */
  synchronized List<Index> readCatalog() throws IOException {
    Map<IndexName, Catalog.Listed> stored = catalog.read();
    for (Index index : all()) {
      Catalog.Listed listed = stored.get(index.name());
      if (listed == null || !listed.uuid().equals(index.folder().uuid())) {
        byName.remove(index.name());
        index.close();
      }
    }
    List<Index> added = new ArrayList<>();
    stored.forEach(
        (name, listed) -> {
          Index index = byName.get(name);
          if (index == null) {
            index = newIndex(name, listed.uuid());
            byName.put(name, index);
            added.add(index);
          }
          index.listedWith(listed.tag());
        });
    return added;
  }

  static RefusedException notFound(IndexName name) {
    return notFound(name.value());
  }

  /** Refuses a name, or a pattern of names, that no index has. */
  public static RefusedException notFound(String name) {
    return new RefusedException(
        RefusedException.Kind.NOT_FOUND,
        "index_not_found",
        "There is no index '" + name + "'. POST /documents creates one; GET /indexes lists them.");
  }

  private Index newIndex(IndexName name, UUID uuid) {
    return new Index(new Commits(name, new IndexFolder(storage, uuid), format1), open, damage);
  }

  private static void catchUp(Index index) throws Json.UnknownFormatException {
    try {
      index.catchUp();
    } catch (Json.UnknownFormatException e) {
      throw e;
    } catch (IOException e) {
      if (Damage.describe(e).isEmpty()) {
        log.warn("Cannot read index {}: {}", index.name(), e.toString());
      }
    } catch (RefusedException deletedMeanwhile) {
      // The next look at the catalog takes its name away.
    }
  }
}
