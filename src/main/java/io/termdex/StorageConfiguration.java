package io.termdex;

import io.termdex.storage.Storage;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;

/** Connects the service to Hadoop and to its storage root. */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
class StorageConfiguration {
  @Bean
  ScratchFolder scratchFolder(StorageProperties properties) throws IOException {
    return new ScratchFolder(properties.scratchParent());
  }

  @Bean
  Configuration hadoopConfiguration(HadoopProperties properties, ScratchFolder scratch)
      throws IOException {
    Configuration configuration = HadoopSettings.load(properties);
    configuration.set("termdex.scratch", scratch.path().toString());
    return configuration;
  }

  @Bean
  Storage storage(StorageProperties properties, Configuration hadoop) throws IOException {
    URI root = properties.rootUri();
    if (HadoopSettings.usesYarn(hadoop) && "file".equalsIgnoreCase(root.getScheme())) {
      throw badRoot(
          properties,
          "Jobs run on YARN, whose tasks cannot write to a folder of this machine. Use an hdfs://"
              + " URI, or set termdex.hadoop.properties.mapreduce.framework.name=local.");
    }
    try {
      return Storage.open(root, hadoop);
    } catch (IllegalArgumentException unusable) {
      throw badRoot(properties, String.valueOf(unusable.getMessage()));
    }
  }

  private static RuntimeException badRoot(StorageProperties properties, String reason) {
    return new InvalidConfigurationPropertyValueException(
        "termdex.storage-root", properties.storageRoot(), reason);
  }
}
