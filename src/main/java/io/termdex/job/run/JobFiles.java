package io.termdex.job.run;

import io.termdex.index.Index;
import io.termdex.index.Snapshot;
import io.termdex.job.retry.LaterJobs;
import io.termdex.job.store.JobFailedException;
import io.termdex.job.store.JobInput;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PathLister;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.IOConsumer;

/** Finds the files that a job is to read: its uploads, or what is new under its paths. */
public record JobFiles(Storage storage, StorageWriter writer, JobStore store, PathLister lister) {
  /**
   * @param buildFolder takes the record of what a listing found and no task will read
   */
  void forEach(JobRecord job, Index index, String buildFolder, IOConsumer<InputFile> visitor)
      throws IOException {
    if (job.retryOf() == null) {
      find(job, index, buildFolder, visitor);
      return;
    }
    if (((JobRequest.Add) job.request()).options().charset() != null && store.isOfFormat1(job)) {
      throw new JobFailedException(
          "not_retryable",
          "Version 1.0.0 accepted this retry, and its charset meant something else there. Retry the first job again.");
    }
    // The request was checked too, but jobs that were still waiting then have taken effect since.
    LaterJobs later = new LaterJobs(store, job.retryOf(), List.of());
    try (Snapshot snapshot = index.acquire()) {
      find(
          job,
          index,
          buildFolder,
          file -> {
            if (file.kind() == InputFile.Kind.INLINE) {
              later.requireNone();
            } else {
              later.requireUntouched(file, snapshot);
            }
            visitor.accept(file);
          });
    }
  }

  private void find(JobRecord job, Index index, String buildFolder, IOConsumer<InputFile> visitor)
      throws IOException {
    JobRequest.Add add = (JobRequest.Add) job.request();
    JobInput input = new JobInput(storage, writer, job.id());
    if (add.kind() != InputFile.Kind.LISTED) {
      for (InputFile file : input.asInputs(add.kind())) {
        visitor.accept(file);
      }
      return;
    }
    RetriedFiles retried = add.readsOnlySkipped() ? new RetriedFiles(input.files()) : null;
    List<Leftovers> leftovers = new ArrayList<>();
    requireFilesIfRemoving(add);
    writer.create(
        Leftovers.notesPath(buildFolder),
        out -> {
          try (OutputStream notes = Compressed.onto(out)) {
            // An empty stream would count as damaged, so it starts with a note of nothing.
            new Leftovers.Note(null, null).writeTo(notes);
            leftovers.add(
                new Comparison(add, retried, visitor, note -> note.writeTo(notes))
                    .run(lister, index));
          }
        });
    requireFilesIfRemoving(add);
    writer.create(Leftovers.path(buildFolder), Json.of(leftovers.get(0)));
  }

  /**
   * A disk that is unmounted before or during a listing looks like a folder whose files have gone.
   */
  private void requireFilesIfRemoving(JobRequest.Add add) throws IOException {
    if (add.pass() != null) {
      lister.check(add.paths(), add.readsHidden());
    }
  }
}
