package io.termdex.storage.remote;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Opens Hadoop's file systems, for storage and for input alike, since Hadoop shares each between
 * all its users.
 */
public final class FileSystems {
  private FileSystems() {}

  /** Opens one with the secrets that a job's configuration leaves out. Never close it. */
  public static FileSystem of(URI location, Configuration conf) throws IOException {
    Configuration complete = JobSecrets.reveal(conf);
    if (!isS3(location)) {
      return FileSystem.get(location, complete);
    }
    var s3 = new Configuration(complete);
    // The default stream reads far ahead into memory, which a task has no room for.
    s3.set("fs.s3a.input.stream.type", "classic");
    return S3Fault.reportingMissingLibrary(() -> FileSystem.get(location, s3));
  }

  public static boolean isS3(URI location) {
    return "s3a".equals(location.getScheme());
  }
}
