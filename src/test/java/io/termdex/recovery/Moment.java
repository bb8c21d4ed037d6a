package io.termdex.recovery;

import io.termdex.storage.Storage;
import io.termdex.storage.remote.FileSystems;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A point in a job's life, known by the file that comes or goes at it. */
enum Moment {
  STORING("writer/*/*", true),
  QUEUED("queue/*", true),
  RUNNING("indexes/*/segments/*", true),
  BUILT("indexes/*/segments/*/reports/_SUCCESS", true),
  COMMITTING("indexes/*/deletions/*", true),
  COMMITTED("indexes/*/manifests/*", true),
  ENDED("queue/*", false),
  CLEANING("indexes/*/manifests/*", false);

  private final String glob;
  private final boolean appears;

  Moment(String glob, boolean appears) {
    this.glob = glob;
    this.appears = appears;
  }

  /** Whether a file that is being written shows, in the writer's folder. */
  static boolean stagesWrites(Storage storage) {
    return !FileSystems.isS3(storage.uri(""));
  }

  boolean comesWithRequest() {
    return this == STORING || this == QUEUED;
  }

  /** Returns the instant that the moment comes, and says whether it did before time was up. */
  boolean await(Storage storage, BooleanSupplier timeIsUp) throws IOException {
    Set<String> before = matches(storage);
    while (!timeIsUp.getAsBoolean()) {
      long start = System.nanoTime();
      Set<String> now = matches(storage);
      if (appears ? !before.containsAll(now) : !now.containsAll(before)) {
        return true;
      }
      before = now;
      // Listing HDFS without a rest would take a core from the job that is being watched.
      LockSupport.parkNanos(Math.min(500_000 + 4 * (System.nanoTime() - start), 20_000_000));
    }
    return false;
  }

  private Set<String> matches(Storage storage) throws IOException {
    Set<String> found = new HashSet<>();
    String watched = this == STORING && !stagesWrites(storage) ? "receiving/*" : glob;
    collect(storage, "", List.of(watched.split("/", -1)), found);
    return found;
  }

  private static void collect(Storage storage, String folder, List<String> steps, Set<String> found)
      throws IOException {
    for (Storage.Entry entry : storage.list(folder)) {
      if (steps.get(0).equals("*") || steps.get(0).equals(entry.name())) {
        String path = folder.isEmpty() ? entry.name() : folder + "/" + entry.name();
        if (steps.size() == 1) {
          found.add(path);
        } else if (entry.folder()) {
          collect(storage, path, steps.subList(1, steps.size()), found);
        }
      }
    }
  }
}
