package io.termdex.source.fs;

import io.termdex.source.document.Constant;
import io.termdex.source.document.TableSchema;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.lucene.util.IOConsumer;

/**
 * One version of a table of Delta Lake or Iceberg. Opening it reads only the newest metadata, and
 * {@link #eachFile} reads the rest. A fault of the table is an {@link
 * io.termdex.source.document.UnreadableException}.
 */
public interface TableVersion {
  /** Gives the positions, from 0, of a data file's rows that have left the table, in any order. */
  @FunctionalInterface
  interface DeletedRows {
    void each(LongConsumer positions) throws IOException;
  }

  /**
   * A file that holds rows of this version.
   *
   * @param location a path or URI without percent-encoding
   * @param constants as in {@link io.termdex.source.document.TableLayout}
   * @param deletesId is known without reading anything, and changes whenever its deleted rows may
   * @param deletedRows may read other files. Ask only while the file is being visited
   */
  record DataFile(
      String location,
      Map<String, Constant> constants,
      String deletesId,
      DeletedRows deletedRows) {}

  /** {@code Delta Lake} or {@code Iceberg}. */
  String format();

  /** The table's folder, which is the same for all its versions. */
  String location();

  /** The id that the table was given when it was made. A copy of it has the same. */
  String uuid();

  /** Delta's version or Iceberg's snapshot id, or -1 if the table has none yet. */
  long number();

  /** Changes whenever the rows or the columns may, also if the table is dropped and made again. */
  String id();

  TableSchema schema() throws IOException;

  /** Visits the live data files in any order. */
  void eachFile(IOConsumer<DataFile> visitor) throws IOException;
}
