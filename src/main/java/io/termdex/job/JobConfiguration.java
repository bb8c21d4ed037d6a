package io.termdex.job;

import io.termdex.index.DocumentFilter;
import io.termdex.index.Indexes;
import io.termdex.job.mirror.MirrorSchedule;
import io.termdex.job.mirror.MirrorStore;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.store.JobStore;
import io.termdex.source.fs.PathLister;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.table.IcebergCatalogs;
import io.termdex.table.Tables;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.SchedulingConfigurer;

/** What every instance has of jobs. A replica lacks the beans of {@link WriterConfiguration}. */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
@EnableScheduling
class JobConfiguration {
  private static final Logger log = LoggerFactory.getLogger(JobConfiguration.class);
  private static final Duration REPLICA_REFRESH = Duration.ofMillis(500);

  /** On S3 each look is a request that is paid for. */
  private static final Duration FAR_REPLICA_REFRESH = Duration.ofSeconds(1);

  @Bean
  PathLister pathLister(
      Configuration hadoop, PathProperties paths, Storage storage, IcebergCatalogs catalogs) {
    return new PathLister(hadoop, paths.allowedPaths(), storage.uri(""), new Tables(catalogs));
  }

  @Bean
  JobHistory jobHistory(Storage storage, JobStore store, Optional<JobQueue> queue) {
    return new JobHistory(storage, store, queue.orElse(null));
  }

  @Bean
  IndexingService indexingService(
      Storage storage,
      Indexes indexes,
      PathLister lister,
      JobHistory history,
      DocumentFilter filter,
      Optional<IndexingService.Writing> writing) {
    return new IndexingService(storage, indexes, lister, history, filter, writing.orElse(null));
  }

  @Bean
  MirrorStore mirrorStore(Storage storage, Damage damage) {
    return new MirrorStore(storage, damage);
  }

  @Bean
  MirrorService mirrorService(
      Indexes indexes,
      IndexingService indexing,
      PathLister lister,
      MirrorStore store,
      Optional<MirrorSchedule> schedule) {
    return new MirrorService(indexes, indexing, lister, store, schedule.orElse(null));
  }

  /** A replica learns of commits and jobs only by looking. */
  @Bean
  @ConditionalOnBooleanProperty("termdex.read-only")
  SchedulingConfigurer replicaRefresh(Storage storage, Indexes indexes, JobHistory history) {
    Runnable refresh =
        () -> {
          try {
            history.refresh(indexes);
          } catch (IOException e) {
            log.warn("Cannot look for new commits: {}", e.toString());
          }
        };
    return tasks ->
        tasks.addFixedDelayTask(refresh, storage.isFar() ? FAR_REPLICA_REFRESH : REPLICA_REFRESH);
  }
}
