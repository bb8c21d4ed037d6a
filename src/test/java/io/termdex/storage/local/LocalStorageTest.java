package io.termdex.storage.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.storage.PagedFileContract;
import io.termdex.storage.Storage;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.OutputStreamIndexOutput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStorageTest extends PagedFileContract {
  @TempDir Path folder;

  @Override
  protected Storage newStorage() throws IOException {
    return Roots.open(folder.resolve("a root").toUri(), new Configuration(false));
  }

  @Override
  protected void loseLock() throws IOException {
    ((LocalWriter) writer).unlock();
  }

  @Test
  void newRootIsClosedToOtherUsers() throws IOException {
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(storage.uri("")))))
        .isEqualTo("rwx------");
  }

  @ParameterizedTest
  @ValueSource(strings = {"first byte", "middle", "last byte", "cut short"})
  void damagedFileGivesAnErrorThatNamesIt(String damage) throws IOException {
    try (IndexOutput out =
        new OutputStreamIndexOutput("test", "test", storage.create("segment/postings"), 512)) {
      CodecUtil.writeHeader(out, "test", 1);
      out.writeBytes(new byte[1000], 1000);
      CodecUtil.writeFooter(out);
    }
    Path file = Path.of(storage.uri("segment/postings"));
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case "first byte" -> bytes[0]++;
      case "middle" -> bytes[500]++;
      case "last byte" -> bytes[bytes.length - 1]++;
      default -> bytes = Arrays.copyOf(bytes, 500);
    }
    Files.write(file, bytes);

    try (Directory directory = storage.directory("segment")) {
      assertThatThrownBy(() -> directory.openInput("postings", IOContext.DEFAULT))
          .isInstanceOf(CorruptIndexException.class)
          .hasMessageContaining("segment/postings");
    }
  }

  @Test
  void otherSchemesAreRefused() {
    assertThatThrownBy(() -> Roots.open(URI.create("ftp://127.0.0.1/x"), new Configuration(false)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("hdfs://");
  }
}
