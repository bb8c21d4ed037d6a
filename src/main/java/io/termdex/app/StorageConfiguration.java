package io.termdex.app;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.cache.CaffeineCacheMetrics;
import io.termdex.hadoop.HadoopLogin;
import io.termdex.hadoop.HadoopProperties;
import io.termdex.hadoop.HadoopSettings;
import io.termdex.memory.MemoryBudget;
import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.remote.BlockCache;
import io.termdex.storage.remote.S3Fault;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.SchedulingConfigurer;

/** Connects the service to Hadoop and to its storage root. */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
class StorageConfiguration {
  private static final Logger log = LoggerFactory.getLogger(StorageConfiguration.class);
  private static final Duration SCRATCH_RENEWAL = Duration.ofHours(1);

  @Bean
  ScratchFolder scratchFolder(StorageProperties properties) throws IOException {
    return new ScratchFolder(properties.scratchParent());
  }

  @Bean
  SchedulingConfigurer scratchRenewal(ScratchFolder scratch) {
    Runnable renew =
        () -> {
          try {
            scratch.renew();
          } catch (IOException e) {
            log.warn("Cannot mark {} as in use: {}", scratch.path(), e.toString());
          }
        };
    return tasks -> tasks.addFixedDelayTask(renew, SCRATCH_RENEWAL);
  }

  @Bean
  Configuration hadoopConfiguration(HadoopProperties properties, ScratchFolder scratch)
      throws IOException {
    Configuration configuration = HadoopSettings.load(properties);
    configuration.set(ScratchFolder.SETTING, scratch.path().toString());
    HadoopLogin.logIn(configuration, properties.kerberos());
    return configuration;
  }

  @Bean
  BlockCache blockCache(StorageProperties properties) {
    return new BlockCache(
        Math.min(properties.blockCacheSize().toBytes(), MemoryBudget.blockCacheBytes()));
  }

  @Bean
  MeterBinder blockCacheMetrics(BlockCache cache) {
    return new CaffeineCacheMetrics<>(cache.caffeine(), "blocks", List.of());
  }

  @Bean
  Storage storage(StorageProperties properties, Configuration hadoop, BlockCache cache) {
    URI root = properties.rootUri();
    if (HadoopSettings.usesYarn(hadoop) && "file".equalsIgnoreCase(root.getScheme())) {
      throw badRoot(
          properties,
          "Jobs run on YARN, whose tasks cannot write to a folder of this machine. Use an hdfs://"
              + " or s3a:// URI, or set termdex.hadoop.properties.mapreduce.framework.name=local.");
    }
    try {
      Storage storage = Roots.open(root, hadoop, cache);
      storage.exists(""); // Fails here, where the setting can be named, if storage does not answer.
      return storage;
    } catch (IllegalArgumentException unusable) {
      throw badRoot(properties, String.valueOf(unusable.getMessage()));
    } catch (IOException unreachable) {
      throw badRoot(
          properties,
          S3Fault.of(unreachable)
              .map(S3Fault::getMessage)
              .orElse(
                  "It cannot be reached. Check it, termdex.hadoop.conf-dir, and the NameNode or S3's endpoint: "
                      + unreachable.getMessage()));
    }
  }

  private static RuntimeException badRoot(StorageProperties properties, String reason) {
    return new InvalidConfigurationPropertyValueException(
        "termdex.storage-root", properties.storageRoot(), reason);
  }
}
