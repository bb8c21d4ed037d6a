package io.termdex.index.manifest;

import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;

/**
 * Finds an index's newest manifest, and makes sure that it is the newest.
 *
 * <p>If the newest manifest were lost, a listing would show the one before it, and nothing would
 * look wrong. So after each commit the manifest is copied into the index's catalog entry. Either of
 * the two files shows that the other is lost, and can take its place.
 */
public record Commits(IndexName name, IndexFolder folder, Format1Indexes format1) {
  /**
   * The newest manifest.
   *
   * @param isCopied false if the catalog entry is behind, as after a crash or an upgrade
   */
  public record Newest(Manifest manifest, boolean isCopied) {}

  /** Fails with the name of the file, if either the manifest or its copy is damaged or missing. */
  public Newest readNewest() throws IOException {
    // The copy is read first. Otherwise a commit in between would put it ahead of the listing.
    Optional<Json.Stored<Manifest>> copy;
    try {
      copy = readCopy();
    } catch (NoSuchFileException missing) {
      return neverCopied().orElseThrow(() -> missing);
    }
    long copied = copy.isPresent() ? copy.get().value().generation() : 0;
    NavigableMap<Long, ?> generations = folder.generations();
    long generation = Math.max(copied, generations.isEmpty() ? 0 : generations.lastKey());
    if (copy.isEmpty()) {
      generation = Math.max(generation, format1.generationReached(folder.uuid()));
    }

    Json.Stored<Manifest> newest = folder.readManifest(generation);
    if (copy.isEmpty() && newest.hasChecksum()) {
      throw damaged(entry(), "it is empty");
    }
    if (!name.equals(newest.value().name())) {
      throw damaged(folder.manifest(generation), "it names another index");
    }
    boolean isCopied = copy.isPresent() && copy.get().hasChecksum() && copied == generation;
    if (isCopied && !copy.get().value().equals(newest.value())) {
      throw damaged(folder.manifest(generation), "it differs from its copy in the catalog");
    }
    if (!isCopied && !newest.hasChecksum()) {
      Format1Indexes.checkAgainstFiles(folder, newest.value());
    }
    return new Newest(newest.value(), isCopied);
  }

  /** This is the commit point. All that the manifest names must be durable by now. */
  public void write(StorageWriter writer, Manifest manifest) throws IOException {
    writer.create(folder.manifest(manifest.generation()), Json.of(manifest));
  }

  public void copy(StorageWriter writer, Manifest manifest) throws IOException {
    writer.replace(entry(), Json.of(manifest));
  }

  public String entry() {
    return Catalog.entry(name, folder.uuid());
  }

  /** Returns nothing for an entry of format 1, which is an empty file. */
  private Optional<Json.Stored<Manifest>> readCopy() throws IOException {
    byte[] file = Json.bytesOf(folder.storage(), entry());
    if (file.length == 0) {
      return Optional.empty();
    }
    var copy = Json.parse(folder.storage(), entry(), file, Manifest.class);
    if (!folder.uuid().equals(copy.value().uuid())) {
      throw damaged(entry(), "it is of another index");
    }
    return Optional.of(copy);
  }

  /** A crash while an index is being created leaves its first manifest, and nothing else. */
  private Optional<Newest> neverCopied() throws IOException {
    if (!folder.generations().keySet().equals(Set.of(0L))
        || folder.storage().list(folder.path()).size() > 1) {
      return Optional.empty();
    }
    return Optional.of(folder.readManifest(0))
        .filter(Json.Stored::hasChecksum)
        .map(first -> new Newest(first.value(), false));
  }

  private IOException damaged(String path, String reason) {
    return new DamagedFileException(folder.storage(), path, reason);
  }
}
