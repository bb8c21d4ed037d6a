package io.termdex.job.queue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.index.manifest.IndexFolder;
import io.termdex.input.InputFolder;
import io.termdex.job.store.Build;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobState;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes the files that jobs no longer need. A failure is harmless, since clean-up or the next
 * start removes them later.
 */
final class WorkingFiles {
  private static final Logger log = LoggerFactory.getLogger(WorkingFiles.class);

  private final Storage storage;
  private final StorageWriter writer;

  /**
   * The records in the queue that could not be removed, of jobs that have ended or were refused.
   */
  private final Set<String> leftRecords = ConcurrentHashMap.newKeySet();

  WorkingFiles(Storage storage, StorageWriter writer) {
    this.storage = storage;
    this.writer = writer;
  }

  /** The job's record in the queue goes last, so that after a crash the next start repeats this. */
  void removeOf(JobRecord ended, @Nullable Build build) {
    if (build != null) {
      IndexFolder index = new IndexFolder(storage, ended.indexUuid());
      build.segments().forEach(name -> remove(SegmentOutput.reportsFolder(index.segment(name))));
    }
    remove(JobStore.builds(ended.id()));
    if (ended.state() == JobState.SUCCEEDED) {
      InputFolder.workingFiles(JobStore.input(ended.id())).forEach(this::remove);
    }
    removeWaitingRecord(ended);
  }

  void removeWaitingRecord(JobRecord job) {
    String path = JobStore.waitingRecord(job);
    if (!remove(path)) {
      leftRecords.add(path);
    }
  }

  /**
   * Tries again to remove the records that were left in the queue. While they are there, a replica
   * counts their jobs as pending, and the next start would run a refused one.
   */
  void removeLeftRecords() throws IOException {
    for (String path : Set.copyOf(leftRecords)) {
      writer.delete(path);
      leftRecords.remove(path);
    }
  }

  /** Returns whether the file or folder is gone. */
  @CanIgnoreReturnValue
  boolean remove(String path) {
    try {
      writer.delete(path);
      return true;
    } catch (IOException e) {
      log.warn("Cannot remove {} for now: {}", path, e.toString());
      return false;
    }
  }
}
