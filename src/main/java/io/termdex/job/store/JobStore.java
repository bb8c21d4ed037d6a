package io.termdex.job.store;

import static java.util.Objects.requireNonNull;

import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.input.InputFolder;
import io.termdex.job.view.JobId;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Knows where jobs' files are, and reads their records. Replicas use it too. */
public final class JobStore {
  public static final String JOBS = "jobs";
  public static final String RECEIVING = "receiving";

  private static final String QUEUE = "queue";
  private static final Duration LONGEST_UPLOAD = Duration.ofHours(6);
  private static final Pattern WAITING_NAME =
      Pattern.compile("([^.]+)\\.(" + IndexName.VALID + ")");

  /**
   * How many jobs {@link #generationsReached} reads. That reaches back past the grace period,
   * within which older manifests are still there.
   */
  private static final int RECENT_JOBS = 10_000;

  private static final int READ_AT_ONCE = 100;

  /** A job that has not ended, as far as the name of its record tells. */
  public record Waiting(JobId id, IndexName index) {
    public String path() {
      return QUEUE + "/" + id + "." + index;
    }
  }

  /** Finds a job's record. */
  public interface Records {
    Optional<JobRecord> find(JobId id) throws IOException;
  }

  /** Some jobs, and the ones among them that were passed over since their records are damaged. */
  public record JobList(List<JobRecord> jobs, List<JobId> unreadable) {}

  private final Storage storage;
  private final Damage damage;

  public JobStore(Storage storage, Damage damage) {
    this.storage = storage;
    this.damage = damage;
  }

  /** The newest generation that a recent job has made, for each index. */
  public Map<UUID, Long> generationsReached() throws IOException {
    Map<UUID, Long> generations = new HashMap<>();
    for (JobRecord job : newest(List.of(), this::ended, any -> true, null, RECENT_JOBS).jobs()) {
      JobResult result = requireNonNull(job.ending()).result();
      if (result != null) {
        generations.merge(job.indexUuid(), result.generation(), Math::max);
      }
    }
    return generations;
  }

  public static String waitingRecord(JobRecord job) {
    return new Waiting(job.id(), job.index()).path();
  }

  public static String receivingMarker(JobId id) {
    return RECEIVING + "/" + id;
  }

  public static String folder(JobId id) {
    return JOBS + "/" + id.day() + "/" + id;
  }

  public static String endedRecord(JobId id) {
    return folder(id) + "/job.json";
  }

  static String skipped(JobId id) {
    return folder(id) + "/skipped.zst";
  }

  public static String input(JobId id) {
    return folder(id) + "/input";
  }

  public static String builds(JobId id) {
    return folder(id) + "/build";
  }

  public List<Waiting> waiting() throws IOException {
    return waitingIn(storage);
  }

  private static List<Waiting> waitingIn(Storage storage) throws IOException {
    List<Waiting> waiting = new ArrayList<>();
    for (Storage.Entry entry : storage.list(QUEUE)) {
      Matcher name = WAITING_NAME.matcher(entry.name());
      if (name.matches() && JobId.isValid(name.group(1))) {
        waiting.add(new Waiting(new JobId(name.group(1)), new IndexName(name.group(2))));
      }
    }
    return waiting;
  }

  public Optional<JobRecord> ended(JobId id) throws IOException {
    Optional<JobRecord> job = read(id, endedRecord(id));
    if (job.isPresent() && job.get().ending() == null) {
      throw new DamagedFileException(storage, endedRecord(id), "it does not say how the job ended");
    }
    return job;
  }

  /** The names of the files that a job uploaded. Version 1.0.0 did not keep them. */
  public Optional<List<String>> uploadedNames(JobId id) throws IOException {
    return InputFolder.names(storage, input(id));
  }

  public Optional<JobRecord> read(Waiting job) throws IOException {
    Optional<JobRecord> record = read(job.id(), job.path());
    if (record.isPresent() && !job.index().equals(record.get().index())) {
      throw new DamagedFileException(storage, job.path(), "it names another index");
    }
    return record;
  }

  /**
   * A job's record wherever it is. The waiting record is read first, since a job that ends
   * meanwhile gets its other record before that one is removed.
   *
   * @throws DamagedFileException also if the job was accepted, and its record has been lost
   */
  public Optional<JobRecord> find(JobId id, List<Waiting> waiting) throws IOException {
    try {
      Optional<JobRecord> job = findIn(id, waiting);
      // A new job gets its marker, then its folder, then its record, and then loses the marker.
      // Checking in this order never takes a job that is arriving for a lost one.
      if (job.isEmpty() && storage.exists(folder(id)) && !storage.exists(receivingMarker(id))) {
        job = findIn(id, waiting());
        if (job.isEmpty() && storage.exists(folder(id))) {
          throw new DamagedFileException(
              storage, endedRecord(id), "it is missing, and " + QUEUE + "/ has no record either");
        }
      }
      damage.passed(folder(id));
      return job;
    } catch (IOException failure) {
      damage.found(folder(id), failure);
      throw failure;
    }
  }

