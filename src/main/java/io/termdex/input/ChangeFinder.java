package io.termdex.input;

import io.termdex.index.Index;
import io.termdex.source.Contents;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PathLister;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOConsumer;

/** Turns an input into changes. This is the one place that tells the kinds of input apart. */
public record ChangeFinder(PathLister lister, Configuration hadoop, Path scratch) {
  /**
   * Gives {@code changes} each step that a job is to take on the index as it is now, and returns
   * the summary.
   *
   * @param stored what the job was accepted with
   */
  public Change.Summary find(
      Input input, ReadOptions options, InputFolder stored, Index index, IOConsumer<Change> changes)
      throws IOException {
    if (input instanceof Input.Pass pass) {
      return ofPass(pass, options, stored, index, changes);
    }
    if (input instanceof Input.Import paths) {
      try (Contents contents = new Contents(hadoop);
          var comparison =
              new ImportComparison(paths, options, stored, contents, scratch, changes)) {
        return comparison.run(lister, index);
      }
    }
    boolean areTexts = input instanceof Input.Texts;
    for (InputFile file :
        stored.asInputs(areTexts ? InputFile.Kind.INLINE : InputFile.Kind.UPLOADED)) {
      changes.accept(new Change.Read(file));
      if (areTexts) {
        stored.eachInline(
            text -> {
              if (file.only().isEmpty() || file.only().contains(text.id())) {
                changes.accept(new Change.Replace(text.id()));
              }
            });
      }
    }
    return new Change.Summary(
        new Change.Rules(!areTexts, null, false, null), 0, 0, 0, List.of(), null);
  }

  /** Compares a mirror's paths with the index. It stores nothing, so an idle pass leaves no job. */
  public Survey survey(Input.Pass pass, ReadOptions options, Index index) throws IOException {
    try (Contents contents = new Contents(hadoop)) {
      Survey survey = PassComparison.survey(pass, options, contents, lister, index, scratch);
      try {
        requireFiles(pass);
        return survey;
      } catch (IOException | RuntimeException e) {
        survey.close();
        throw e;
      }
    }
  }

  /**
   * Uses the changes that the mirror stored with the job. If another job has changed the import log
   * since, it compares the paths again.
   */
  private Change.Summary ofPass(
      Input.Pass pass,
      ReadOptions options,
      InputFolder stored,
      Index index,
      IOConsumer<Change> changes)
      throws IOException {
    if (stored.hasChanges()) {
      Change.Summary summary = stored.eachChange(change -> {});
      if (Objects.equals(summary.comparedWith(), index.manifest().importLog())) {
        return stored.eachChange(changes);
      }
    }
    requireFiles(pass);
    try (Survey survey = survey(pass, options, index);
        ChangeSet.Reader fresh = survey.changes().read()) {
      return fresh.nextJob(changes);
    }
  }

  /**
   * Fails the pass if one of its paths has no file now. Its disk may have been unmounted during the
   * listing, and the pass would then remove all its documents.
   */
  private void requireFiles(Input.Pass pass) throws IOException {
    lister.check(pass.paths(), pass.readsHidden());
  }
}
