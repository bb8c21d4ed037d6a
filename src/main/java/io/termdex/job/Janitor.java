package io.termdex.job;

import io.termdex.index.IndexSweeper;
import io.termdex.index.Indexes;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes expired jobs, and has the indexes swept. For one thread. */
final class Janitor implements Runnable {
  private static final Logger log = LoggerFactory.getLogger(Janitor.class);

  private final Storage storage;
  private final StorageWriter writer;
  private final JobQueue queue;
  private final IndexSweeper indexes;
  private final Duration retention;
  private boolean lookedForStrays;

  Janitor(
      Storage storage,
      StorageWriter writer,
      JobQueue queue,
      Indexes indexes,
      Duration retention,
      Duration grace) {
    this.storage = storage;
    this.writer = writer;
    this.queue = queue;
    this.retention = retention;
    this.indexes =
        new IndexSweeper(
            indexes,
            writer,
            grace,
            owner -> JobId.isValid(owner) && queue.isAtWork(new JobId(owner)));
  }

  @Override
  public void run() {
    try {
      sweepJobs(Instant.now());
      indexes.sweep(Instant.now());
    } catch (IOException | RuntimeException e) {
      log.warn("Clean-up did not finish, and will be tried again: {}", e.toString());
    }
  }

  private void sweepJobs(Instant now) throws IOException {
    Instant expired = now.minus(retention);
    String lastExpiredDay = JobId.at(expired).day();
    List<Storage.Entry> days = storage.list(JobStore.JOBS);
    for (int number = 0; number < days.size(); number++) {
      String day = days.get(number).name();
      // An upload that a crash cut off can only be among the newest.
      boolean mayHoldStrays = !lookedForStrays && number >= days.size() - 2;
      if (mayHoldStrays || day.compareTo(lastExpiredDay) <= 0) {
        sweepDay(JobStore.JOBS + "/" + day, expired, mayHoldStrays);
      }
      if (day.compareTo(lastExpiredDay) < 0
          && !queue.hasWorkFrom(day)
          && storage.list(JobStore.JOBS + "/" + day).isEmpty()) {
        writer.delete(JobStore.JOBS + "/" + day);
      }
    }
    lookedForStrays = true;
  }

  private void sweepDay(String folder, Instant expired, boolean mayHoldStrays) throws IOException {
    for (Storage.Entry entry : storage.list(folder)) {
      if (JobId.isValid(entry.name()) && !queue.isAtWork(new JobId(entry.name()))) {
        JobId id = new JobId(entry.name());
        if (entry.modifiedAt().isBefore(expired)
            || (mayHoldStrays && !storage.exists(JobStore.endedRecord(id)))) {
          writer.delete(JobStore.folder(id));
        }
      }
    }
  }
}
