package io.termdex.job;

import io.micrometer.core.instrument.MeterRegistry;
import io.termdex.hadoop.HadoopSettings;
import io.termdex.hadoop.S3Credentials;
import io.termdex.index.DocumentFilter;
import io.termdex.index.Indexes;
import io.termdex.index.draft.CompactionPolicy;
import io.termdex.input.ChangeFinder;
import io.termdex.job.mirror.MirrorPass;
import io.termdex.job.mirror.MirrorSchedule;
import io.termdex.job.mirror.MirrorStore;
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
import io.termdex.source.fs.PathLister;
import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.SchedulingConfigurer;

/**
 * What only the storage root's one writer has: the lock, the queue, the workers, the mirrors and
 * clean-up.
 */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(
    name = "termdex.read-only",
    havingValue = false,
    matchIfMissing = true)
class WriterConfiguration {
  @Bean
  StorageWriter storageWriter(Storage storage) {
    try {
      return storage.lock();
    } catch (IOException e) {
      // Boot reports this type in a few lines, and any other as a stack trace.
      String reason = e instanceof StorageLockedException ? e.getMessage() : "Cannot write: " + e;
      throw new InvalidConfigurationPropertyValueException(
          "termdex.storage-root", storage.uri(""), String.valueOf(reason).split("\n", 2)[0], e);
    }
  }

  @Bean
  Launcher launcher(
      Configuration hadoop,
      JobProperties jobs,
      YarnProperties yarn,
      ScratchFolder scratch,
      Storage storage,
      StorageWriter writer) {
    Launcher inProcess =
        new LocalLauncher(
            hadoop,
            LocalLauncher.capacityFor(Workers.heavyJobs(jobs.concurrency())),
            scratch.path());
    if (!HadoopSettings.usesYarn(hadoop)) {
      return inProcess;
    }
    return new SmallJobsInProcess(
        new YarnLauncher(S3Credentials.leftToNodes(hadoop), yarn.settings(), storage, writer),
        inProcess,
        yarn.localBelow().toBytes());
  }

  @Bean
  JobMeters jobMeters(MeterRegistry registry) {
    return new JobMeters(registry);
  }

  @Bean
  JobQueue jobQueue(
      Storage storage,
      StorageWriter writer,
      Indexes indexes,
      Damage damage,
      JobMeters meters,
      JobLimits limits)
      throws IOException {
    return new JobQueue(storage, writer, indexes, damage, meters, limits.waitingJobs());
  }

  @Bean
  IndexingService.Writing writing(StorageWriter writer, JobStore store, JobQueue queue) {
    return new IndexingService.Writing(writer, store, queue);
  }

  @Bean
  ChangeFinder changeFinder(PathLister lister, Configuration hadoop, ScratchFolder scratch) {
    return new ChangeFinder(lister, hadoop, scratch.path());
  }

  @Bean
  Planner planner(
      Storage storage,
      StorageWriter writer,
      JobStore store,
      ChangeFinder finder,
      Launcher launcher,
      JobLimits limits,
      JobProperties jobs) {
    return new Planner(
        storage,
        writer,
        store,
        finder,
        launcher,
        limits.forReading(),
        jobs.segmentSize().toBytes(),
        new CompactionPolicy(jobs.compactedSize().toBytes()));
  }

  @Bean
  SegmentBuilder segmentBuilder(
      Storage storage, StorageWriter writer, Launcher launcher, JobQueue queue) {
    return new SegmentBuilder(storage, writer, launcher, queue.clusterJobs());
  }

  @Bean
  Publisher publisher(
      Storage storage,
      StorageWriter writer,
      JobStore store,
      JobQueue queue,
      JobMeters meters,
      DocumentFilter filter,
      ScratchFolder scratch) {
    return new Publisher(storage, writer, store, queue, meters, filter, scratch.path());
  }

  @Bean
  Workers workers(
      JobQueue queue,
      Planner planner,
      SegmentBuilder builder,
      Publisher publisher,
      JobProperties jobs) {
    JobRunner runner = new JobRunner(queue, planner, builder, publisher);
    return new Workers(runner, jobs.concurrency());
  }

  @Bean
  MirrorSchedule mirrorSchedule(
      Indexes indexes,
      ChangeFinder finder,
      JobQueue queue,
      StorageWriter writer,
      MirrorStore store,
      MeterRegistry registry)
      throws IOException {
    return new MirrorSchedule(
        new MirrorPass(indexes, finder, queue, store.storage(), writer), store, registry);
  }

  @Bean
  SchedulingConfigurer cleanUp(
      Storage storage,
      StorageWriter writer,
      JobQueue queue,
      Indexes indexes,
      Damage damage,
      JobProperties jobs,
      CleanupProperties cleanup) {
    Janitor janitor =
        new Janitor(storage, writer, queue, indexes, damage, jobs.retention(), cleanup.grace());
    return tasks -> tasks.addFixedDelayTask(janitor, cleanup.interval());
  }
}
