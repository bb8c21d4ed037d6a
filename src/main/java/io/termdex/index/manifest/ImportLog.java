package io.termdex.index.manifest;

import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.Checkpoint;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.Json;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads, in order, the list of files that were imported from paths. By it the next import sees
 * which are unchanged, renamed or gone.
 *
 * <p>This is kept apart from the documents. A file whose records have all been replaced by later
 * files has none left, and reading it again would bring the old records back.
 *
 * <p>The file is a Zstandard stream, in Java's {@code DataOutput} types:
 *
 * <pre>
 * Log   = (UTF "format 3"), Entry*, (UTF ""), with the entries in the String order of their keys
 * Entry = (source: UTF), (fingerprint: Long), (stamp: Long), (state: Byte),
 *         (modifiedAt: Long), (tag: UTF), (displaced: Byte),
 *         (Boolean), {@link Checkpoint}?, (Boolean), ((code: UTF), (detail: UTF))?,
 *         (length: Int), ({@link TablePart} as JSON of that length)?
 * </pre>
 *
 * An entry of format 2 ends after its state. Format 1 has no heading, and only the first two values
 * of each entry.
 */
public final class ImportLog implements Closeable {
  private static final String HEADING = "format 3";
  private static final String FORMAT_2_HEADING = "format 2";
  private static final String END = "";

  /**
   * A file as it was when it was read.
   *
   * @param fingerprint a hash of its length, its time and the options for reading
   * @param stamp a hash of its length and time alone, or {@link #NO_STAMP}
   * @param modifiedAt its time. Formats 1 and 2 kept none, so there it is that of the log
   * @param tag see {@link io.termdex.source.fs.InputFile#tag}
   * @param checkpoint null if it was refused, belongs to a table, or was read before format 3
   * @param table null unless it stands for a table with versions, or for a data file of one
   */
  public record Entry(
      String source,
      long fingerprint,
      long stamp,
      State state,
      long modifiedAt,
      String tag,
      Displaced displaced,
      @Nullable Checkpoint checkpoint,
      @Nullable Refusal refusal,
      @Nullable TablePart table) {
    /** The stamp of a file that version 1.0.0 imported. */
    public static final long NO_STAMP = 0;

    public static Entry of(TablePart.Version version) {
      return new Entry(
          version.folder(), 0, NO_STAMP, State.WHOLE, 0, "", Displaced.NO, null, null, version);
    }

    /** Its place in the log. */
    public String key() {
      return table == null
          ? source
          : keyInTable(table.folder(), table instanceof TablePart.Version ? "" : source);
    }

    public Entry asPartOf(TablePart other) {
      return new Entry(
          source,
          fingerprint,
          stamp,
          state,
          modifiedAt,
          tag,
          displaced,
          checkpoint,
          refusal,
          other);
    }

    public Entry in(State other) {
      return new Entry(
          source,
          fingerprint,
          stamp,
          other,
          modifiedAt,
          tag,
          displaced,
          checkpoint,
          refusal,
          table);
    }

    /** The entry once the file with this tag has been found to hold exactly what was read. */
    public Entry confirmed(String otherTag, Checkpoint read) {
      return new Entry(
          source,
          fingerprint,
          stamp,
          state,
          modifiedAt,
          otherTag,
          displaced,
          read.withUncheckedSince(Checkpoint.CHECKED),
          refusal,
          table);
    }

    public Entry displaced(Displaced other) {
      return new Entry(
          source, fingerprint, stamp, state, modifiedAt, tag, other, checkpoint, refusal, table);
    }

    /** Whether the file had this tag. An entry that has no tag matches any. */
    public boolean hasTag(String other) {
      return tag.isEmpty() || tag.equals(other);
    }
  }

  /** Why a mirror could not read a file. */
  public record Refusal(String code, String detail) {
    public Skip toSkip(String source) {
      return new Skip(new Origin(source, source), 0, code, detail);
    }
  }

  /**
   * Whether records of a file have given way to other files' records with their ids. The ordinals
   * are stored, so the order must not change.
   */
  @SuppressWarnings("EnumOrdinal")
  public enum Displaced {
    NO,
    /** As in a fresh import, which reads files in the order of their names. */
    BY_LATER_FILE,
    /** Formats 1 and 2 did not keep it. */
    UNKNOWN,
    /** A fresh import might keep those records, so a mirror is to read the file again. */
    WRONGLY;

    private static final List<Displaced> ALL = List.of(values());

    void writeTo(DataOutputStream out) throws IOException {
      out.writeByte(ordinal());
    }
  }

  /** What the index holds of a file. The ordinals are stored, so the order must not change. */
  @SuppressWarnings("EnumOrdinal")
  public enum State {
    /** Some of its documents have been deleted since. */
    PARTLY_DELETED,
    WHOLE,
    /** A mirror could not read it, and will not try again until it changes. */
    REFUSED,
    /** An upload of the same name has taken its place. */
    OVERWRITTEN,
    /** It was renamed, and only what could not be read under the new name has kept this one. */
    LEFT_BEHIND;

    private static final List<State> ALL = List.of(values());

    void writeTo(DataOutputStream out) throws IOException {
      out.writeByte(ordinal());
    }
  }

  /** Writes a log, whose entries must come in order. Closing it completes the log. */
  public static final class Appender implements Closeable {
    private final DataOutputStream out;
    private String last = END;

