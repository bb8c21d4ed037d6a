package io.termdex.job.retry;

import io.termdex.RefusedException;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.input.Input;
import io.termdex.input.InputFolder;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.store.SkipLog;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobState;
import io.termdex.source.DocumentReader;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes a new job from one that ended short: all of it again, or only the files that it skipped.
 */
public record Retries(Storage storage, StorageWriter writer, Indexes indexes, JobStore store) {
  private static final Set<String> ENCODING_FAULTS = Set.of("undecodable", "binary");

  /**
   * What a user asks of a retry.
   *
   * @param charset the encoding of every file that it reads; null for the earlier job's
   * @param documents the skipped files to read; empty for all
   */
  public record Request(@Nullable String charset, List<String> documents) {}

  /**
   * Stores the new job's input, and returns what it is to do.
   *
   * @param waiting the index's unfinished jobs
   */
  public JobQueue.Order prepare(
      JobId id, JobRecord earlier, Request request, List<JobRecord> waiting) throws IOException {
    if (!earlier.state().hasEnded() || earlier.state() == JobState.SUCCEEDED) {
      throw LaterJobs.notRetryable(
          "Only a failed, cancelled or partial job can be retried. This one's state is %s."
              .formatted(earlier.state()));
    }
    Index index =
        indexes
            .find(earlier.index(), earlier.indexUuid())
            .orElseThrow(
                () ->
                    LaterJobs.notRetryable(
                        "The job's index has been deleted. Send the files again."));
    LaterJobs later = new LaterJobs(store, earlier.id(), waiting);
    if (earlier.request() instanceof JobRequest.Add add) {
      try (Snapshot snapshot = index.acquire()) {
        return new JobQueue.Order(
            index, prepareAdd(id, earlier, add, request, later, snapshot), earlier);
      }
    }
    if (request.charset() != null || !request.documents().isEmpty()) {
      throw RefusedException.invalid(
          "invalid_parameter", "'charset' and 'document' are for jobs that add.");
    }
    if (earlier.request() instanceof JobRequest.Delete) {
      later.requireNone();
    }
    return new JobQueue.Order(index, earlier.request(), earlier);
  }

  private JobRequest.Add prepareAdd(
      JobId id,
      JobRecord earlier,
      JobRequest.Add add,
      Request request,
      LaterJobs later,
      Snapshot index)
      throws IOException {
    ReadOptions options =
        request.charset() == null ? add.options() : add.options().withCharset(request.charset());
    options.validate();
    Input input = add.input();
    boolean listed = input instanceof Input.Listed;
    boolean bySkips = earlier.tookEffect() || !request.documents().isEmpty();
    boolean onlySkipped =
        bySkips || (input instanceof Input.Import paths && paths.retryOfSkips() != null);
    if (input instanceof Input.Pass && !onlySkipped) {
      throw LaterJobs.notRetryable(
          "This job was a mirror's pass, and a retry would also read the files that are too old. Run the mirror instead.");
    }
    if (input instanceof Input.Texts || (listed && !onlySkipped && later.haveDeleted())) {
      later.requireNone();
    }
    if (listed && !onlySkipped) {
      return new JobRequest.Add(options, input);
    }
    InputFolder from = new InputFolder(storage, writer, JobStore.input(earlier.id()));
    List<InputFolder.File> files =
        bySkips ? skippedFiles(earlier, from, input, request) : from.files();
    files = untouched(files, add, request, later, index);
    InputFolder to = new InputFolder(storage, writer, JobStore.input(id));
    if (input instanceof Input.Listed paths) {
      to.storeList(files);
      return new JobRequest.Add(options, ofSkips(paths, add.options()));
    }
    to.storeCopies(from, files);
    return new JobRequest.Add(
        options,
        input instanceof Input.Uploads uploads && !request.documents().isEmpty()
            ? JobRequest.uploads(uploads.weight(), request.documents())
            : input);
  }

