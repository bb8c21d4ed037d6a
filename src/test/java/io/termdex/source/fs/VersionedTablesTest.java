package io.termdex.source.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.RefusedException;
import io.termdex.source.Listers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionedTablesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json,Delta Lake",
    ".hoodie/hoodie.properties,Hudi",
    "metadata/v1.metadata.json,Iceberg",
    "metadata/00001-ab-12.gz.metadata.json,Iceberg"
  })
  void aPartOfATableIsRefusedHoweverItIsReached(String marker, String format) throws IOException {
    Path root = folder.toRealPath();
    for (String name :
        List.of("t/" + marker, "t/data/day=1/a.txt", "plain/metadata/a.metadata.json")) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.writeString(root.resolve(name), "x");
    }
    PathLister lister = lister();
    for (String path : List.of("t/*", "t/data", "t/data/day=1/*.txt", "*/data")) {
      assertThatThrownBy(() -> lister.check(List.of(root + "/" + path), true))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining(format);
    }
    for (String file : List.of("t/data/day=1/a.txt", "plain/metadata/a.metadata.json")) {
      assertThat(lister.list(lister.check(List.of(root + "/" + file), false), false).next())
          .isInstanceOf(Found.File.class);
    }

    // None of these tables has a version that can be read.
    Listing all = lister.list(lister.check(List.of(root.toString()), false), false);
    assertThat(all.next()).isInstanceOf(Found.File.class);
    assertThat(all.next())
        .isInstanceOfSatisfying(
            Found.Unreadable.class,
            table -> assertThat(table.skip().code()).isEqualTo("versioned_table"));
    assertThat(all.next()).isNull();
  }

  @Test
  void aCatalogsPathThatHoldsAPasswordIsRefusedWithoutBeingQuoted() {
    assertThatThrownBy(() -> lister().qualify("iceberg://me:hunter2@lake/db/t"))
        .hasMessageContaining("iceberg://CATALOG/db/table")
        .hasMessageNotContaining("hunter2");
  }

  private PathLister lister() throws IOException {
    Path root = folder.toRealPath();
    return Listers.of(
        new Configuration(false), List.of(root.toString()), root.resolve("storage").toUri());
  }
}
