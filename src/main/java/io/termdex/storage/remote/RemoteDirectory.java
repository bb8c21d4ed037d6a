package io.termdex.storage.remote;

import io.termdex.storage.Storage;
import io.termdex.storage.StorageDirectory;
import java.io.IOException;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;

/** A folder on HDFS or S3, read in place. Both keep checksums of their own. */
public final class RemoteDirectory extends StorageDirectory {
  private final Storage storage;
  private final String folder;

  public RemoteDirectory(Storage storage, String folder) {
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
    try (IndexInput file = storage.openInput(path(name))) {
      return file.length();
    }
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return storage.uri(folder).toString();
  }
}
