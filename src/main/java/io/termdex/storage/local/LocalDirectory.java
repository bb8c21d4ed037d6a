package io.termdex.storage.local;

import io.termdex.storage.StorageDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A memory-mapped folder. A local disk has no checksums, and Lucene verifies few of its own when it
 * opens a file. So each file is verified when it is first opened.
 */
final class LocalDirectory extends StorageDirectory {
  private final Path folder;
  private final Set<String> trusted = ConcurrentHashMap.newKeySet();
  private @Nullable Directory mapped;

  LocalDirectory(Path folder) {
    this.folder = folder;
  }

  /** Opens Lucene's directory on first use, because opening it creates the folder. */
  private synchronized Directory mapped() throws IOException {
    ensureOpen();
    if (mapped == null) {
      mapped = new MMapDirectory(folder, NoLockFactory.INSTANCE);
    }
    return mapped;
  }

  private Directory holding(String name) throws IOException {
    if (Files.notExists(folder)) {
      throw new NoSuchFileException(folder.resolve(name).toString());
    }
    return mapped();
  }

  IndexInput openUnverified(String name, IOContext context) throws IOException {
    return holding(name).openInput(name, context);
  }

  @Override
  public IndexInput openInput(String name, IOContext context) throws IOException {
    IndexInput input = openUnverified(name, context);
    try {
      if (!trusted.contains(name) && isChecksummed(input.clone())) {
        CodecUtil.checksumEntireFile(input);
        trusted.add(name);
      }
      return input;
    } catch (IOException | RuntimeException failure) {
      IOUtils.closeWhileHandlingException(input);
      throw failure;
    }
  }

  /**
   * Looks for Lucene's header or its footer. One is enough, because damage may have destroyed the
   * other.
   */
  private static boolean isChecksummed(IndexInput input) throws IOException {
    if (input.length() < CodecUtil.footerLength()) {
      return false;
    }
    int first = CodecUtil.readBEInt(input);
    input.seek(input.length() - CodecUtil.footerLength());
    return first == CodecUtil.CODEC_MAGIC || CodecUtil.readBEInt(input) == CodecUtil.FOOTER_MAGIC;
  }

  @Override
  public String[] listAll() throws IOException {
    return Files.notExists(folder) ? new String[0] : mapped().listAll();
  }

  @Override
  public long fileLength(String name) throws IOException {
    return holding(name).fileLength(name);
  }

  @Override
  public synchronized void close() throws IOException {
    isOpen = false;
    IOUtils.close(mapped);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
