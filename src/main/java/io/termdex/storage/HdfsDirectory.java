package io.termdex.storage;

import java.io.IOException;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;

/** A folder on HDFS, read in place. HDFS verifies its own checksums on every read. */
final class HdfsDirectory extends StorageDirectory {
  private final HdfsStorage storage;
  private final String folder;

  HdfsDirectory(HdfsStorage storage, String folder) {
    this.storage = storage;
    this.folder = folder;
  }

  private String path(String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  @Override
  public IndexInput openInput(String name, IOContext context) throws IOException {
    return storage.openInput(path(name));
  }

  @Override
  public String[] listAll() throws IOException {
    return storage.list(folder).stream().map(Storage.Entry::name).toArray(String[]::new);
  }

  @Override
  public long fileLength(String name) throws IOException {
    return storage.length(path(name));
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return storage.uri(folder).toString();
  }
}
