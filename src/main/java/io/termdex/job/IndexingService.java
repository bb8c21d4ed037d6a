package io.termdex.job;

import io.termdex.RefusedException;
import io.termdex.index.DocumentFilter;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.draft.SelectedDocuments;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.IndexSettings;
import io.termdex.input.Incoming;
import io.termdex.input.Input;
import io.termdex.input.InputFolder;
import io.termdex.input.UploadedFile;
import io.termdex.job.queue.ActiveJob;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.queue.Ticket;
import io.termdex.job.retry.Retries;
import io.termdex.job.store.JobRecord;
import io.termdex.job.store.JobRequest;
import io.termdex.job.store.JobStore;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.source.document.InlineDocument;
import io.termdex.source.fs.PathLister;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that changes an index. A method that returns a job has stored it durably; one that throws has
 * made none. {@link JobHistory} says what became of it.
 */
public final class IndexingService {
  /** What only the storage root's one writer has. */
  public record Writing(StorageWriter writer, JobStore store, JobQueue queue) {}

  private final Storage storage;
  private final Indexes indexes;
  private final PathLister lister;
  private final JobHistory history;
  private final DocumentFilter filter;
  private final @Nullable Writing writing;

  public IndexingService(
      Storage storage,
      Indexes indexes,
      PathLister lister,
      JobHistory history,
      DocumentFilter filter,
      @Nullable Writing writing) {
    this.storage = storage;
    this.indexes = indexes;
    this.lister = lister;
    this.history = history;
    this.filter = filter;
    this.writing = writing;
  }

  public JobView upload(AddOptions options, Incoming<UploadedFile> uploads) throws IOException {
    try (Ticket ticket = openFor(options)) {
      List<InputFolder.File> stored =
          ticket.input().storeUploads(uploads, options.read().idPrefix());
      List<String> names = stored.stream().map(InputFolder.File::name).toList();
      return ticket.accept(addOrder(options, JobRequest.uploads(weightOf(stored), names)));
    }
  }

  public JobView addInline(AddOptions options, Incoming<InlineDocument> documents)
      throws IOException {
    try (Ticket ticket = openFor(options)) {
      List<InputFolder.File> stored =
          ticket.input().storeInline(documents, options.read().idPrefix());
      return ticket.accept(addOrder(options, new Input.Texts(weightOf(stored))));
    }
  }

  public JobView importPaths(
      AddOptions options, List<String> paths, boolean readsHidden, boolean readsUnchanged)
      throws IOException {
    writing(); // A replica refuses before it looks at any path.
    List<String> qualified = lister.check(paths, readsHidden);
    try (Ticket ticket = openFor(options)) {
      return ticket.accept(
          addOrder(options, new Input.Import(qualified, readsHidden, readsUnchanged, false, null)));
    }
  }

  /**
   * Tries the selector on the index as it is now, so that a mistake is refused and makes no job.
   * The job checks again, since waiting jobs will have changed the index by then.
   */
  public JobView delete(IndexName index, Selector selector) throws IOException {
    writing(); // A replica refuses before it does any work.
    try (Snapshot snapshot = indexes.acquire(index);
        var selected =
            new SelectedDocuments(snapshot, selector, filter, DocumentFilter.Asker.request())) {
      if (!selector.filters().isEmpty()) {
        var unused = selected.count(); // Only the walk finds a value that is selected by a part.
      }
    } catch (RefusedException refusal) {
      // A filter that takes longer than a question may is still fine for a job.
      if (!refusal.code().equals("query_timed_out")) {
        throw refusal;
      }
    }
    return submit(index, new JobRequest.Delete(selector));
  }

  /** How many documents {@link #delete} would remove now. A replica can tell too. */
  public long countSelected(IndexName index, Selector selector) throws IOException {
    try (Snapshot snapshot = indexes.acquire(index);
        var selected =
            new SelectedDocuments(snapshot, selector, filter, DocumentFilter.Asker.request())) {
      return selected.count();
    }
  }

