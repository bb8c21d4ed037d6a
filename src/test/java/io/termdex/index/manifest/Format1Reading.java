package io.termdex.index.manifest;

import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import java.io.IOException;
import java.util.Map;

/** Reads one index's newest manifest with all checks, without opening the other indexes. */
public final class Format1Reading {
  private Format1Reading() {}

  public static Manifest newest(Storage storage, IndexName name) throws IOException {
    IndexFolder folder =
        new IndexFolder(storage, new Catalog(storage, new Damage()).read().get(name).uuid());
    return new Commits(name, folder, new Format1Indexes(Map::of)).readNewest().manifest();
  }
}
