package io.termdex.index;

import io.termdex.segment.LiveSegment;
import io.termdex.storage.Json;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/** Where one index's files are. */
public record IndexFolder(Storage storage, UUID uuid) {
  static final String PARENT = "indexes";
  static final String IMPORTS = "imports";

  private static final String MANIFESTS = "manifests";
  private static final String SUFFIX = ".json";

  public String path() {
    return PARENT + "/" + uuid;
  }

  public String segment(String name) {
    return child(LiveSegment.SEGMENTS, name);
  }

  String child(String folder, String name) {
    return path() + "/" + folder + "/" + name;
  }

  String manifest(long generation) {
    return child(MANIFESTS, generation + SUFFIX);
  }

  Manifest readManifest(long generation) throws IOException {
    return Json.readVersioned(storage, manifest(generation), Manifest.class);
  }

  /** The generations that are stored, with when each was committed. */
  NavigableMap<Long, Instant> generations() throws IOException {
    NavigableMap<Long, Instant> generations = new TreeMap<>();
    for (Storage.Entry entry : storage.list(path() + "/" + MANIFESTS)) {
      if (entry.name().matches("[0-9]+\\" + SUFFIX)) {
        generations.put(Long.parseLong(entry.name().replace(SUFFIX, "")), entry.modifiedAt());
      }
    }
    return generations;
  }
}
