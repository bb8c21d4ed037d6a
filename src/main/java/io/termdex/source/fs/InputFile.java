package io.termdex.source.fs;

import io.termdex.source.document.InlineDocument;
import io.termdex.source.document.Origin;
import io.termdex.source.document.TableLayout;
import java.net.URI;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file that a job is to read, with the length and time that it had when it was uploaded or
 * listed.
 *
 * @param source its id: an upload's name, or a listed file's full URI without percent-encoding
 * @param location where its bytes are
 * @param offset where they start there, since the uploads of one request share a file
 * @param modifiedAt a listed file's time, in milliseconds; 0 for the other kinds
 * @param only on a retry, the {@link Origin#file files} within it to read; empty for all
 * @param tag the ETag on S3, the inode number on a local disk, the file id on HDFS, or else empty
 * @param before what an earlier import read, if reading goes on from there
 * @param ends those of the listed bytes when the job was planned, if they were looked at
 * @param partlyRead on a retry, what the job before it has left in the index
 * @param layout set if it is a data file of a table with versions
 */
public record InputFile(
    Kind kind,
    String source,
    URI location,
    long offset,
    long length,
    long modifiedAt,
    Set<String> only,
    String tag,
    @Nullable Checkpoint before,
    @Nullable Ends ends,
    PartlyRead partlyRead,
    @Nullable TableLayout layout) {

  /** The hashes of some content's first and last {@link Checkpoint#WINDOW} bytes. */
  public record Ends(long head, long tail) {
    static Ends of(byte[] head, byte[] tail) {
      return new Ends(Checkpoint.hash(head, 0, head.length), Checkpoint.hash(tail, 0, tail.length));
    }
  }

  /** How the file came to Termdex. */
  public enum Kind {
    /** Found under a path. It belongs to someone else, and may change or vanish. */
    LISTED,
    UPLOADED,
    /** The documents of a JSON body, as {@link InlineDocument}s. Each is a source of its own. */
    INLINE
  }

  public InputFile {
    // The plans that 1.0.0 and 2.0.0 stored have none.
    tag = Objects.requireNonNullElse(tag, "");
    partlyRead = Objects.requireNonNullElse(partlyRead, PartlyRead.NONE);
  }

  /** Makes a file that has no tag, and is read from its start. */
  public InputFile(
      Kind kind,
      String source,
      URI location,
      long offset,
      long length,
      long modifiedAt,
      Set<String> only) {
    this(
        kind,
        source,
        location,
        offset,
        length,
        modifiedAt,
        only,
        "",
        null,
        null,
        PartlyRead.NONE,
        null);
  }

  static InputFile listed(Location shown, Location real, FileTree.Status status) {
    return new InputFile(
        Kind.LISTED,
        shown.toString(),
        real.toUri(),
        0,
        status.length(),
        status.modifiedAt(),
        Set.of(),
        status.tag(),
        null,
        null,
        PartlyRead.NONE,
        null);
  }

  public InputFile inTable(TableLayout table) {
    return new InputFile(
        kind,
        source,
        location,
        offset,
        length,
        modifiedAt,
        only,
        tag,
        before,
        ends,
        partlyRead,
        table);
  }

  public InputFile narrowedTo(Set<String> files) {
    return new InputFile(
        kind,
        source,
        location,
        offset,
        length,
        modifiedAt,
        files,
        tag,
        before,
        ends,
        partlyRead,
        layout);
  }

  public InputFile withEnds(Ends now) {
    return new InputFile(
        kind,
        source,
        location,
        offset,
        length,
        modifiedAt,
        only,
        tag,
        before,
        now,
        partlyRead,
        layout);
  }

  public InputFile completing(PartlyRead earlier) {
    return new InputFile(
        kind,
        source,
        location,
        offset,
        length,
        modifiedAt,
        only,
        tag,
        before,
        ends,
        earlier,
        layout);
  }

  /** The same file as it was before it grew past this length. */
  public InputFile upTo(long shorter) {
    return new InputFile(
        kind,
        source,
        location,
        offset,
        shorter,
        modifiedAt,
        only,
        tag,
        before,
        ends,
        partlyRead,
        layout);
  }

  /** The same file, to be read only from the checkpoint's resume point. */
  public InputFile resumedAfter(Checkpoint checkpoint) {
    if (checkpoint.resume() == null || checkpoint.length() > length) {
      throw new IllegalArgumentException(source + " cannot be resumed after " + checkpoint);
    }
    return new InputFile(
        kind,
        source,
        location,
        offset,
        length,
        modifiedAt,
        only,
        tag,
        checkpoint,
        ends,
        partlyRead,
        layout);
  }

  /**
   * Whether its content can be overwritten while its tag stays the same. That is so on a local
   * disk, except for a table's data files, which never change.
   */
  public boolean mayBeRewrittenInPlace() {
    return kind == Kind.LISTED && layout == null && Location.isLocal(location);
  }

  /** Null if the file is read from its start. */
  public Checkpoint.@Nullable Resume resume() {
    return before == null ? null : before.resume();
  }

  /** Where reading starts. */
  public long start() {
    Checkpoint.Resume resume = resume();
    return resume == null ? 0 : resume.offset();
  }

  /** How many lines lie before {@link #start}. */
  public long linesBefore() {
    Checkpoint.Resume resume = resume();
    return resume == null ? 0 : resume.linesBefore();
  }
}
