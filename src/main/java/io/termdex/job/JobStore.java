package io.termdex.job;

import io.termdex.index.IndexName;
import io.termdex.storage.Json;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Knows where jobs' files are, and reads their records. Replicas use it too. */
final class JobStore {
  static final String JOBS = "jobs";

  private static final String QUEUE = "queue";

  /** A job that has not ended, as far as the name of its record tells. */
  record Waiting(JobId id, IndexName index) {
    String path() {
      return QUEUE + "/" + id + "." + index;
    }
  }

  /** Finds a job's record. */
  interface Records {
    Optional<JobRecord> find(JobId id) throws IOException;
  }

  private final Storage storage;

  JobStore(Storage storage) {
    this.storage = storage;
  }

  static String waitingRecord(JobRecord job) {
    return new Waiting(job.id(), job.index()).path();
  }

  static String folder(JobId id) {
    return JOBS + "/" + id.day() + "/" + id;
  }

  static String endedRecord(JobId id) {
    return folder(id) + "/job.json";
  }

  static String skipped(JobId id) {
    return folder(id) + "/skipped";
  }

  static String emptied(JobId id) {
    return folder(id) + "/emptied.json";
  }

  static String input(JobId id) {
    return folder(id) + "/input";
  }

  static String builds(JobId id) {
    return folder(id) + "/build";
  }

  List<Waiting> waiting() throws IOException {
    List<Waiting> waiting = new ArrayList<>();
    for (Storage.Entry entry : storage.list(QUEUE)) {
      String[] parts = entry.name().split("\\.", 2);
      if (parts.length == 2 && JobId.isValid(parts[0])) {
        waiting.add(new Waiting(new JobId(parts[0]), new IndexName(parts[1])));
      }
    }
    return waiting;
  }

  Optional<JobRecord> ended(JobId id) throws IOException {
    return read(endedRecord(id));
  }

  /** The sources that a job left with no document. */
  List<String> emptiedBy(JobId id) throws IOException {
    return storage.exists(emptied(id))
        ? List.of(Json.read(storage, emptied(id), String[].class))
        : List.of();
  }

  Optional<JobRecord> read(String path) throws IOException {
    try {
      return Optional.of(Json.readVersioned(storage, path, JobRecord.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** A job's record wherever it is. One that ends meanwhile is written before it is removed. */
  Optional<JobRecord> find(JobId id, List<Waiting> waiting) throws IOException {
    Optional<JobRecord> unfinished = Optional.empty();
    for (Waiting job : waiting) {
      if (job.id().equals(id)) {
        unfinished = read(job.path());
      }
    }
    Optional<JobRecord> ended = ended(id);
    return ended.isPresent() ? ended : unfinished;
  }

  /**
   * Up to {@code limit} matching jobs that are older than {@code before}, newest first.
   *
   * @param waiting the jobs that have not ended, which need not have a folder yet
   */
  List<JobRecord> newest(
      List<Waiting> waiting,
      Records records,
      Predicate<JobRecord> filter,
      @Nullable JobId before,
      int limit)
      throws IOException {
    NavigableSet<String> days = new TreeSet<>(folderNames(JOBS));
    waiting.forEach(job -> days.add(job.id().day()));
    List<JobRecord> found = new ArrayList<>();
    for (String day : (before == null ? days : days.headSet(before.day(), true)).descendingSet()) {
      NavigableSet<JobId> ids = new TreeSet<>();
      folderNames(JOBS + "/" + day).stream()
          .filter(JobId::isValid)
          .map(JobId::new)
          .forEach(ids::add);
      waiting.stream().map(Waiting::id).filter(id -> id.day().equals(day)).forEach(ids::add);
      for (JobId id : (before == null ? ids : ids.headSet(before, false)).descendingSet()) {
        records.find(id).filter(filter).ifPresent(found::add);
        if (found.size() == limit) {
          return found;
        }
      }
    }
    return found;
  }

  /** Visits the ended jobs of a higher precedence, but for uploads that took over an hour. */
  void eachEndedAfter(long precedence, IOConsumer<JobRecord> visitor) throws IOException {
    // A job gets its id before its sequence.
    JobId oldest =
        JobId.at(Instant.EPOCH.plus(precedence, ChronoUnit.MICROS).minus(1, ChronoUnit.HOURS));
    for (String day : new TreeSet<>(folderNames(JOBS)).tailSet(oldest.day())) {
      for (String id : new TreeSet<>(folderNames(JOBS + "/" + day)).tailSet(oldest.value())) {
        if (JobId.isValid(id)) {
          Optional<JobRecord> job = ended(new JobId(id));
          if (job.isPresent() && job.get().precedence() > precedence) {
            visitor.accept(job.get());
          }
        }
      }
    }
  }

  private List<String> folderNames(String folder) throws IOException {
    return storage.list(folder).stream()
        .filter(Storage.Entry::folder)
        .map(Storage.Entry::name)
        .toList();
  }
}
