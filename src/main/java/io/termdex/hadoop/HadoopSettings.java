package io.termdex.hadoop;

import io.termdex.settings.HadoopProperties;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Layers Hadoop's settings: its defaults, the cluster's files, single properties, then ours. */
public final class HadoopSettings {
  private HadoopSettings() {}

  public static Configuration load(HadoopProperties hadoop) throws IOException {
    Configuration configuration = new JobConf();
    // Hadoop would use the thread's class loader. That may be Tomcat's, which fails at shutdown.
    configuration.setClassLoader(HadoopSettings.class.getClassLoader());
    configuration.addResource(quickClosing());
    configuration.addResource(quickGivingUp());
    if (hadoop.confDir() != null) {
      // The values are set, not added as a resource. Hadoop reloads resources at times, which would
      // bring back what a launcher has removed.
      SiteFiles.read(Path.of(hadoop.confDir()))
          .forEach(setting -> configuration.set(setting.getKey(), setting.getValue()));
    }
    hadoop.properties().forEach(configuration::set);
    // Hadoop's own shutdown hook would close the file systems under a graceful shutdown.
    configuration.setBoolean(CommonConfigurationKeysPublic.FS_AUTOMATIC_CLOSE_KEY, false);
    // The timeline client needs classes that Hadoop's shaded client lacks. Without that client a
    // job gets no token for the timeline service, so it must not try to write there.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    configuration.setBoolean(MRJobConfig.MAPREDUCE_JOB_EMIT_TIMELINE_DATA, false);
    keepTlsPasswordsInThisProcess(configuration);
    S3Credentials.addToDefaultChain(configuration);
    if (usesYarn(configuration)) {
      ContainerVariables.fillIn(configuration);
    }
    return configuration;
  }

  /**
   * Closing a file on HDFS waits for a DataNode's report, which takes milliseconds. By default the
   * client looks again only after 400 ms, and a small job closes a dozen files. With these settings
   * it looks sooner and more often, and waits about as long in all.
   */
  private static Configuration quickClosing() {
    Configuration settings = new Configuration(false);
    settings.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    settings.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    return settings;
  }

  /** By default, a request to S3 that has gone silent is sent again only after a minute. */
  private static Configuration quickGivingUp() {
    Configuration settings = new Configuration(false);
    settings.setInt("fs.s3a.connection.timeout", 20_000);
    return settings;
  }

  public static boolean usesYarn(Configuration configuration) {
    return MRConfig.YARN_FRAMEWORK_NAME.equals(configuration.getTrimmed(MRConfig.FRAMEWORK_NAME));
  }

  /**
   * Replaces each password with a reference to a system property. Hadoop follows the reference when
   * it reads a setting, but writes only the reference into a job's files.
   */
  private static void keepTlsPasswordsInThisProcess(Configuration configuration) {
    configuration
        .getValByRegex("^ssl\\..*password$")
        .forEach(
            (key, password) -> {
              String property = "private." + key;
              System.setProperty(property, password);
              configuration.set(key, "${" + property + "}");
            });
  }
}
