package io.termdex.input;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.JobResult;
import io.termdex.index.manifest.RowSet;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.InputFile;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step that a job is to take. Changes of one kind come in the order of the import log, except
 * for renames.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "change")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Change.Read.class, name = "read"),
  @JsonSubTypes.Type(value = Change.Unread.class, name = "unread"),
  @JsonSubTypes.Type(value = Change.Replace.class, name = "replace"),
  @JsonSubTypes.Type(value = Change.Remove.class, name = "remove"),
  @JsonSubTypes.Type(value = Change.RemoveRows.class, name = "removeRows"),
  @JsonSubTypes.Type(value = Change.RemoveTable.class, name = "removeTable"),
  @JsonSubTypes.Type(value = Change.Rename.class, name = "rename"),
  @JsonSubTypes.Type(value = Change.Revise.class, name = "revise"),
  @JsonSubTypes.Type(value = Change.Summary.class, name = "summary")
})
public sealed interface Change {
  /** Read a file, or what has been added to it. */
  record Read(InputFile file) implements Change {}

  /** List something as skipped, though no task has tried it. */
  record Unread(Skip skip) implements Change {}

  /** Delete a source's older documents, unless the job has skipped that source. */
  record Replace(String source) implements Change {}

  /** Delete an imported file's documents, and forget it. */
  record Remove(ImportLog.Entry entry) implements Change {}

  /** Delete some rows of a table's data file, whether this job has read it or an earlier one. */
  record RemoveRows(String source, RowSet rows) implements Change {}

  /** Delete the rows of the table that was in this folder, and forget it. */
  record RemoveTable(String folder) implements Change {}

  /**
   * Delete an imported file's documents as far as they are read again under its new name.
   *
   * @param isGone false if another file has the old name now, as after a rotation
   */
  record Rename(ImportLog.Entry entry, String newName, boolean isGone) implements Change {}

  /** Put this entry in the import log. The file's documents stay. */
  record Revise(ImportLog.Entry entry) implements Change {}

  /**
   * The last of a job's changes. Its counts are those of the job's result.
   *
   * @param comparedWith the name of the import log that the changes apply to, if they depend on one
   */
  record Summary(
      Rules rules,
      long unchanged,
      long hidden,
      long missing,
      List<JobResult.Table> tables,
      @Nullable String comparedWith)
      implements Change {}

  /**
   * How the files that are read take the place of what the index has.
   *
   * @param filesAreSources false if a file only carries its sources, and each has a {@link Replace}
   * @param loggedAs the options under which the files enter the import log; null if they do not
   * @param isExact whether the index must end as a fresh import would leave it. Otherwise what
   *     cannot be read keeps its older version, and of two records with one id the newer stays
   * @param oldestKept set if older files are being removed
   */
  record Rules(
      boolean filesAreSources,
      @Nullable ReadOptions loggedAs,
      boolean isExact,
      @Nullable Instant oldestKept) {}
}
