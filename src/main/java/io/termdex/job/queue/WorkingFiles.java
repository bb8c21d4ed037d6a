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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes the files that jobs no longer need. A failure is harmless, since clean-up or the next
 * start removes them later.
 */
record WorkingFiles(Storage storage, StorageWriter writer) {
  private static final Logger log = LoggerFactory.getLogger(WorkingFiles.class);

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
    remove(JobStore.waitingRecord(ended));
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
