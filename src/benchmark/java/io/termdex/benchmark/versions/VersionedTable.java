package io.termdex.benchmark.versions;

import java.io.IOException;
import java.nio.file.Path;

/** A table that is made of given data files. */
interface VersionedTable {
  /** Commits a version that only deletes the first rows of a file, which must have lost none. */
  void deleteFirstRows(Path dataFile, int rows) throws IOException;
}