  public JobView compact(IndexName index) throws IOException {
    return submit(index, new JobRequest.Compact(true));
  }

  /** Runs a job again, or the part of it that it skipped. See {@link Retries.Request}. */
  public JobView retry(JobId job, @Nullable String charset, List<String> documents)
      throws IOException {
    JobQueue queue = writing().queue();
    JobRecord earlier = history.record(job);
    List<JobRecord> waiting =
        queue.jobsOf(earlier.index()).stream().map(ActiveJob::record).toList();
    Retries retries = new Retries(storage, writing().writer(), indexes, writing().store());
    try (Ticket ticket = queue.open()) {
      return ticket.accept(
          retries.prepare(ticket.id(), earlier, new Retries.Request(charset, documents), waiting));
    }
  }

  /** Returns the job as it ended: cancelled, unless it had ended or taken effect already. */
  public JobView cancel(JobId job) throws IOException {
    Optional<ActiveJob> active = writing().queue().find(job);
    if (active.isPresent()) {
      writing().queue().cancel(active.get());
    }
    return history.job(job);
  }

  /** Creates an index, and says whether it did: false if it exists with these settings. */
  public boolean createIndex(IndexName name, IndexSettings settings) throws IOException {
    boolean created = indexes.create(writing().writer(), name, settings);
    checkSettings(indexes.get(name), settings);
    return created;
  }

  /** Deletes an index, and cancels its jobs. */
  public void deleteIndex(IndexName name) throws IOException {
    writing().queue().deleteWithJobs(indexes.get(name));
  }

  /** Checks the options first, so that a mistake is refused before a long upload and not after. */
  private Ticket openFor(AddOptions options) throws IOException {
    options.read().validate();
    existing(options);
    return writing().queue().open();
  }

  /** Creates the index if need be. The input is stored by now, so a refused upload creates none. */
  private JobQueue.Order addOrder(AddOptions options, Input input) throws IOException {
    return new JobQueue.Order(
        existingOrNew(options), new JobRequest.Add(options.read(), input), null);
  }

  private static long weightOf(List<InputFolder.File> stored) {
    return stored.stream().mapToLong(file -> IndexPlan.weightOf(file.length())).sum();
  }

  private JobView submit(IndexName name, JobRequest request) throws IOException {
    return writing().queue().submit(new JobQueue.Order(indexes.get(name), request, null));
  }

  Index existingOrNew(AddOptions options) throws IOException {
    Optional<Index> index = existing(options);
    while (index.isEmpty()) {
      IndexSettings settings = options.settingsOr(IndexSettings.DEFAULTS);
      indexes.create(writing().writer(), options.index(), settings);
      index = existing(options);
    }
    return index.get();
  }

  private Optional<Index> existing(AddOptions options) throws IOException {
    Optional<Index> index = indexes.find(options.index());
    if (index.isPresent()) {
      checkSettings(index.get(), options.settingsOr(index.get().manifest().settings()));
    }
    return index;
  }

  private static void checkSettings(Index index, IndexSettings wanted) throws IOException {
    IndexSettings actual = index.manifest().settings();
    if (actual.analyzer() != wanted.analyzer() || actual.storeText() != wanted.storeText()) {
      throw new RefusedException(
          RefusedException.Kind.CONFLICT,
          "settings_conflict",
          "Index '%s' has analyzer=%s and storeText=%s, and settings never change. Use another index, or delete this one first."
              .formatted(index.name(), actual.analyzer(), actual.storeText()));
    }
  }

  /** Whether this is a replica, which refuses every change. */
  public boolean isReadOnly() {
    return writing == null;
  }

  private Writing writing() {
    return requireWriter(writing);
  }

  static <T> T requireWriter(@Nullable T ofTheWriter) {
    if (ofTheWriter == null) {
      throw new RefusedException(
          RefusedException.Kind.FORBIDDEN,
          "read_only",
          "This instance is a replica (termdex.read-only). Send changes to the one that writes.");
    }
    return ofTheWriter;
  }
}
