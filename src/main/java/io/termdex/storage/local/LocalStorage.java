package io.termdex.storage.local;

import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;

/** Storage on a local disk, through NIO: Hadoop's local file system neither syncs nor locks. */
public final class LocalStorage implements Storage {
  private final Path root;

  public LocalStorage(Path root) {
    this.root = root;
  }

  @Override
  public URI uri(String path) {
    // Path.toUri ends in a slash only once the folder exists, and a URI must not change.
    return URI.create(root.resolve(path).toUri().toString().replaceFirst("(?<!/)/$", ""));
  }

  @Override
  public boolean exists(String path) throws IOException {
    try {
      Files.readAttributes(root.resolve(path), BasicFileAttributes.class);
      return true;
    } catch (NoSuchFileException missing) {
      return false;
    }
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(folder))) {
      for (Path child : children) {
        try {
          entries.add(describe(child));
        } catch (NoSuchFileException removedMeanwhile) {
          // The file was deleted while the folder was being listed.
        }
      }
    } catch (NoSuchFileException missing) {
      return List.of();
    }
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  private static Entry describe(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    return new Entry(
        file.getFileName().toString(),
        attributes.isDirectory(),
        attributes.isDirectory() ? 0 : attributes.size(),
        attributes.lastModifiedTime().toInstant());
  }

  @Override
  public InputStream open(String path) throws IOException {
    return Files.newInputStream(root.resolve(path));
  }

  @Override
  public IndexInput openInput(String path) throws IOException {
    Path file = root.resolve(path);
    try (var folder = new LocalDirectory(Objects.requireNonNull(file.getParent()))) {
      return folder.openUnverified(file.getFileName().toString(), IOContext.READ);
    }
  }

  @Override
  public OutputStream create(String path) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return new LocalOutput(file);
  }

  @Override
  public Directory directory(String folder) {
    return new LocalDirectory(root.resolve(folder));
  }

  @Override
  public StorageWriter lock() throws IOException {
    return LocalWriter.lock(root);
  }
}
