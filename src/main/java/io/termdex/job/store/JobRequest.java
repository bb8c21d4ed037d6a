package io.termdex.job.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.termdex.index.Sources;
import io.termdex.index.draft.Selector;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job was asked to do. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(JobRequest.Add.class),
  @JsonSubTypes.Type(JobRequest.Delete.class),
  @JsonSubTypes.Type(JobRequest.Compact.class)
})
public sealed interface JobRequest {
  default String type() {
    return getClass().getAnnotation(JsonTypeName.class).value();
  }

  default JobView.Input input() {
    return JobView.Input.NONE;
  }

  /**
   * Adds documents.
   *
   * @param paths what to list, if the files are of that kind
   * @param readsHidden whether hidden names under the paths are read too
   * @param readsUnchanged whether files are read even if the index holds them as they are
   * @param usesIdsUnasked whether listed files' records take their {@code id} with no idField, as
   *     in a job that 1.0.0 accepted
   * @param weight about how much work the uploads are, in bytes
   * @param uploads null unless files were uploaded, to a later version than 1.0.0
   * @param pass set if the job is a pass of a mirror
   */
  @JsonTypeName("add")
  record Add(
      InputFile.Kind kind,
      ReadOptions options,
      List<String> paths,
      boolean readsHidden,
      boolean readsUnchanged,
      boolean usesIdsUnasked,
      long weight,
      @Nullable Retry retry,
      JobView.@Nullable Input uploads,
      @Nullable Pass pass)
      implements JobRequest {
    public static Add ofStored(
        InputFile.Kind kind, ReadOptions options, long weight, List<String> names) {
      return new Add(
          kind,
          options,
          List.of(),
          false,
          false,
          false,
          weight,
          null,
          kind == InputFile.Kind.UPLOADED ? JobView.Input.of(names, null) : null,
          null);
    }

    public static Add ofPaths(
        ReadOptions options,
        List<String> paths,
        boolean readsHidden,
        boolean readsUnchanged,
        @Nullable Pass pass) {
      return new Add(
          InputFile.Kind.LISTED,
          options,
          paths,
          readsHidden,
          readsUnchanged,
          false,
          0,
          null,
          null,
          pass);
    }

    @Override
    public JobView.Input input() {
      return uploads != null
          ? uploads
          : JobView.Input.of(paths, pass == null ? null : pass.mirror());
    }

    /** Whether it reads only what an earlier job skipped. */
    public boolean readsOnlySkipped() {
      return retry != null && retry.onlySkipped();
    }

    /** The options that tasks read its files with. */
    public ReadOptions readOptions() {
      return kind == InputFile.Kind.LISTED && !usesIdsUnasked ? options.forListedFiles() : options;
    }

    /** The options that the import log records for these files. */
    public ReadOptions importOptions() {
      return retry != null && retry.onlySkipped() ? retry.importOptions() : options;
    }
  }

  /**
   * What a retry knows of the job that it repeats.
   *
   * @param importOptions the original import's options. The import log records these and not the
   *     retry's charset. Otherwise the next import would see a change, and read the files with the
   *     wrong charset again
   */
  record Retry(boolean onlySkipped, ReadOptions importOptions) {}

  /**
   * Makes an import also remove the files that have left its paths, or have grown too old.
   *
   * @param oldestKept a file that was last modified before this is too old
   * @param failedPaths the mirror's paths that gave no file, which may lie within those that did
   */
  record Pass(String mirror, @Nullable Instant oldestKept, List<String> failedPaths) {
    /** Whether a file that was not listed may only be out of reach, as on an unmounted disk. */
    public boolean spares(String source) {
      return failedPaths.stream().anyMatch(path -> Sources.mayStartWith(source + "/", path + "/"));
    }

    public boolean isTooOld(InputFile file) {
      return oldestKept != null && file.modifiedAt() < oldestKept.toEpochMilli();
    }
  }

  @JsonTypeName("delete")
  record Delete(Selector selector) implements JobRequest {
    @Override
    public JobView.Input input() {
      return JobView.Input.of(
          Stream.of(
                  selector.ids(),
                  selector.sources(),
                  selector.sourcesLike().prefixes(),
                  selector.sourcesLike().globs(),
                  selector.filters())
              .flatMap(List::stream)
              .toList(),
          null);
    }
  }

  /** Merges all that can be merged, or only what is due. */
  @JsonTypeName("compact")
  record Compact(boolean all) implements JobRequest {}
}
