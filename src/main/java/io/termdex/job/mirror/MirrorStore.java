package io.termdex.job.mirror;

import io.termdex.RefusedException;
import io.termdex.index.manifest.IndexName;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Knows where mirrors' records are, and reads them. Replicas use it too. */
public record MirrorStore(Storage storage, Damage damage) {
  private static final String FOLDER = "mirrors";

  /** What takes the place of a mirror that has been ended. */
  private static final JsonNode ENDED = StringNode.valueOf("ended");

  /** Some mirrors in name order, and the names of those whose records are damaged. */
  public record StoredMirrors(List<Mirror> mirrors, List<String> unreadable) {}

  public Optional<Mirror> find(UUID index, String name) throws IOException {
    return read(path(index, name));
  }

  public StoredMirrors of(UUID index) throws IOException {
    return startingWith(index + ".");
  }

  public StoredMirrors all() throws IOException {
    return startingWith("");
  }

  public boolean exists(UUID index, String name) throws IOException {
    try {
      return find(index, name).isPresent();
    } catch (DamagedFileException damaged) {
      return true;
    }
  }

  void save(StorageWriter writer, Mirror mirror) throws IOException {
    String path = path(mirror.indexUuid(), mirror.name());
    writer.replace(path, Json.of(mirror));
    damage.passed(path);
  }

  /**
   * Overwrites the record with a marker. On S3 a removal can arrive late, and would then delete a
   * new mirror of the same name.
   */
  void end(StorageWriter writer, UUID index, String name) throws IOException {
    writer.replace(path(index, name), Json.of(ENDED));
    damage.passed(path(index, name));
  }

  void removeThoseOf(StorageWriter writer, Set<UUID> deletedIndexes) throws IOException {
    for (Storage.Entry file : storage.list(FOLDER)) {
      if (deletedIndexes.stream().anyMatch(index -> file.name().startsWith(index + "."))) {
        writer.delete(FOLDER + "/" + file.name());
        damage.passed(FOLDER + "/" + file.name());
      }
    }
  }

  /** A mirror's name follows the rule for an index's, so it is safe in a path. */
  public static void checkName(String name) {
    if (!IndexName.VALID.matcher(name).matches()) {
      throw RefusedException.invalid(
          "invalid_mirror_name",
          "A mirror's name is 1 to 64 ASCII letters, digits, '.', '_' and '-', and starts with a letter or digit.");
    }
  }

  private static String path(UUID index, String name) {
    checkName(name);
    return FOLDER + "/" + index + "." + name;
  }

  private StoredMirrors startingWith(String prefix) throws IOException {
    StoredMirrors found = new StoredMirrors(new ArrayList<>(), new ArrayList<>());
    for (Storage.Entry file : storage.list(FOLDER)) {
      try {
        if (file.name().startsWith(prefix) && !file.name().startsWith(".")) {
          read(FOLDER + "/" + file.name()).ifPresent(found.mirrors::add);
        }
      } catch (DamagedFileException e) {
        found.unreadable.add(file.name().substring(file.name().indexOf('.') + 1));
      }
    }
    return found;
  }

  private Optional<Mirror> read(String path) throws IOException {
    try {
      byte[] file = Json.bytesOf(storage, path);
      if (ENDED.equals(Json.parse(storage, path, file, JsonNode.class).value())) {
        damage.passed(path);
        return Optional.empty();
      }
      Json.Stored<Mirror> stored = Json.parse(storage, path, file, Mirror.class);
      if (!stored.hasChecksum()
          || !path.equals(path(stored.value().indexUuid(), stored.value().name()))) {
        throw new DamagedFileException(storage, path, "it is not of this mirror");
      }
      damage.passed(path);
      return Optional.of(stored.value());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (DamagedFileException e) {
      damage.found(path, e);
      throw e;
    }
  }
}
