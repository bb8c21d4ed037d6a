package io.termdex.input;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.termdex.source.document.ReadOptions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job was given to add. It is stored in the job's record. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Input.Uploads.class, name = "uploads"),
  @JsonSubTypes.Type(value = Input.Texts.class, name = "texts"),
  @JsonSubTypes.Type(value = Input.Import.class, name = "import"),
  @JsonSubTypes.Type(value = Input.Pass.class, name = "pass")
})
public sealed interface Input {
  /** What came with the request, and lies in the job's {@link InputFolder}. */
  sealed interface Sent extends Input {
    /** About how much work it is, in bytes. */
    long weight();
  }

  /** The files under some paths, which belong to someone else and may change. */
  sealed interface Listed extends Input {
    List<String> paths();

    boolean readsHidden();

    /** Whether a file that was last modified then is left out. */
    default boolean isTooOld(long modifiedAt) {
      return false;
    }

    @Override
    default ReadOptions forTasks(ReadOptions asked) {
      return asked.withoutIdsUnasked();
    }
  }

  /** The options that tasks read the files with. */
  default ReadOptions forTasks(ReadOptions asked) {
    return asked;
  }

  /**
   * Uploaded files.
   *
   * @param firstNames the few names that the job shows. Version 1.0.0 kept none
   */
  record Uploads(long weight, List<String> firstNames, int count) implements Sent {}

  /** The documents of a JSON body. Each is a source of its own. */
  record Texts(long weight) implements Sent {}

  /**
   * Adds what is new or changed under the paths.
   *
   * @param readsUnchanged whether files are read even if the index holds them as they are
   * @param usesIdsUnasked whether records take their {@code id} with no idField, as in a job that
   *     1.0.0 accepted
   * @param retryOfSkips set if it reads only the skipped files that its {@link InputFolder} names
   */
  record Import(
      List<String> paths,
      boolean readsHidden,
      boolean readsUnchanged,
      boolean usesIdsUnasked,
      @Nullable RetryOfSkips retryOfSkips)
      implements Listed {
    @Override
    public ReadOptions forTasks(ReadOptions asked) {
      return usesIdsUnasked ? asked : asked.withoutIdsUnasked();
    }
  }

  /**
   * What a retry keeps of the import that it completes.
   *
   * @param importOptions the import log records these and not the retry's charset. Otherwise the
   *     next import would see a change, and read the files with the wrong charset again
   */
  record RetryOfSkips(ReadOptions importOptions) {}

  /**
   * Makes the index equal to a fresh import of a mirror's paths.
   *
   * @param failedPaths the mirror's other paths, which gave no file. They may only be out of reach,
   *     as an unmounted disk is, and may lie within those that did
   * @param droppedPaths paths that the mirror no longer has
   * @param oldestKept a file that was last modified before this is too old
   */
  record Pass(
      String mirror,
      List<String> paths,
      boolean readsHidden,
      List<String> failedPaths,
      List<String> droppedPaths,
      @Nullable Instant oldestKept)
      implements Listed {
    @Override
    public boolean isTooOld(long modifiedAt) {
      return oldestKept != null && modifiedAt < oldestKept.toEpochMilli();
    }
  }
}
