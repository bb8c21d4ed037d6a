package io.termdex.table;

import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.TableOpener;
import io.termdex.source.fs.TableVersion;
import io.termdex.value.Kind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens a table's current version, whichever way it is named. */
public record Tables(IcebergCatalogs catalogs) implements TableOpener {
  @Override
  public @Nullable TableVersion open(Kind kind, String path, AllowedFiles files)
      throws IOException {
    return switch (kind) {
      case DELTA_FOLDER -> DeltaVersion.open(path, files);
      case ICEBERG_FOLDER -> IcebergVersion.ofFolder(path, files);
      case ICEBERG_METADATA -> IcebergVersion.ofMetadataFile(path, files);
      case ICEBERG_CATALOG -> catalogs.open(path, files);
    };
  }
}
