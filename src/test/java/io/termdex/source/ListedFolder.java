package io.termdex.source;

import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.Found;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.Listing;
import io.termdex.source.fs.PathLister;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** Writes, lists and reads local files as an import does. */
final class ListedFolder implements Closeable {
  final Reading reading = new Reading();
  final Contents contents = new Contents(reading.conf);
  private final Path folder = reading.folder.resolve("in");
  private final PathLister lister =
      Listers.of(reading.conf, List.of(folder.toString()), reading.folder.resolve("root").toUri());

  Path path(String name) {
    return folder.resolve(name);
  }

  /** Keeps the inode of a file that exists. */
  InputFile write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder);
    Files.write(path(name), bytes);
    return list(name);
  }

  InputFile append(String name, byte[] bytes) throws IOException {
    Files.write(path(name), bytes, StandardOpenOption.APPEND);
    return list(name);
  }

  InputFile list(String name) throws IOException {
    return filesOf(lister, path(name).toString()).get(0);
  }

  static List<InputFile> filesOf(PathLister lister, String path) throws IOException {
    List<InputFile> files = new ArrayList<>();
    Listing listing = lister.list(List.of(lister.qualify(path)), false);
    for (Found found = listing.next(); found != null; found = listing.next()) {
      if (found instanceof Found.File listed) {
        files.add(listed.file());
      }
    }
    return files;
  }

  /** Reads a file in slices that meet at these places. Returns null if it is unreadable. */
  Checkpoint read(InputFile file, ReadOptions options, Collected sink, long... cuts)
      throws IOException {
    Checkpoint sum = file.before() == null ? null : file.before().withoutResume();
    sink.linesBefore = file.linesBefore();
    for (int at = 0; at <= cuts.length; at++) {
      var slice =
          new FileSlice(
              file,
              at == 0 ? file.start() : cuts[at - 1],
              at == cuts.length ? file.length() : cuts[at]);
      SliceRead read = reading.reader.read(slice, options, sink);
      if (!read.readable()) {
        return null;
      }
      Checkpoint part = read.part().afterLines(sink.linesBefore);
      sum = sum == null ? part : sum.followedBy(part);
      sink.linesBefore += read.lines();
    }
    return sum;
  }

  Checkpoint read(InputFile file, ReadOptions options) throws IOException {
    return read(file, options, new Collected());
  }

  /** Works out a checkpoint plainly, from all the bytes at once. */
  static Checkpoint checkpointOf(byte[] content) {
    var crc = new CRC32C();
    crc.update(content);
    int window = Math.min(Checkpoint.WINDOW, content.length);
    byte[] tail = Arrays.copyOfRange(content, content.length - window, content.length);
    return new Checkpoint(
        content.length,
        Checkpoint.hash(content, 0, window),
        Checkpoint.hash(tail, 0, window),
        (int) crc.getValue(),
        null);
  }

  @Override
  public void close() throws IOException {
    contents.close();
    reading.close();
  }
}
