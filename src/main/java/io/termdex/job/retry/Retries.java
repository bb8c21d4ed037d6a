package io.termdex.job.retry;

import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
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
import io.termdex.source.fs.PartlyRead;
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
 * Makes a new job from one that failed, was cancelled or skipped something: all of it again, or
 * only the files that it skipped.
 */
public record Retries(Storage storage, StorageWriter writer, Indexes indexes, JobStore store) {
  private static final String INDEX_DELETED = "The job's index has been deleted.";
  private static final Set<String> ENCODING_FAULTS = Set.of("undecodable", "binary");

  /**
   * What a user asks of a retry.
   *
   * @param charset the encoding of what was skipped; null for the earlier job's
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
    requireEndedShort(earlier);
    Index index =
        indexes
            .find(earlier.index(), earlier.indexUuid())
            .orElseThrow(
                () ->
                    earlier.request() instanceof JobRequest.Add
                        ? LaterJobs.startOver(earlier.request(), INDEX_DELETED)
                        : LaterJobs.notRetryable(INDEX_DELETED));
    if (earlier.request() instanceof JobRequest.Add add) {
      JobRequest.Add retry = retryOf(earlier, add, request);
      LaterJobs later = new LaterJobs(store, earlier.id(), retry, waiting);
      try (Snapshot snapshot = index.acquire()) {
        storeInput(id, earlier, add, request, later, snapshot);
      }
      return new JobQueue.Order(index, retry, earlier);
    }
    if (request.charset() != null || !request.documents().isEmpty()) {
      throw RefusedException.invalid(
          "invalid_parameter", "'charset' and 'document' are for jobs that add.");
    }
    if (earlier.request() instanceof JobRequest.Delete) {
      new LaterJobs(store, earlier.id(), earlier.request(), waiting).requireNone();
    }
    return new JobQueue.Order(index, earlier.request(), earlier);
  }

  private static void requireEndedShort(JobRecord job) {
    if (job.state().hasEnded() && job.state() != JobState.SUCCEEDED) {
      return;
    }
    String advice =
        job.retryOf() != null && job.request() instanceof JobRequest.Add
            ? " If its charset was wrong, retry %s again with another, and with the same document=."
                .formatted(job.retryOf())
            : "";
    throw LaterJobs.notRetryable(
        "Only a failed, cancelled or partial job can be retried. This one's state is %s.%s"
            .formatted(job.state(), advice));
  }

  private static JobRequest.Add retryOf(JobRecord earlier, JobRequest.Add add, Request request) {
    ReadOptions options =
        request.charset() == null ? add.options() : add.options().withCharset(request.charset());
    options.validate();
    boolean namesFiles = !request.documents().isEmpty();
    Input input = add.input();
    if (input instanceof Input.Listed paths && earlier.tookEffect()) {
      input = ofSkips(paths, add.options());
    } else if (input instanceof Input.Pass) {
      throw LaterJobs.notRetryable(
          "This job was a mirror's pass, and a retry would also read the files that are too old. Run the mirror instead.");
    } else if (input instanceof Input.Uploads uploads && namesFiles) {
      input = JobRequest.uploads(uploads.weight(), request.documents());
    }
    return new JobRequest.Add(options, input, namesFiles || Boolean.TRUE.equals(add.namesFiles()));
  }

  private void storeInput(
      JobId id,
      JobRecord earlier,
      JobRequest.Add add,
      Request request,
      LaterJobs later,
      Snapshot index)
      throws IOException {
    Input input = add.input();
    boolean bySkips = earlier.tookEffect() || !request.documents().isEmpty();
    boolean listsFiles =
        input instanceof Input.Sent
            || (input instanceof Input.Import paths && paths.retryOfSkips() != null);
    boolean readsAllPaths = !bySkips && !listsFiles;
    if (input instanceof Input.Texts || (readsAllPaths && later.haveDeleted())) {
      later.requireNone();
    }
    if (readsAllPaths) {
      return;
    }
    InputFolder from = new InputFolder(storage, writer, JobStore.input(earlier.id()));
    List<InputFolder.File> given = listsFiles ? from.files() : List.of();
    List<InputFolder.File> files =
        untouched(
            bySkips ? skippedFiles(earlier, add, given, request) : given,
            add,
            request,
            later,
            index);
    InputFolder to = new InputFolder(storage, writer, JobStore.input(id));
    if (input instanceof Input.Listed) {
      to.storeList(files);
    } else {
      to.storeCopies(from, files);
    }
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

  /**
   * The files to read again. {@code given} is the job's stored list of files, which an import has
   * only if it was a retry too.
   */
  private List<InputFolder.File> skippedFiles(
      JobRecord job, JobRequest.Add add, List<InputFolder.File> given, Request request)
      throws IOException {
    List<SkipLog.SkippedFile> skips =
        job.tookEffect() ? SkipLog.retryable(storage, job.id()) : List.of();
    Map<String, Set<String>> filesBySource = new TreeMap<>();
    for (SkipLog.SkippedFile skip : chosen(skips, request)) {
      Origin origin = skip.origin();
      if (skip.standsForEntries() && request.charset() != null) {
        throw LaterJobs.startOver(
            add,
            "The job did not list all skipped entries of '%s', and a charset would garble the others."
                .formatted(origin.source()));
      }
      filesBySource.computeIfAbsent(origin.source(), source -> new TreeSet<>()).add(origin.file());
    }
    if (filesBySource.isEmpty()) {
      throw LaterJobs.notRetryable(
          "Reading again would not bring in anything that this job skipped.");
    }
    if (add.input() instanceof Input.Texts) {
      return List.of(completing(given.get(0).narrowedTo(filesBySource.keySet()), skips, add));
    }
    Map<String, InputFolder.File> givenByName = Maps.uniqueIndex(given, InputFolder.File::name);
    var skipsBySource = Multimaps.index(skips, skip -> skip.origin().source());
    List<InputFolder.File> wanted = new ArrayList<>();
    filesBySource.forEach(
        (name, files) -> {
          var source = givenByName.getOrDefault(name, new InputFolder.File(name, 0, 0));
          wanted.add(
              completing(
                  files.contains(name) ? source : source.narrowedTo(files),
                  skipsBySource.get(name),
                  add));
        });
    return wanted;
  }

