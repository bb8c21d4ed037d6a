package io.termdex.index.manifest;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.termdex.source.document.TableSchema;

/**
 * What the import log knows of a table with versions: one entry for the version, followed by one
 * for each data file. It is stored as JSON, so the components must not be renamed.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "part")
@JsonSubTypes({
  @JsonSubTypes.Type(value = TablePart.Version.class, name = "version"),
  @JsonSubTypes.Type(value = TablePart.DataFile.class, name = "file")
})
public sealed interface TablePart {
  /** The table's folder, with a slash at its end. */
  String folder();

  /**
   * The version that the index holds.
   *
   * @param path by which the table was found: its folder, a metadata file or a catalog's name
   * @param uuid stays the same when the table is moved
   * @param fileCount how many entries follow, unless a user has since deleted all rows of some
   * @param newestTooOld the time of the newest data file that a mirror left out for its age, or 0
   */
  record Version(
      String folder,
      String path,
      String uuid,
      String id,
      TableSchema schema,
      long fileCount,
      long newestTooOld)
      implements TablePart {}

  /**
   * A data file of that version.
   *
   * @param constants a hash of the values that the table gives to all its rows
   * @param deletes a hash of what the table says about its deleted rows
   */
  record DataFile(String folder, long constants, long deletes, RowSet deletedRows)
      implements TablePart {}
}