    public Appender(OutputStream stream) throws IOException {
      out = new DataOutputStream(stream);
      out.writeUTF(HEADING);
    }

    public void add(Entry entry) throws IOException {
      if (entry.key().compareTo(last) <= 0) {
        throw new IllegalStateException(entry.source() + " is out of order in the import log");
      }
      last = entry.key();
      out.writeUTF(entry.source());
      out.writeLong(entry.fingerprint());
      out.writeLong(entry.stamp());
      entry.state().writeTo(out);
      out.writeLong(entry.modifiedAt());
      out.writeUTF(entry.tag());
      entry.displaced().writeTo(out);
      out.writeBoolean(entry.checkpoint() != null);
      if (entry.checkpoint() != null) {
        entry.checkpoint().writeTo(out);
      }
      out.writeBoolean(entry.refusal() != null);
      if (entry.refusal() != null) {
        out.writeUTF(entry.refusal().code());
        out.writeUTF(entry.refusal().detail());
      }
      byte[] table =
          entry.table() == null ? new byte[0] : Json.MAPPER.writeValueAsBytes(entry.table());
      out.writeInt(table.length);
      out.write(table);
    }

    @Override
    public void close() throws IOException {
      try (out) {
        out.writeUTF(END);
      }
    }
  }

  private final DataInputStream in;
  private int format;
  private long writtenAt;
  private @Nullable Entry current;

  private ImportLog(InputStream in) {
    this.in = new DataInputStream(in);
  }

  /** Opens a manifest's log. With no name, it is empty. */
  public static ImportLog open(IndexFolder folder, @Nullable String name) throws IOException {
    return name == null
        ? empty()
        : of(
            Compressed.open(folder.storage(), folder.child(IndexFolder.IMPORTS, name)),
            () -> timeOf(folder, name));
  }

  private static long timeOf(IndexFolder folder, String name) throws IOException {
    return folder.storage().list(folder.path() + "/" + IndexFolder.IMPORTS).stream()
        .filter(file -> file.name().equals(name))
        .mapToLong(file -> file.modifiedAt().toEpochMilli())
        .findAny()
        .orElseThrow(() -> new NoSuchFileException(folder.child(IndexFolder.IMPORTS, name)));
  }

  public static ImportLog empty() {
    return new ImportLog(InputStream.nullInputStream());
  }

  /** Reads what an {@link Appender} wrote, and takes over the stream. */
  public static ImportLog of(InputStream stream) throws IOException {
    return of(stream, System::currentTimeMillis);
  }

  private static ImportLog of(InputStream stream, IOSupplier<Long> writtenAt) throws IOException {
    ImportLog log = new ImportLog(stream);
    try {
      String first = log.in.readUTF();
      log.format = first.equals(HEADING) ? 3 : first.equals(FORMAT_2_HEADING) ? 2 : 1;
      log.writtenAt = log.format < 3 ? writtenAt.get() : 0;
      log.readEntry(log.format == 1 ? first : log.in.readUTF());
      return log;
    } catch (IOException e) {
      log.close();
      throw e;
    }
  }

  /**
   * The key of a table's data file, or with "" of its version. Data files may lie anywhere, but
   * their entries stand where a listing finds the table, before any file in its folder.
   */
  public static String keyInTable(String folder, String source) {
    return folder + '\0' + source;
  }

  /** A key that follows all those of a table. */
  public static String afterTable(String folder) {
    return folder + '\1';
  }

  /** Takes the next entry if it comes before this key. With a null key, it takes any next entry. */
  public @Nullable Entry takeBefore(@Nullable String key) throws IOException {
    return current != null && (key == null || current.key().compareTo(key) < 0)
        ? takeCurrent()
        : null;
  }

  /** Takes the entry with this key if there is one, and passes over all before it. */
  public @Nullable Entry take(String key) throws IOException {
    passOverBefore(key);
    return current != null && current.key().equals(key) ? takeCurrent() : null;
  }

  public void passOverBefore(String key) throws IOException {
    while (current != null && current.key().compareTo(key) < 0) {
      readEntry(in.readUTF());
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private @Nullable Entry takeCurrent() throws IOException {
    Entry taken = current;
    readEntry(in.readUTF());
    return taken;
  }

  private void readEntry(String source) throws IOException {
    if (source.equals(END)) {
      current = null;
      return;
    }
    long fingerprint = in.readLong();
    long stamp = format == 1 ? Entry.NO_STAMP : in.readLong();
    State state = format == 1 ? State.WHOLE : State.ALL.get(in.readByte());
    current =
        format < 3
            ? new Entry(
                source,
                fingerprint,
                stamp,
                state,
                writtenAt,
                "",
                Displaced.UNKNOWN,
                null,
                null,
                null)
            : new Entry(
                source,
                fingerprint,
                stamp,
                state,
                in.readLong(),
                in.readUTF(),
                Displaced.ALL.get(in.readByte()),
                in.readBoolean() ? Checkpoint.readFrom(in) : null,
                in.readBoolean() ? new Refusal(in.readUTF(), in.readUTF()) : null,
                readTable());
  }

  private @Nullable TablePart readTable() throws IOException {
    int length = in.readInt();
    return length == 0 ? null : Json.MAPPER.readValue(in.readNBytes(length), TablePart.class);
  }
}
