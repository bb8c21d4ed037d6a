package io.termdex.input;

import io.termdex.RefusedException;
import io.termdex.source.document.InlineDocument;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PartlyRead;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Checksummed;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.Json;
import java.io.BufferedInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.lucene.util.IOConsumer;

/**
 * Stores and reads what a job was accepted with: its uploads, the files that a retry is to read, or
 * the changes that a mirror found. Uploads are joined into one file, so that ten thousand of them
 * cost one sync, and so that no name from a user becomes a path.
 */
public final class InputFolder {
  /**
   * An upload, or a listed file that a retry is to read.
   *
   * @param only see {@link InputFile#only}
   * @param partlyRead see {@link InputFile#partlyRead}
   */
  public record File(
      String name, long offset, long length, Set<String> only, PartlyRead partlyRead) {
    public File {
      // The lists that 1.0.0 and 2.0.0 stored have none.
      partlyRead = Objects.requireNonNullElse(partlyRead, PartlyRead.NONE);
    }

    public File(String name, long offset, long length) {
      this(name, offset, length, Set.of(), PartlyRead.NONE);
    }

    public File completing(PartlyRead earlier) {
      return new File(name, offset, length, only, earlier);
    }

    public File narrowedTo(Set<String> files) {
      return new File(name, offset, length, files, partlyRead);
    }
  }

  private final Storage storage;
  private final StorageWriter writer;
  private final String uploads;
  private final String list;
  private final String changes;

  public InputFolder(Storage storage, StorageWriter writer, String folder) {
    this.storage = storage;
    this.writer = writer;
    this.uploads = uploadsIn(folder);
    this.list = listIn(folder);
    this.changes = changesIn(folder);
  }

  public List<File> storeUploads(Incoming<UploadedFile> source, String idPrefix)
      throws IOException {
    List<File> files = new ArrayList<>();
    writer.create(uploads, Checksummed.of(out -> files.addAll(copyFiles(source, idPrefix, out))));
    if (files.isEmpty()) {
      throw RefusedException.invalid(
          "no_files", "The request has no files. Send each as a multipart part named 'files'.");
    }
    return storeList(files);
  }

  private static List<File> copyFiles(
      Incoming<UploadedFile> source, String idPrefix, OutputStream out) throws IOException {
    List<File> files = new ArrayList<>();
    Set<String> names = new HashSet<>();
    long offset = 0;
    for (UploadedFile file = source.next(); file != null; file = source.next()) {
      checkName(file.name(), names);
      long length = file.content().transferTo(out);
      files.add(new File(idPrefix + file.name(), offset, length));
      offset += length;
    }
    return files;
  }

  public List<File> storeInline(Incoming<InlineDocument> source, String idPrefix)
      throws IOException {
    var length = new AtomicLong();
    writer.create(uploads, Checksummed.of(out -> length.set(copyDocuments(source, idPrefix, out))));
    if (length.get() == 0) {
      throw RefusedException.invalid(
          "no_files", "'documents' is empty. Send at least one, with an 'id' and a 'text'.");
    }
    return storeList(List.of(new File("documents", 0, length.get())));
  }

  /** Returns the number of bytes written. */
  private static long copyDocuments(
      Incoming<InlineDocument> source, String idPrefix, OutputStream out) throws IOException {
    var counted = new CountingOutputStream(out);
    var data = new DataOutputStream(counted);
    for (InlineDocument document = source.next(); document != null; document = source.next()) {
      document.writeTo(data, idPrefix);
    }
    return counted.getByteCount();
  }

  /** Copies some of another job's uploads, so that neither job depends on the other's files. */
  public List<File> storeCopies(InputFolder from, List<File> wanted) throws IOException {
    from.verifiedFiles();
    List<File> copies = new ArrayList<>();
    writer.create(
        uploads,
        Checksummed.of(
            out -> {
              try (InputStream in = storage.open(from.uploads)) {
                long read = 0;
                long written = 0;
                for (File file : sorted(wanted, Comparator.comparingLong(File::offset))) {
                  if (file.length() > 0) {
                    in.skipNBytes(file.offset() - read);
                    BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(file.length())
                        .get()
                        .transferTo(out);
                    read = end(file);
                  }
                  copies.add(
                      new File(
                          file.name(), written, file.length(), file.only(), file.partlyRead()));
                  written += file.length();
                }
              }
            }));
    return storeList(copies);
  }

