package io.termdex.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.explain.Explainer;
import io.termdex.export.Export;
import io.termdex.index.IndexCheck;
import io.termdex.index.Indexes;
import io.termdex.job.IndexingService;
import io.termdex.job.JobHistory;
import io.termdex.job.MirrorService;
import io.termdex.job.mirror.MirrorStore;
import io.termdex.job.queue.Pools;
import io.termdex.job.store.JobCheck;
import io.termdex.job.store.JobStore;
import io.termdex.query.DeletionFilter;
import io.termdex.query.DocumentListing;
import io.termdex.query.DocumentTerms;
import io.termdex.query.FieldCounts;
import io.termdex.query.MatchListing;
import io.termdex.query.NeighbourListing;
import io.termdex.query.Overlap;
import io.termdex.query.RowListing;
import io.termdex.query.Search;
import io.termdex.query.TermListing;
import io.termdex.query.TermLookup;
import io.termdex.query.view.QueryLimits;
import io.termdex.settings.Settings;
import io.termdex.source.fs.PathLister;
import io.termdex.source.fs.SelectedNames;
import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.remote.BlockCache;
import io.termdex.table.IcebergCatalogs;
import io.termdex.table.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole product, with no container and no HTTP. The service, the commands and the tests each
 * open one.
 *
 * <p>It answers questions as soon as it is open. Nothing runs in the background before {@link
 * #start}. Safe for many threads.
 */
public final class Termdex implements Closeable {
  private static final Logger log = LoggerFactory.getLogger(Termdex.class);
  private static final Duration SCRATCH_RENEWAL = Duration.ofHours(1);
  private static final Duration REPLICA_REFRESH = Duration.ofMillis(500);

  /** On S3 each check for new commits is a billed request. */
  private static final Duration FAR_REPLICA_REFRESH = Duration.ofSeconds(1);

  private static final Duration STOP_TIME = Duration.ofSeconds(10);

  private final Settings settings;
  private final QueryLimits limits;
  private final Root root;
  private final Damage damage = new Damage();
  private final JobStore jobs;
  private final Indexes indexes;
  private final ScheduledExecutorService upkeep = Pools.of("termdex-upkeep", 2);
  private @Nullable IcebergCatalogs catalogs;
  private @Nullable PathLister lister;
  private @Nullable Explainer explainer;
  private @Nullable RootWriter writer;
  private JobHistory history;

  private Termdex(Settings settings, Root root) throws IOException {
    this.settings = settings;
    this.root = root;
    limits =
        new QueryLimits(
            settings.query().clauses(), settings.query().depth(), settings.query().time());
    jobs = new JobStore(storage(), damage);
    indexes =
        new Indexes(storage(), damage, settings.storage().openIndexes(), jobs::generationsReached);
    history = new JobHistory(storage(), jobs, indexes, null);
  }

  /**
   * Opens a storage root, as its one writer unless the settings say {@code termdex.read-only}.
   *
   * @throws BadSettingException also if the root cannot be reached, or has another writer
   */
  public static Termdex open(Settings settings) throws IOException {
    return open(settings, Hooks.NONE);
  }

  public static Termdex open(Settings settings, Hooks hooks) throws IOException {
    var root = new Root(settings);
    Termdex engine = null;
    StorageWriter lock = null;
    try {
      engine = new Termdex(settings, root);
      if (!settings.storage().isReadOnly()) {
        lock = hooks.writer().apply(root.lock());
        RootWriter writer = new RootWriter(engine, settings, lock, hooks);
        engine.writer = writer;
        engine.history =
            new JobHistory(root.storage(), engine.jobs, engine.indexes, writer.queue());
      }
      return engine;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(lock, engine, root);
      throw e;
    }
  }

  /**
   * Starts all that goes on by itself: a writer's jobs, mirrors and clean-up, or a replica's look
   * for commits.
   */
  public void start() {
    repeat("mark the scratch folder as in use", SCRATCH_RENEWAL, () -> scratch().renew());
    if (writer == null) {
      repeat(
          "look for new commits",
          storage().isFar() ? FAR_REPLICA_REFRESH : REPLICA_REFRESH,
          () -> history.refresh());
    } else {
      writer.startJobs();
      writer.mirrors().start();
      repeat("clean up", settings.cleanup().interval(), writer::cleanUp);
    }
  }

  /**
   * Ends the work in the background. Questions are still answered, and jobs go on at the next
   * start.
   */
  public void stop() {
    upkeep.shutdown();
    if (writer != null) {
      writer.stop();
    }
    var unused = Uninterruptibles.awaitTerminationUninterruptibly(upkeep, STOP_TIME);
  }

  @Override
  public void close() throws IOException {
    stop();
    IOUtils.close(writer, indexes, catalogs, root);
  }

  public TermLookup lookup() {
    return new TermLookup(indexes, limits);
  }

  public TermListing terms() {
    return new TermListing(indexes, limits);
  }

  public Overlap overlap() {
    return new Overlap(indexes, limits);
  }

  public Search search() {
    return new Search(indexes, limits);
  }

  public MatchListing matches() {
    return new MatchListing(indexes, limits);
  }

  public FieldCounts counts() {
    return new FieldCounts(indexes, limits);
  }

  public NeighbourListing neighbours() {
    return new NeighbourListing(indexes, limits);
  }

  public RowListing rows() {
    return new RowListing(indexes, limits);
  }

  public DocumentListing documents() {
    return new DocumentListing(indexes, limits);
  }

  public DocumentTerms documentTerms() {
    return new DocumentTerms(indexes, limits);
  }

  public Export export() {
    return new Export(indexes);
  }

  /** Says which sources a name in a request means. */
  public SelectedNames names() {
    return new SelectedNames(this::hadoop);
  }

  /** All that changes an index. On a replica it refuses. */
  public IndexingService indexing() throws IOException {
    var writing =
        writer == null ? null : new IndexingService.Writing(writer.lock(), jobs, writer.queue());
    return new IndexingService(storage(), indexes, lister(), history, deletionFilter(), writing);
  }

  public JobHistory history() {
    return history;
  }

  public MirrorService mirrors() throws IOException {
    return new MirrorService(
        indexes, indexing(), lister(), mirrorStore(), writer == null ? null : writer.mirrors());
  }

  public synchronized Explainer explainer() throws IOException {
    if (explainer == null) {
      explainer = new Explainer(hadoop(), scratch());
    }
    return explainer;
  }

  /** What {@link #check} found. */
  public record Checked(int indexes, int jobs, List<String> damagedFiles) {}

  /** Reads the whole root, and changes nothing. */
  public Checked check() throws IOException {
    int indexCount = IndexCheck.run(indexes, damage);
    int jobCount = JobCheck.run(storage(), jobs, damage);
    var unused = mirrorStore().all();
    return new Checked(indexCount, jobCount, damage.files());
  }

  /** Empty on a replica. */
  public Optional<RootWriter> writer() {
    return Optional.ofNullable(writer);
  }

  public Indexes indexes() {
    return indexes;
  }

  public Storage storage() {
    return root.storage();
  }

  public Damage damage() {
    return damage;
  }

  public BlockCache blockCache() {
    return root.cache();
  }

  public ScratchFolder scratch() throws IOException {
    return root.scratch();
  }

  @CanIgnoreReturnValue
  public Configuration hadoop() throws IOException {
    return root.hadoop();
  }

  synchronized PathLister lister() throws IOException {
    if (lister == null) {
      // The catalogs' settings stay out of Hadoop's, so that no job's files can hold them.
      catalogs = new IcebergCatalogs(settings.iceberg().catalogs());
      lister =
          new PathLister(
              hadoop(), settings.paths().allowedPaths(), storage().uri(""), new Tables(catalogs));
    }
    return lister;
  }

  DeletionFilter deletionFilter() {
    return new DeletionFilter(limits);
  }

  MirrorStore mirrorStore() {
    return new MirrorStore(storage(), damage);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
  private void repeat(String what, Duration pause, IORunnable task) {
    Runnable logged =
        () -> {
          try {
            task.run();
          } catch (IOException e) {
            log.warn("Cannot {}: {}", what, e.toString());
          } catch (RuntimeException | Error e) {
            log.error("Failed to {}", what, e);
          }
        };
    upkeep.scheduleWithFixedDelay(logged, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }
}
