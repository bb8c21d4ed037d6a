package io.termdex.job;

import io.termdex.storage.Json;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A job that has not ended, or has just now. Once it has, nothing changes its record. */
final class ActiveJob {
  private final StorageWriter writer;
  private final CompletableFuture<JobView> end = new CompletableFuture<>();
  private volatile JobRecord record;
  private volatile double progress;
  private volatile boolean buildAlone;

  ActiveJob(StorageWriter writer, JobRecord record) {
    this.writer = writer;
    this.record = record;
  }

  JobId id() {
    return record.id();
  }

  JobRecord record() {
    return record;
  }

  JobView view() {
    return record.view(progress);
  }

  boolean hasEnded() {
    return record.ending() != null;
  }

  CompletableFuture<JobView> whenEnded() {
    return end;
  }

  void setProgress(double progress) {
    this.progress = progress;
  }

  /** Whether it was in a batch that failed, so that it must show whether it was the cause. */
  boolean buildsAlone() {
    return buildAlone;
  }

  void buildAlone() {
    buildAlone = true;
  }

  /** Changes what this instance shows, where a restart need not know. */
  synchronized void update(UnaryOperator<JobRecord> change) {
    if (!hasEnded()) {
      record = change.apply(record);
    }
  }

  synchronized void updateDurably(UnaryOperator<JobRecord> change) throws IOException {
    if (!hasEnded()) {
      JobRecord changed = change.apply(record);
      writer.replace(JobStore.waitingRecord(changed), Json.of(changed));
      record = changed;
    }
  }

  /** Stores how it ended, and then, just before anyone can see that, runs {@code dequeue}. */
  synchronized void end(JobRecord.Ending ending, Runnable dequeue) throws IOException {
    JobRecord ended = record.withEnding(ending);
    writer.replace(JobStore.endedRecord(ended.id()), Json.of(ended));
    dequeue.run();
    record = ended;
  }
}
