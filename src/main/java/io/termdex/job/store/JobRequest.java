package io.termdex.job.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.termdex.index.draft.Selector;
import io.termdex.input.Input;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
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

  default JobView.Input given() {
    return JobView.Input.NONE;
  }

  /**
   * Adds documents.
   *
   * @param namesFiles whether it is a retry of files that the user named. Versions before 3.0.0 did
   *     not store this
   */
  @JsonTypeName("add")
  record Add(ReadOptions options, Input input, @Nullable Boolean namesFiles) implements JobRequest {
    public Add(ReadOptions options, Input input) {
      this(options, input, false);
    }

    @Override
    public JobView.Input given() {
      if (input instanceof Input.Uploads uploads) {
        return new JobView.Input(uploads.firstNames(), uploads.count(), null);
      }
      return input instanceof Input.Listed listed
          ? JobView.Input.of(
              listed.paths(), input instanceof Input.Pass pass ? pass.mirror() : null)
          : JobView.Input.NONE;
    }

    /** The options that tasks read its files with. */
    public ReadOptions readOptions() {
      return input.forTasks(options);
    }
  }

  /** Uploads of these names, of which the job shows the first few. */
  static Input.Uploads uploads(long weight, List<String> names) {
    return new Input.Uploads(weight, JobView.Input.of(names, null).names(), names.size());
  }

  @JsonTypeName("delete")
  record Delete(Selector selector) implements JobRequest {
    @Override
    public JobView.Input given() {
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
