package io.termdex.source.fs;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Lets a listing open the tables that it meets, with libraries that tasks do not have. */
@FunctionalInterface
public interface TableOpener {
  /** The ways to name a table. */
  enum Kind {
    DELTA_FOLDER,
    ICEBERG_FOLDER,
    ICEBERG_METADATA,
    ICEBERG_CATALOG
  }

  /** Returns null only for a file that is named like Iceberg's metadata, and is something else. */
  @Nullable TableVersion open(Kind kind, String path, AllowedFiles files) throws IOException;
}
