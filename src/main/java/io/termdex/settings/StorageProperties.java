package io.termdex.settings;

import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Where state is kept.
 *
 * @param storageRoot A local folder or an hdfs:// or s3a:// URI that holds all state.
 * @param readOnly Whether this instance is a replica, which answers reads and refuses writes.
 * @param scratchDir The local folder under which temporary files go. By default the JVM's
 *     java.io.tmpdir.
 * @param blockCacheSize The most heap for the parts of segments that were read from HDFS or S3. It
 *     is lowered to their share of the heap.
 * @param openIndexes How many indexes may have their files open. Past that the idlest is closed.
 */
@ConfigurationProperties("termdex")
public record StorageProperties(
    @DefaultValue("./data") String storageRoot,
    @DefaultValue("false") String readOnly,
    @Nullable String scratchDir,
    @DefaultValue("256MB") DataSize blockCacheSize,
    @DefaultValue("200") int openIndexes) {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");

  public StorageProperties {
    Assert.isTrue(openIndexes > 0, "termdex.open-indexes must be 1 or more");
    // The beans of a writer and of a replica each look for one of these words. With another, such
    // as "1", the service would be neither.
    Assert.isTrue(readOnly.matches("(?i)true|false"), "termdex.read-only must be true or false");
    if (storageRoot.isBlank()) {
      throw new IllegalArgumentException(
          "termdex.storage-root is empty. Name a local folder or an hdfs:// or s3a:// URI.");
    }
  }

  public URI rootUri() {
    return SCHEME.matcher(storageRoot).lookingAt()
        ? new org.apache.hadoop.fs.Path(storageRoot).toUri()
        : Path.of(storageRoot).toAbsolutePath().normalize().toUri();
  }

  public Path scratchParent() {
    return Path.of(scratchDir == null ? System.getProperty("java.io.tmpdir") : scratchDir);
  }

  public boolean isReadOnly() {
    return Boolean.parseBoolean(readOnly);
  }
}
