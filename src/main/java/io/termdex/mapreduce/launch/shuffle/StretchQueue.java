package io.termdex.mapreduce.launch.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.lucene.util.IOUtils;

/** Hands out the stretches of some files, a group at a time. A file that is used up is deleted. */
final class StretchQueue implements Closeable {
  private final Deque<StretchFile> files = new ArrayDeque<>();
  private final List<Closeable> inUse = new ArrayList<>();
  private final List<Path> usedUp = new ArrayList<>();
  private long size;
  private long takenFromFirst;
  private long positionInFirst;

  void add(StretchFile file) {
    if (file.stretches() > 0) {
      files.add(file);
      size += file.stretches();
    }
  }

  long size() {
    return size;
  }

  /** Opens the next stretches, and closes those that were taken before. */
  List<StretchReader> take(int count) throws IOException {
    close();
    List<StretchReader> taken = new ArrayList<>();
    while (taken.size() < count) {
      StretchFile file = files.getFirst();
      FileChannel channel = FileChannel.open(file.path());
      inUse.add(channel);
      for (; taken.size() < count && takenFromFirst < file.stretches(); takenFromFirst++) {
        var stretch = new StretchReader(file, channel, positionInFirst);
        positionInFirst = stretch.end();
        taken.add(stretch);
      }
      if (takenFromFirst == file.stretches()) {
        if (positionInFirst != file.bytes()) {
          throw file.damaged();
        }
        usedUp.add(files.removeFirst().path());
        takenFromFirst = 0;
        positionInFirst = 0;
      }
    }
    size -= count;
    return taken;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(inUse);
    inUse.clear();
    for (Path path : usedUp) {
      Files.deleteIfExists(path);
    }
    usedUp.clear();
  }
}
