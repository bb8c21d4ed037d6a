package io.termdex.source.fs;

import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import java.util.regex.Pattern;

/** One thing that a listing found under its paths. */
public sealed interface Found {
  /** Its id, followed by a slash if it is a folder. Listings are in the order of these. */
  String key();

  /** A file, with its present length and time. */
  record File(InputFile file) implements Found {
    @Override
    public String key() {
      return file.source();
    }
  }

  /**
   * A table with versions, in place of the files in its folder.
   *
   * @param path what it was found by: its folder, a metadata file or its name in a catalog
   */
  record Table(String key, String path, TableVersion version) implements Found {
    /** Hive's data files have no extension. */
    private static final Pattern DATA_FILE =
        Pattern.compile("(?i)(\\.(parquet|orc|avro)|/[^./]+)\\z");

    /** Whether a file's place and name say that it holds rows of some version of this table. */
    public boolean mayBeDataFile(String source) {
      return source.startsWith(key) && DATA_FILE.matcher(source).find();
    }

    public Unreadable refused(UnreadableException cause) {
      return new Unreadable(key, cause.toSkip(new Origin(path, path), 0));
    }
  }

  /** A file or folder that cannot be read. */
  record Unreadable(String key, Skip skip) implements Found {}

  /**
   * A file or folder that is left out for its name.
   *
   * @param isHidden false for {@link Bookkeeping}, which no request reads
   */
  record PassedOver(String key, boolean isHidden) implements Found {}
}
