package io.termdex.job.queue;

import io.termdex.input.InputFolder;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Json;
import java.io.IOException;

/**
 * A place in the queue, held while a new job's input is stored. If the ticket is closed before
 * {@link #accept} has succeeded, there is no job, and what was stored for it is removed.
 */
public final class Ticket implements AutoCloseable {
  private final JobQueue queue;
  private final StorageWriter writer;
  private final JobId id;
  private final InputFolder input;
  private boolean accepted;

  private Ticket(JobQueue queue, Storage storage, StorageWriter writer, JobId id) {
    this.queue = queue;
    this.writer = writer;
    this.id = id;
    this.input = new InputFolder(storage, writer, JobStore.input(id));
  }

  /** Stores a marker first, by which the next start finds the input that a crash has cut off. */
  static Ticket open(JobQueue queue, Storage storage, StorageWriter writer, JobId id)
      throws IOException {
    Ticket ticket = new Ticket(queue, storage, writer, id);
    try {
      writer.create(JobStore.receivingMarker(id), Json.of(id));
      return ticket;
    } catch (IOException | RuntimeException e) {
      ticket.close();
      throw e;
    }
  }

  /** The id that the job will have. */
  public JobId id() {
    return id;
  }

  /** Where to store the job's files or documents. */
  public InputFolder input() {
    return input;
  }

  /** Stores the job's record and queues it. From then on the job survives a crash. */
  public JobView accept(JobQueue.Order order) throws IOException {
    input.makeFolder();
    return queue.accept(this, order);
  }

  /** Stores the job's record. The queue calls this once the job has its sequence. */
  JobRecord store(JobRecord record) throws IOException {
    // If the record of a refused job is still in the queue, a restart would run it after this one.
    queue.workingFiles().removeLeftRecords();
    try {
      writer.create(JobStore.waitingRecord(record), Json.of(record));
      writer.delete(JobStore.receivingMarker(id));
      accepted = true;
      return record;
    } catch (IOException e) {
      queue.workingFiles().removeWaitingRecord(record);
      throw e;
    }
  }

  @Override
  public void close() {
    if (accepted) {
      return;
    }
    try {
      if (queue.removeQuietly(JobStore.folder(id))) {
        queue.removeQuietly(JobStore.receivingMarker(id));
      }
    } finally {
      queue.freePlace(id);
    }
  }
}
