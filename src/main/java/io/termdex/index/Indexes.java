package io.termdex.index;

import io.termdex.RefusedException;
import io.termdex.storage.Json;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The indexes under a storage root, by name. */
public final class Indexes implements Closeable {
  private static final Logger log = LoggerFactory.getLogger(Indexes.class);
  private static final String CATALOG = "catalog";
  private static final Pattern ENTRY = Pattern.compile("([A-Za-z0-9].*)\\.([0-9a-f-]{36})");

  private final Storage storage;
  private final Map<IndexName, Index> byName = new ConcurrentHashMap<>();

  /** Opens all indexes. One that is damaged fails when it is used, and spares the others. */
  public Indexes(Storage storage) throws IOException {
    this.storage = storage;
    refresh();
  }

  /** The newest generation of an index. Close it. */
  public Snapshot acquire(IndexName name) throws IOException {
    return get(name).acquire();
  }

  /** The generation that a cursor names, as long as it is retained. Close it. */
  public Snapshot acquire(IndexName name, UUID uuid, long generation) throws IOException {
    return find(name, uuid).orElseThrow(Index::gone).acquire(generation);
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
    return byName.values().stream()
        .sorted(Comparator.comparing(index -> index.name().value()))
        .toList();
  }

  /** Creates an index unless there is one of this name, and says whether it did. */
  public synchronized boolean create(StorageWriter writer, IndexName name, IndexSettings settings)
      throws IOException {
    readCatalog(); // An earlier try may have thrown and yet succeeded.
    if (byName.containsKey(name)) {
      return false;
    }
    Manifest first = Manifest.first(name, settings);
    IndexFolder folder = new IndexFolder(storage, first.uuid());
    writer.create(folder.manifest(0), Json.of(first));
    writer.create(entry(name, first.uuid()), out -> {});
    byName.put(name, new Index(name, folder));
    return true;
  }

  /** Takes an index's name away. Its files go when no replica can still be reading them. */
  public synchronized void delete(StorageWriter writer, Index index) throws IOException {
    writer.delete(entry(index.name(), index.folder().uuid()));
    byName.remove(index.name(), index);
    index.close();
  }

  /** Catches up with what another instance has written. */
  public synchronized void refresh() throws IOException {
    readCatalog();
    for (Index index : byName.values()) {
      try {
        index.refresh();
      } catch (Json.UnknownFormatException e) {
        throw e;
      } catch (IOException e) {
        log.warn("Cannot read index {}: {}", index.name(), e.toString());
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(byName.values());
  }

  /** The folders that no name leads to. */
  synchronized List<String> unnamedFolders() throws IOException {
    readCatalog();
    List<String> named = byName.values().stream().map(index -> index.folder().path()).toList();
    return storage.list(IndexFolder.PARENT).stream()
        .map(entry -> IndexFolder.PARENT + "/" + entry.name())
        .filter(folder -> !named.contains(folder))
        .toList();
  }

  static RefusedException notFound(IndexName name) {
    return new RefusedException(
        RefusedException.Kind.NOT_FOUND,
        "index_not_found",
        "There is no index '" + name + "'. POST /documents creates one; GET /indexes lists them.");
  }

  private void readCatalog() throws IOException {
    Map<IndexName, UUID> stored = new HashMap<>();
    for (Storage.Entry file : storage.list(CATALOG)) {
      Matcher entry = ENTRY.matcher(file.name());
      if (entry.matches()) {
        stored.put(new IndexName(entry.group(1)), UUID.fromString(entry.group(2)));
      }
    }
    for (Index index : all()) {
      if (!index.folder().uuid().equals(stored.get(index.name()))) {
        byName.remove(index.name());
        index.close();
      }
    }
    stored.forEach(
        (name, uuid) ->
            byName.computeIfAbsent(name, key -> new Index(name, new IndexFolder(storage, uuid))));
  }

  private static String entry(IndexName name, UUID uuid) {
    return CATALOG + "/" + name + "." + uuid;
  }
}