  /** Stores the list in name order, which is the order in which the files are indexed. */
  public List<File> storeList(List<File> files) throws IOException {
    writer.create(list, Json.of(sorted(files, Comparator.comparing(File::name))));
    return files;
  }

  public List<File> files() throws IOException {
    return List.of(Json.read(storage, list, File[].class));
  }

  /**
   * Gives even a job with no input a folder. If its record is ever lost, the folder shows that
   * there was a job.
   */
  public void makeFolder() throws IOException {
    if (!storage.exists(list)) {
      storeList(List.of());
    }
  }

  /** Reads what an add that has not succeeded must still have, and fails if that is damaged. */
  public static void check(Storage storage, String folder, Input input) throws IOException {
    if (input instanceof Input.Sent) {
      verify(storage, uploadsIn(folder), Json.readStored(storage, listIn(folder), File[].class));
    } else if (input instanceof Input.Import paths && paths.retryOfSkips() != null) {
      Json.read(storage, listIn(folder), File[].class);
    } else if (storage.exists(changesIn(folder))) {
      Compressed.open(storage, changesIn(folder)).close();
    }
  }

  /** The names of a job's files. Version 1.0.0 did not keep those of a job that succeeded. */
  public static Optional<List<String>> names(Storage storage, String folder) throws IOException {
    return storage.exists(listIn(folder))
        ? Optional.of(
            Stream.of(Json.read(storage, listIn(folder), File[].class)).map(File::name).toList())
        : Optional.empty();
  }

  /** The files that only a job that has not succeeded needs. */
  public static List<String> workingFiles(String folder) {
    return List.of(uploadsIn(folder), changesIn(folder));
  }

  public void storeChanges(ChangeSet found) throws IOException {
    found.store(writer, changes);
  }

  boolean hasChanges() throws IOException {
    return storage.exists(changes);
  }

  Change.Summary eachChange(IOConsumer<Change> visitor) throws IOException {
    try (ChangeSet.Reader stored = ChangeSet.Reader.open(storage, changes)) {
      return stored.nextJob(visitor);
    }
  }

  void eachInline(IOConsumer<InlineDocument> visitor) throws IOException {
    try (InputStream in = new BufferedInputStream(storage.open(uploads))) {
      InlineDocument.readAll(
          BoundedInputStream.builder().setInputStream(in).setMaxCount(length(files())).get(),
          visitor);
    }
  }

  /** The uploads, as tasks read them. */
  List<InputFile> asInputs(InputFile.Kind kind) throws IOException {
    URI location = storage.uri(uploads);
    return verifiedFiles().stream()
        .map(
            f ->
                new InputFile(kind, f.name(), location, f.offset(), f.length(), 0, f.only())
                    .completing(f.partlyRead()))
        .toList();
  }

  private List<File> verifiedFiles() throws IOException {
    Json.Stored<File[]> files = Json.readStored(storage, list, File[].class);
    verify(storage, uploads, files);
    return List.of(files.value());
  }

  private static void verify(Storage storage, String uploads, Json.Stored<File[]> files)
      throws IOException {
    Checksummed.verify(storage, uploads, length(List.of(files.value())), files.hasChecksum());
  }

  private static String uploadsIn(String folder) {
    return folder + "/uploads";
  }

  private static String listIn(String folder) {
    return folder + "/files.json";
  }

  private static String changesIn(String folder) {
    return folder + "/changes.zst";
  }

  private static long length(List<File> files) {
    return files.stream().mapToLong(File::length).sum();
  }

  private static void checkName(String name, Set<String> earlier) {
    if (name.isEmpty()) {
      throw RefusedException.invalid(
          "missing_file_name", "An upload has no file name. Its name is its id, so give it one.");
    }
    if (!earlier.add(name)) {
      throw RefusedException.invalid(
          "duplicate_file_name",
          "Two uploads are named '"
              + name
              + "'. Names are ids: send each with its folder, or in requests of their own with"
              + " idPrefix.");
    }
  }

  private static long end(File file) {
    return file.offset() + file.length();
  }

  private static List<File> sorted(List<File> files, Comparator<File> order) {
    return files.stream().sorted(order).toList();
  }
}
