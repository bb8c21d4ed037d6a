package io.termdex.mapreduce.task;

import io.termdex.storage.remote.FileSystems;
import io.termdex.storage.remote.JobSecrets;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Gives a job, while it is submitted, what its tasks need to reach the file systems of its input
 * and its output.
 */
public final class FileSystemAccess {
  private static final String S3_LIBRARIES = MRJobConfig.JOB_JAR + "/lib/s3/*";

  private FileSystemAccess() {}

  public static void grant(JobContext job, List<URI> fileSystems) throws IOException {
    Configuration conf = job.getConfiguration();
    if (UserGroupInformation.isSecurityEnabled()) {
      Path[] roots = fileSystems.stream().map(Path::new).toArray(Path[]::new);
      TokenCache.obtainTokensForNamenodes(job.getCredentials(), roots, JobSecrets.reveal(conf));
    }
    if (fileSystems.stream().anyMatch(FileSystems::isS3)) {
      offerS3Libraries(conf);
      leaveS3DefaultsToNodes(conf);
    }
  }

  /**
   * Adds the S3 libraries in the job's jar to the tasks' class path. They come last, since a node's
   * own hadoop-aws is the one that fits its version of Hadoop.
   */
  private static void offerS3Libraries(Configuration conf) {
    String key = MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH;
    String own =
        Objects.requireNonNullElse(
            conf.getRaw(key), MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH);
    if (!own.endsWith(S3_LIBRARIES)) {
      conf.set(key, own + "," + S3_LIBRARIES);
    }
  }

  /**
   * Hadoop 3.3 cannot parse the newer defaults, such as "60s". A task ignores an empty value in
   * job.xml, and so takes the default of its own Hadoop.
   */
  private static void leaveS3DefaultsToNodes(Configuration conf) {
    for (String name : conf.getValByRegex("^fs\\.s3a\\.").keySet()) {
      if (JobSecrets.isHadoopsDefault(conf, name)) {
        conf.set(name, "");
      }
    }
  }
}
