package io.termdex.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Some files. */
record Corpus(List<Path> files) {
  static Corpus under(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder.toRealPath())) {
      return new Corpus(
          paths
              .filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
              .sorted()
              .toList());
    }
  }

  long bytes() {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** Copies files from all over the corpus, under numbers for names, and returns the folder. */
  Path copySample(int count, Path folder) throws IOException {
    int copies = Math.min(count, files.size());
    for (int number = 0; number < copies; number++) {
      Path file = files.get((int) ((long) number * files.size() / copies));
      Files.copy(file, folder.resolve(number + ".txt"));
    }
    return folder;
  }

  /** Reads every byte on all cores and does nothing with it: the floor under any build. */
  long read() {
    return files.parallelStream().mapToLong(Corpus::read).sum();
  }

  private static long read(Path file) {
    byte[] buffer = new byte[1 << 16];
    try (InputStream input = Files.newInputStream(file)) {
      long total = 0;
      for (int length; (length = input.read(buffer)) >= 0; ) {
        total += length;
      }
      return total;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
