package io.termdex.source;

import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How one source is read in parts: by several mappers, or from where an earlier import stopped.
 * Wherever the file is cut, its slices together give the documents of the whole file, once each.
 */
interface Slices {
  /**
   * How far a slice got.
   *
   * @param lines how many lines or rows the slice holds
   * @param resume where to go on once the file has grown, with the lines before it counted from the
   *     slice's first. Only the slice that holds the file's last line or event gives one, or the
   *     first slice if there is none
   */
  record Reach(long lines, Checkpoint.@Nullable Resume resume) {
    static Reach of(long lines) {
      return new Reach(lines, null);
    }
  }

  /**
   * Gives the slice's documents to the context's sink, with lines counted from the slice's first.
   * The slice may be the whole file. A {@link FileSlice#opensReading first} slice starts at the
   * file's start or at a resume point. Any other bound may lie in the middle of a line.
   */
  Reach read(FileSlice slice, ReadContext context) throws IOException;

  /**
   * The {@link Checkpoint.Resume#reading hash of what the file's first bytes decide}, such as its
   * encoding and its header. Empty if a file that has grown must be read again from its start.
   */
  default OptionalLong reading() throws IOException {
    return OptionalLong.empty();
  }

  /** Throws if each slice would meet the same fault, such as a damaged header. */
  default void checkBeforeCutting() throws IOException {}
}