  /** Notes which files within a source lost only some lines to a job, and how it read them. */
  private static InputFolder.File completing(
      InputFolder.File source, List<SkipLog.SkippedFile> skips, JobRequest.Add job) {
    Map<String, Long> firstSkipped = new TreeMap<>();
    skips.forEach(skip -> firstSkipped.merge(skip.origin().rawName(), skip.line(), Math::min));
    firstSkipped.values().removeIf(line -> line == 0);
    // If the job was a retry too, it read the file from its top, and may have listed lines that the
    // index already has.
    PartlyRead before = source.partlyRead();
    firstSkipped.replaceAll(
        (file, line) -> Math.max(line, before.firstSkipped().getOrDefault(file, 0L)));
    Set<String> inUtf8 = new TreeSet<>(before.inUtf8());
    if (job.options().charset() == null) {
      inUtf8.addAll(firstSkipped.keySet());
    }
    return source.completing(new PartlyRead(firstSkipped, inUtf8));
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
    RefusedException firstConflict = null;
    for (InputFolder.File file : files) {
      Set<String> names = new TreeSet<>();
      Set<String> asked = file.only().isEmpty() ? Set.of(file.name()) : file.only();
      var writers = new SourceWriters(file.name(), asked, index);
      for (String name : asked) {
        if (add.readOptions().takesOwnIds()
            && DocumentReader.isNamedAsRecords(name, add.options())) {
          later.requireNone();
        }
        RefusedException conflict =
            later.conflictOver(file.name(), name, file.partlyRead(), writers.of(name));
        if (conflict == null) {
          names.add(name);
        } else if (!request.documents().isEmpty()) {
          throw conflict;
        } else if (firstConflict == null) {
          firstConflict = conflict;
        }
      }
      if (!names.isEmpty()) {
        PartlyRead earlier = file.partlyRead();
        boolean startsAfresh =
            add.input() instanceof Input.Listed
                && !earlier.firstSkipped().isEmpty()
                && !later.hasGoodLines(file.name(), earlier, index);
        InputFolder.File wanted = file.only().isEmpty() ? file : file.narrowedTo(names);
        kept.add(startsAfresh ? wanted.completing(earlier.withNoLinesStored()) : wanted);
      }
    }
    if (kept.isEmpty() && firstConflict != null) {
      throw firstConflict;
    }
    return kept;
  }
}
