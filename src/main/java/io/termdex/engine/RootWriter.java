package io.termdex.engine;

import io.micrometer.core.instrument.MeterRegistry;
import io.termdex.hadoop.HadoopSettings;
import io.termdex.hadoop.S3Credentials;
import io.termdex.index.draft.CompactionPolicy;
import io.termdex.input.ChangeFinder;
import io.termdex.job.mirror.MirrorPass;
import io.termdex.job.mirror.MirrorSchedule;
import io.termdex.job.queue.Janitor;
import io.termdex.job.queue.JobMeters;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.run.JobRunner;
import io.termdex.job.run.Planner;
import io.termdex.job.run.Publisher;
import io.termdex.job.run.SegmentBuilder;
import io.termdex.job.run.Workers;
import io.termdex.job.store.JobStore;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.launch.SmallJobsInProcess;
import io.termdex.mapreduce.launch.local.LocalLauncher;
import io.termdex.mapreduce.launch.yarn.YarnLauncher;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.settings.Settings;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOUtils;

/**
 * What only the storage root's one writer has: the lock, the queue, the workers, the mirrors and
 * the clean-up.
 */
public final class RootWriter implements Closeable {
  private final StorageWriter lock;
  private final Launcher launcher;
  private final JobQueue queue;
  private final Workers workers;
  private final MirrorSchedule mirrors;
  private final Janitor janitor;

  /** It takes up the jobs that the last writer left, and runs none before it is started. */
  RootWriter(Termdex engine, Settings settings, StorageWriter lock, Hooks hooks)
      throws IOException {
    Storage storage = engine.storage();
    Path scratch = engine.scratch().path();
    MeterRegistry registry = hooks.meters().get();
    var meters = new JobMeters(registry);
    var store = new JobStore(storage, engine.damage());
    var finder = new ChangeFinder(engine.lister(), engine.hadoop(), scratch);
    this.lock = lock;
    launcher = hooks.launcher().apply(launcherOf(engine, settings, lock));
    queue =
        new JobQueue(
            storage,
            lock,
            engine.indexes(),
            engine.damage(),
            meters,
            settings.limits().waitingJobs());
    var planner =
        new Planner(
            storage,
            lock,
            store,
            finder,
            launcher,
            settings.limits().forReading(),
            settings.jobs().segmentSize().toBytes(),
            new CompactionPolicy(settings.jobs().compactedSize().toBytes()));
    var builder = new SegmentBuilder(storage, lock, launcher, queue.clusterJobs());
    var publisher =
        new Publisher(storage, lock, store, queue, meters, engine.deletionFilter(), scratch);
    workers =
        new Workers(
            new JobRunner(queue, planner, builder, publisher), settings.jobs().concurrency());
    mirrors =
        new MirrorSchedule(
            new MirrorPass(engine.indexes(), finder, queue, storage, lock),
            engine.mirrorStore(),
            registry);
    janitor =
        new Janitor(
            storage,
            lock,
            queue,
            engine.indexes(),
            engine.damage(),
            settings.jobs().retention(),
            settings.cleanup().grace());
  }

  public StorageWriter lock() {
    return lock;
  }

  public Launcher launcher() {
    return launcher;
  }

  public JobQueue queue() {
    return queue;
  }

  /**
   * Starts to run jobs. {@link Termdex#start} does this, and starts the mirrors and the clean-up
   * too.
   */
  public void startJobs() {
    workers.start();
  }

  /** Removes what nothing needs any more. For one thread. */
  public void cleanUp() {
    janitor.run();
  }

  MirrorSchedule mirrors() {
    return mirrors;
  }

  void stop() {
    mirrors.stop();
    workers.stop();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(launcher instanceof Closeable cluster ? cluster : null, lock);
  }

  private static Launcher launcherOf(Termdex engine, Settings settings, StorageWriter lock)
      throws IOException {
    Configuration hadoop = engine.hadoop();
    Capacity capacity = LocalLauncher.capacityFor(Workers.heavyJobs(settings.jobs().concurrency()));
    Launcher inProcess = new LocalLauncher(hadoop, capacity, engine.scratch().path());
    if (!HadoopSettings.usesYarn(hadoop)) {
      return inProcess;
    }
    var yarn =
        new YarnLauncher(
            S3Credentials.leftToNodes(hadoop), settings.yarn().settings(), engine.storage(), lock);
    return new SmallJobsInProcess(yarn, inProcess, settings.yarn().localBelow().toBytes());
  }
}
