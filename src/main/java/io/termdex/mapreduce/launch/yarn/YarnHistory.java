package io.termdex.mapreduce.launch.yarn;

import io.termdex.mapreduce.launch.JobCounters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the history files that a job's ApplicationMasters leave in its staging folder. They are
 * there with or without a history server.
 */
final class YarnHistory {
  private static final Logger log = LoggerFactory.getLogger(YarnHistory.class);

  private YarnHistory() {}

  /** One history for each ApplicationMaster, without those that cannot be read. */
  static List<JobInfo> read(Path stagingFolder, Configuration configuration) {
    List<JobInfo> histories = new ArrayList<>();
    try {
      FileSystem files = stagingFolder.getFileSystem(configuration);
      for (FileStatus history :
          files.listStatus(stagingFolder, file -> file.getName().endsWith(".jhist"))) {
        parse(files, history.getPath()).ifPresent(histories::add);
      }
    } catch (IOException unreadable) {
      log.debug("No history of the job", unreadable);
    }
    return histories;
  }

  /**
   * The totals of a job that succeeded. If its history is lost there are none, and the job has
   * still succeeded.
   */
  static JobCounters counters(Path stagingFolder, Configuration configuration) {
    return read(stagingFolder, configuration).stream()
        .map(JobInfo::getTotalCounters)
        .filter(Objects::nonNull)
        .findFirst()
        .map(JobCounters::of)
        .orElse(JobCounters.NONE);
  }

  /** An ApplicationMaster that was killed may have left its file empty. */
  private static Optional<JobInfo> parse(FileSystem files, Path history) {
    try {
      return Optional.of(new JobHistoryParser(files, history).parse());
    } catch (IOException | RuntimeException unreadable) {
      log.debug("Cannot read {}", history, unreadable);
      return Optional.empty();
    }
  }
}