  private static Input.Import ofSkips(Input.Listed earlier, ReadOptions itsOptions) {
    if (earlier instanceof Input.Import paths && paths.retryOfSkips() != null) {
      return paths;
    }
    return new Input.Import(
        earlier.paths(),
        earlier.readsHidden(),
        /* readsUnchanged= */ false,
        earlier instanceof Input.Import paths && paths.usesIdsUnasked(),
        new Input.RetryOfSkips(itsOptions));
  }

  private List<InputFolder.File> skippedFiles(
      JobRecord job, InputFolder stored, Input input, Request request) throws IOException {
    List<SkipLog.SkippedFile> skips =
        job.tookEffect() ? SkipLog.retryable(storage, job.id()) : List.of();
    Map<String, Set<String>> filesBySource = new TreeMap<>();
    for (SkipLog.SkippedFile skip : chosen(skips, request)) {
      Origin origin = skip.origin();
      if (skip.standsForEntries()
          && request.charset() != null
          && !request.charset().equalsIgnoreCase("auto")) {
        throw LaterJobs.notRetryable(
            "Too much was skipped to list all entries of '%s', and a charset would garble its others. Retry with charset=auto, or send it in parts."
                .formatted(origin.source()));
      }
      filesBySource.computeIfAbsent(origin.source(), source -> new TreeSet<>()).add(origin.file());
    }
    if (filesBySource.isEmpty()) {
      throw LaterJobs.notRetryable(
          "Reading again would not bring in anything that this job skipped.");
    }
    if (input instanceof Input.Texts) {
      return List.of(stored.files().get(0).narrowedTo(filesBySource.keySet()));
    }
    List<InputFolder.File> sources =
        input instanceof Input.Listed
            ? filesBySource.keySet().stream()
                .map(name -> new InputFolder.File(name, 0, 0, Set.of()))
                .toList()
            : stored.files();
    List<InputFolder.File> wanted = new ArrayList<>();
    for (InputFolder.File source : sources) {
      Set<String> files = filesBySource.get(source.name());
      if (files != null) {
        wanted.add(files.contains(source.name()) ? source : source.narrowedTo(files));
      }
    }
    return wanted;
  }

  /** A new charset is meant for the files that did not decode, and would garble the others. */
  private static List<SkipLog.SkippedFile> chosen(
      List<SkipLog.SkippedFile> skips, Request request) {
    if (request.documents().isEmpty()) {
      List<SkipLog.SkippedFile> undecoded =
          skips.stream().filter(skip -> ENCODING_FAULTS.contains(skip.code())).toList();
      return request.charset() == null || undecoded.isEmpty() ? skips : undecoded;
    }
    List<SkipLog.SkippedFile> named = new ArrayList<>();
    for (String document : request.documents()) {
      if (!named.addAll(skips.stream().filter(skip -> skip.isNamed(document)).toList())) {
        throw RefusedException.invalid(
            "invalid_parameter",
            "The job skipped no file '%s'. Give 'document' as GET /jobs/{id}/skipped lists it."
                .formatted(document));
      }
    }
    return named;
  }

  /** Leaves out what later jobs, other retries included, have written or deleted. */
  private static List<InputFolder.File> untouched(
      List<InputFolder.File> files,
      JobRequest.Add add,
      Request request,
      LaterJobs later,
      Snapshot index)
      throws IOException {
    if (add.input() instanceof Input.Texts) {
      return files;
    }
    List<InputFolder.File> kept = new ArrayList<>();
    for (InputFolder.File file : files) {
      Set<String> names = new TreeSet<>();
      for (String name : file.only().isEmpty() ? Set.of(file.name()) : file.only()) {
        if (add.readOptions().takesOwnIds()
            && DocumentReader.isNamedAsRecords(name, add.options())) {
          later.requireNone();
        }
        if (!later.haveTouched(file.name(), name, index)) {
          names.add(name);
        } else if (!request.documents().isEmpty()) {
          throw LaterJobs.touched(name);
        }
      }
      if (!names.isEmpty()) {
        kept.add(file.only().isEmpty() ? file : file.narrowedTo(names));
      }
    }
    if (kept.isEmpty()) {
      throw LaterJobs.touched(files.get(0).name());
    }
    return kept;
  }
}
