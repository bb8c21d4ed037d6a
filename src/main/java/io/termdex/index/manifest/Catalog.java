package io.termdex.index.manifest;

import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Says which indexes a root has. An index that has lost its catalog entry is not thereby deleted:
 * only a record under {@code deleted/} shows that.
 */
public final class Catalog {
  private static final String ENTRIES = "catalog";
  public static final String DELETED = "deleted";
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Pattern ENTRY =
      Pattern.compile("(" + IndexName.VALID + ")\\.(" + UUID_TEXT + ")");

  /** The record that a user deleted an index. */
  public record Tombstone(IndexName name, UUID uuid, Instant deletedAt) {}

  /**
   * An index as the catalog lists it.
   *
   * @param tag the storage's tag for its entry, which each commit rewrites. Empty where storage has
   *     no tags
   */
  public record Listed(UUID uuid, String tag) {}

  private final Storage storage;
  private final Damage damage;

  public Catalog(Storage storage, Damage damage) {
    this.storage = storage;
    this.damage = damage;
  }

  public static String entry(IndexName name, UUID uuid) {
    return ENTRIES + "/" + name + "." + uuid;
  }

  public static String tombstone(UUID uuid) {
    return DELETED + "/" + uuid;
  }

  /** The indexes that have not been deleted, damaged ones included. */
  public Map<IndexName, Listed> read() throws IOException {
    // Tombstones are listed last, so an entry that a deletion removes meanwhile is not missed.
    Set<UUID> withoutEntry = uuidsIn(IndexFolder.PARENT);
    List<Storage.Entry> entries = new ArrayList<>(storage.list(ENTRIES));
    Set<UUID> deleted = deleted();
    withoutEntry.removeAll(deleted);

    Map<IndexName, Listed> indexes = new HashMap<>();
    entries.sort(Comparator.comparing(Storage.Entry::modifiedAt).reversed());
    for (Storage.Entry file : entries) {
      Matcher entry = ENTRY.matcher(file.name());
      if (entry.matches()) {
        UUID uuid = UUID.fromString(entry.group(2));
        if (!deleted.contains(uuid)
            && indexes.putIfAbsent(new IndexName(entry.group(1)), new Listed(uuid, file.tag()))
                == null) {
          withoutEntry.remove(uuid);
        }
      }
    }
    Set<String> mended = new HashSet<>(damage.failedUnder(ENTRIES));
    for (UUID uuid : withoutEntry) {
      IndexFolder folder = new IndexFolder(storage, uuid);
      Optional<IndexName> name = nameInManifest(folder);
      if (name.isEmpty() || indexes.putIfAbsent(name.get(), new Listed(uuid, "")) != null) {
        String check = ENTRIES + "/" + uuid;
        mended.remove(check);
        String reason = "no catalog entry leads to this folder, and no record says it was deleted";
        damage.found(check, new DamagedFileException(storage, folder.path(), reason));
      }
    }
    mended.forEach(damage::passed);
    return indexes;
  }

  /** The indexes that have a tombstone. */
  public Set<UUID> deleted() throws IOException {
    return uuidsIn(DELETED);
  }

  public Tombstone readTombstone(UUID uuid) throws IOException {
    var stored = Json.readStored(storage, tombstone(uuid), Tombstone.class);
    if (!stored.hasChecksum() || !stored.value().uuid().equals(uuid)) {
      throw new DamagedFileException(storage, tombstone(uuid), "it is not of this index");
    }
    return stored.value();
  }

  private Optional<IndexName> nameInManifest(IndexFolder folder) throws IOException {
    for (long generation : folder.generations().descendingKeySet()) {
      try {
        return Optional.ofNullable(folder.readManifest(generation).value().name());
      } catch (DamagedFileException | NoSuchFileException e) {
        // An older manifest has the same name in it.
      }
    }
    return Optional.empty();
  }

  private Set<UUID> uuidsIn(String folder) throws IOException {
    return storage.list(folder).stream()
        .map(Storage.Entry::name)
        .filter(UUID_TEXT.asMatchPredicate())
        .map(UUID::fromString)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
