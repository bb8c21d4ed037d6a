package io.termdex.job.queue;

import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRecord.Ending;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds the jobs that have not ended. Accepting a job and ending it are both stored before they
 * show.
 */
public final class JobQueue {

  /** What a new job is to do. */
  public record Order(Index index, JobRequest request, @Nullable JobRecord retryOf) {}

  private final Storage storage;
  private final StorageWriter writer;
  private final WorkingFiles workingFiles;
  private final Indexes indexes;
  private final Damage damage;
  private final ActiveJobs active;
  private final ClusterJobs clusterJobs;
  private final JobClock clock = new JobClock();
  private final Map<IndexName, Lane> lanes = new ConcurrentHashMap<>();
  private volatile Consumer<Lane> onWork = lane -> {};

  /** Takes up the jobs that the last writer left. */
  public JobQueue(
      Storage storage,
      StorageWriter writer,
      Indexes indexes,
      Damage damage,
      JobMeters meters,
      int limit)
      throws IOException {
    this.storage = storage;
    this.writer = writer;
    this.workingFiles = new WorkingFiles(storage, writer);
    this.indexes = indexes;
    this.damage = damage;
    this.active = new ActiveJobs(storage, writer, workingFiles, meters, limit);
    this.clusterJobs = new ClusterJobs(storage, writer, this::isWanted);
    indexes.refresh(); // That writer may have committed until this one had the lock.
    Recovery recovery = new Recovery(storage, writer, workingFiles, damage, clock, clusterJobs);
    for (JobRecord job : recovery.unfinishedJobs()) {
      lane(job.index()).resume(job);
    }
  }

  /**
   * Sets the listener that is called for each lane that has work, starting with those that have
   * some now.
   */
  public void onWork(Consumer<Lane> listener) {
    onWork = listener;
    lanes.values().forEach(listener);
  }

  /** Reserves a place for a new job, or refuses if the queue is full. */
  public Ticket open() throws IOException {
    indexes.settle(writer);
    return Ticket.open(this, storage, writer, active.admit(clock));
  }

  /** Accepts a job that has no input to store. */
  public JobView submit(Order order) throws IOException {
    try (Ticket ticket = open()) {
      return ticket.accept(order);
    }
  }

  /** Frees the place of a job that was not accepted. */
  void freePlace(JobId id) {
    active.remove(id);
  }

  public Optional<ActiveJob> find(JobId id) {
    return active.find(id);
  }

  /** Whether a job is being received, or has not ended. */
  boolean isAtWork(JobId id) {
    return active.contains(id);
  }

  boolean hasWorkFrom(String day) {
    return active.hasAnyFrom(day);
  }

  public Collection<ActiveJob> jobsOf(IndexName index) {
    Lane lane = lanes.get(index);
    return lane == null ? List.of() : lane.jobs();
  }

  public ClusterJobs clusterJobs() {
    return clusterJobs;
  }

  /** Cancels a job, unless it has taken effect. The runner then stops what runs for it. */
  public void cancel(ActiveJob job) throws IOException {
    Lane lane = lane(job.record().index());
    lane.end(job, Ending.cancelled());
    onWork.accept(lane);
  }

  public void deleteWithJobs(Index index) throws IOException {
    Lane lane = lane(index.name());
    lane.deleteWithJobs(index);
    onWork.accept(lane);
  }

  /** Tells those who wait for a job where it stands, since this process will not end it. */
  public void releaseWaiters() {
    active.releaseWaiters();
  }

  /** Removes a file or folder, and returns whether that worked. */
  public boolean removeQuietly(String path) {
    return workingFiles.remove(path);
  }

  WorkingFiles workingFiles() {
    return workingFiles;
  }

  JobView accept(Ticket ticket, Order order) throws IOException {
    Lane lane = lane(order.index().name());
    JobView accepted = lane.accept(() -> ticket.store(newRecord(ticket.id(), order)));
    onWork.accept(lane);
    return accepted;
  }

  private JobRecord newRecord(JobId id, Order order) throws IOException {
    JobRecord repeated = order.retryOf();
    return new JobRecord(
        id,
        order.index().name(),
        order.index().folder().uuid(),
        clock.nextSequence(order.index().manifest().lastSequence()),
        repeated == null ? null : repeated.id(),
        order.request(),
        Instant.now(),
        null,
        null,
        null);
  }

  /**
   * Whether a build still needs this Hadoop job, whose name starts with the id of the build's first
   * job. A job whose record is damaged may be restored and go on.
   */
  private boolean isWanted(String hadoopJob) {
    String owner = StringUtils.substringBefore(hadoopJob, '.');
    if (!JobId.isValid(owner)) {
      return false;
    }
    JobId id = new JobId(owner);
    Build build = find(id).map(job -> job.record().build()).orElse(null);
    return build == null
        ? damage.hasFailed(JobStore.folder(id))
        : build.segments().contains(hadoopJob);
  }

  private Lane lane(IndexName index) {
    return lanes.computeIfAbsent(index, name -> new Lane(name, indexes, writer, active));
  }
}
