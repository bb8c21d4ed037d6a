package io.termdex.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.engine.Hooks;
import io.termdex.engine.Termdex;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.IndexName;
import io.termdex.input.Incoming;
import io.termdex.input.UploadedFile;
import io.termdex.job.queue.Janitor;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.launch.local.LocalLauncher;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.source.document.InlineDocument;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.testing.Patience;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.lucene.util.IOConsumer;

/**
 * The engine with small limits and no clean-up or mirrors of its own. It starts in milliseconds and
 * can be bent.
 */
public final class Rig implements Closeable {
  /** What a test may change before the service starts. */
  public static final class Settings {
    public Capacity capacity = new Capacity(2, 16 << 20, 256 * 1024, 0);
    public long segmentBytes = 1L << 30;
    public IOConsumer<Job> beforeSubmit = job -> {};
    public int waitingJobs = 1000;
    int openIndexes = 200;
    public boolean paused;
    public int jobsAtOnce = 1;
    public UnaryOperator<StorageWriter> writer = UnaryOperator.identity();
  }

  public static final int LINE_BYTES = 1 << 20;

  private static final Map<String, Object> LIMITS =
      Map.of(
          "termdex.jobs.concurrency",
          1,
          "termdex.limits.line-size",
          LINE_BYTES + "B",
          "termdex.limits.extraction-size",
          "1MB",
          "termdex.limits.extraction-time",
          "1m",
          "termdex.limits.extraction-memory",
          "256MB",
          "termdex.limits.query.time",
          "1m");

  public final Path inputs;
  public final Storage storage;
  public final Indexes indexes;
  public final IndexingService service;
  public final JobHistory history;

  public final JobQueue queue;
  final Damage damage;
  private final Termdex engine;
  private final StorageWriter writer;

  public Rig(Path home) throws IOException {
    this(home, settings -> {});
  }

  public Rig(Path home, Consumer<Settings> changes) throws IOException {
    Settings settings = new Settings();
    changes.accept(settings);
    Path scratch = Files.createDirectories(home.resolve("scratch"));
    inputs = Files.createDirectories(home.resolve("inputs")).toRealPath();
    Map<String, Object> values = new HashMap<>(LIMITS);
    values.put("termdex.storage-root", home.resolve("data").toString());
    values.put("termdex.scratch-dir", scratch.toString());
    values.put("termdex.allowed-paths[0]", inputs.toString());
    values.put("termdex.open-indexes", settings.openIndexes);
    values.put("termdex.limits.waiting-jobs", settings.waitingJobs);
    values.put("termdex.jobs.segment-size", settings.segmentBytes + "B");
    values.put("termdex.jobs.compacted-size", settings.segmentBytes + "B");
    UnaryOperator<Launcher> bent =
        usual ->
            new Intercepted(
                new LocalLauncher(usual.configuration(), settings.capacity, scratch),
                settings.beforeSubmit,
                settings.jobsAtOnce);
    engine =
        Termdex.open(
            io.termdex.settings.Settings.of(values),
            new Hooks(Hooks.NONE.meters(), settings.writer, bent));
    storage = engine.storage();
    damage = engine.damage();
    indexes = engine.indexes();
    history = engine.history();
    service = engine.indexing();
    writer = engine.writer().orElseThrow().lock();
    queue = engine.writer().orElseThrow().queue();
    if (!settings.paused) {
      resume();
    }
  }

  public static AddOptions reading(ReadOptions options) {
    return new AddOptions(IndexName.DEFAULT, null, null, options);
  }

  public static ReadOptions by(ReadOptions.Unit unit) {
    return new ReadOptions(unit, null, null, List.of(), "");
  }

  /** Starts the workers of a service that was paused. */
  public void resume() {
    engine.writer().orElseThrow().startJobs();
  }

  public JobView submit(AddOptions options, Map<String, String> files) throws IOException {
    return service.upload(
        options,
        oneByOne(
            files.entrySet().stream()
                .map(
                    file ->
                        new UploadedFile(
                            file.getKey(),
                            new ByteArrayInputStream(file.getValue().getBytes(UTF_8))))));
  }

  public static <T> Incoming<T> oneByOne(Stream<T> items) {
    Iterator<T> rest = items.iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }

  public static InlineDocument inline(String id, byte[] text) {
    return new InlineDocument(id, text.length, new ByteArrayInputStream(text));
  }

  public JobView submit(Map<String, String> files) throws IOException {
    return submit(reading(ReadOptions.DEFAULTS), files);
  }

  public JobView upload(Map<String, String> files) throws IOException {
    return await(submit(files));
  }

  public JobView importInputs(ReadOptions options) throws IOException {
    return await(service.importPaths(reading(options), List.of(inputs.toString()), false, false));
  }

  public JobView await(JobView job) throws IOException {
    return history
        .whenEnded(job.id())
        .orTimeout(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS)
        .join();
  }

  public Termdex engine() {
    return engine;
  }

  public Snapshot snapshot() throws IOException {
    return indexes.acquire(IndexName.DEFAULT);
  }

  /** Each term's documents and counts. */
  public Map<String, Map<String, Integer>> counts() throws IOException {
    try (Snapshot snapshot = snapshot()) {
      return Contents.counts(snapshot);
    }
  }

  public void cleanUp(Duration retention, Duration grace) {
    new Janitor(storage, writer, queue, indexes, damage, retention, grace).run();
  }

  @Override
  public void close() throws IOException {
    engine.close();
  }

  private record Intercepted(Launcher real, IOConsumer<Job> beforeSubmit, int room)
      implements Launcher {
    @Override
    public int jobsAtOnce(int tasks) {
      return room;
    }

    @Override
    public Configuration configuration() {
      return real.configuration();
    }

    @Override
    public Capacity capacity() throws IOException {
      return real.capacity();
    }

    @Override
    public HadoopJob submit(Job job) throws IOException {
      beforeSubmit.accept(job);
      return real.submit(job);
    }

    @Override
    public Optional<HadoopJob> find(String name) throws IOException {
      return real.find(name);
    }
  }

  /** Retries a job, or some of the files that it skipped, and waits for the end. */
  @CanIgnoreReturnValue
  public JobView retry(JobView job, String charset, String... documents) throws IOException {
    return await(service.retry(job.id(), charset, List.of(documents)));
  }
}
