package io.termdex.source.fs;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operations that listing needs from a file system. Every implementation reports a lack of
 * permission as an {@link java.nio.file.AccessDeniedException}.
 */
interface FileTree {
  enum Type {
    FILE,
    FOLDER,
    LINK,
    /** A pipe, socket or device. */
    SPECIAL,
    /** A name whose bytes are not UTF-8, given with percent-encoding. */
    MISNAMED
  }

  /**
   * What a file system says of one name.
   *
   * @param tag as in {@link InputFile#tag}
   * @param isRough whether {@link #exact} may know more of this file, at the cost of a call
   */
  record Status(String name, Type type, long length, long modifiedAt, String tag, boolean isRough) {
    Status(String name, Type type) {
      this(name, type, 0, 0, "", false);
    }

    Status named(String other) {
      return new Status(other, type, length, modifiedAt, tag, isRough);
    }
  }

  /** The location with its links resolved, as far down as it exists. */
  Location resolve(Location location) throws IOException;

  /**
   * Describes what is at the location, without following a link. Returns null if nothing is there.
   */
  @Nullable Status status(Location location) throws IOException;

  /** Lists a folder. The list is empty if the folder no longer exists. */
  List<Status> children(Location folder) throws IOException;

  /** Completes the status of a file that is to be read, such as the length of one that is open. */
  default Status exact(Location file, Status listed) throws IOException {
    return listed;
  }

  /** Whether there are files below a name that is itself a file, as there can be on S3. */
  default boolean isAlsoFolder(Location file) throws IOException {
    return false;
  }
}