  /**
   * Up to {@code limit} matching jobs that are older than {@code before}, newest first.
   *
   * @param waiting the jobs that have not ended, which need not have a folder yet
   */
  public JobList newest(
      List<Waiting> waiting,
      Records records,
      Predicate<JobRecord> filter,
      @Nullable JobId before,
      int limit)
      throws IOException {
    NavigableSet<String> days = days(waiting);
    JobList found = new JobList(new ArrayList<>(), new ArrayList<>());
    for (String day : (before == null ? days : days.headSet(before.day(), true)).descendingSet()) {
      NavigableSet<JobId> ids = idsOf(day, waiting);
      List<JobId> left =
          List.copyOf((before == null ? ids : ids.headSet(before, false)).descendingSet());
      while (!left.isEmpty()) {
        List<JobId> next =
            left.subList(
                0, Math.min(left.size(), Math.min(READ_AT_ONCE, limit - found.jobs().size())));
        left = left.subList(next.size(), left.size());
        addTo(found, next, records, filter);
        if (found.jobs().size() == limit) {
          return found;
        }
      }
    }
    return found;
  }

  private void addTo(JobList found, List<JobId> ids, Records records, Predicate<JobRecord> filter)
      throws IOException {
    Map<JobId, Optional<JobRecord>> read = new ConcurrentHashMap<>();
    storage.sideBySide(
        ids,
        id -> {
          try {
            read.put(id, records.find(id));
          } catch (DamagedFileException failure) {
            damage.found(folder(id), failure);
          }
        });
    for (JobId id : ids) {
      Optional<JobRecord> job = read.get(id);
      if (job == null) {
        found.unreadable().add(id);
      } else {
        job.filter(filter).ifPresent(found.jobs()::add);
      }
    }
  }

  /**
   * Visits the ended jobs that may have been accepted after this one, and some older ones, in the
   * order of their ids.
   */
  public void eachEndedSince(JobId first, IOConsumer<JobRecord> visitor) throws IOException {
    // A job gets its id when its upload begins, which can be long before it is accepted.
    JobId oldest = JobId.at(first.time().minus(LONGEST_UPLOAD));
    for (String day : days(List.of()).tailSet(oldest.day())) {
      for (JobId id : idsOf(day, List.of()).tailSet(oldest)) {
        Optional<JobRecord> ended = find(id, List.of()).filter(job -> job.ending() != null);
        if (ended.isPresent()) {
          visitor.accept(ended.get());
        }
      }
    }
  }

  /** The days on which the jobs that are kept were submitted. */
  public NavigableSet<String> days(List<Waiting> waiting) throws IOException {
    NavigableSet<String> days = new TreeSet<>(folderNames(JOBS));
    waiting.forEach(job -> days.add(job.id().day()));
    return days;
  }

  public NavigableSet<JobId> idsOf(String day, List<Waiting> waiting) throws IOException {
    NavigableSet<JobId> ids = new TreeSet<>();
    folderNames(JOBS + "/" + day).stream().filter(JobId::isValid).map(JobId::new).forEach(ids::add);
    waiting.stream().map(Waiting::id).filter(id -> id.day().equals(day)).forEach(ids::add);
    return ids;
  }

  /**
   * Removes a job that has ended. Its files may go in any order, so it is first marked like one
   * that was never accepted. If the removal is cut off, the next start finishes it.
   */
  public static void remove(Storage storage, StorageWriter writer, JobId id) throws IOException {
    for (Waiting left : waitingIn(storage)) {
      if (left.id().equals(id)) {
        writer.delete(left.path()); // Without the other record, it would have the job run again.
      }
    }
    writer.replace(receivingMarker(id), Json.of(id));
    writer.delete(endedRecord(id));
    writer.delete(folder(id));
    writer.delete(receivingMarker(id));
  }

  public boolean isEmpty(String day) throws IOException {
    return storage.list(JOBS + "/" + day).isEmpty();
  }

  private Optional<JobRecord> findIn(JobId id, List<Waiting> waiting) throws IOException {
    Optional<JobRecord> unfinished = Optional.empty();
    for (Waiting job : waiting) {
      if (job.id().equals(id)) {
        unfinished = read(job);
      }
    }
    Optional<JobRecord> ended = ended(id);
    return ended.isPresent() ? ended : unfinished;
  }

  private Optional<JobRecord> read(JobId id, String path) throws IOException {
    JobRecord job;
    try {
      job = Json.read(storage, path, JobRecord.class);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
    if (!id.equals(job.id())) {
      throw new DamagedFileException(storage, path, "it is of another job");
    }
    return Optional.of(job);
  }

  private List<String> folderNames(String folder) throws IOException {
    return storage.list(folder).stream()
        .filter(Storage.Entry::folder)
        .map(Storage.Entry::name)
        .toList();
  }

  /** Whether version 1.0.0 wrote the job's record. */
  public boolean isOfFormat1(JobRecord job) throws IOException {
    String path = job.ending() == null ? waitingRecord(job) : endedRecord(job.id());
    return storage.exists(path) && !Json.readStored(storage, path, JobRecord.class).hasChecksum();
  }
}
