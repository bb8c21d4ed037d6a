package io.termdex.mapreduce.launch.yarn;

import io.termdex.storage.remote.S3Fault;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.TaskAttemptInfo;

/**
 * Learns why jobs on YARN failed. YARN says only that a task did. The reason is in the {@link
 * YarnHistory}.
 */
final class YarnFailures {
  private static final String CAUSE = "Caused by: ";
  private static final int MAX_LENGTH = 1_000;

  private YarnFailures() {}

  /** The error of the attempt that failed the job, if it was a task that did. */
  static Optional<String> ofTask(Path stagingFolder, Configuration configuration) {
    return YarnHistory.read(stagingFolder, configuration).stream()
        .flatMap(history -> history.getAllTasks().values().stream())
        .map(task -> task.getAllTaskAttempts().get(task.getFailedDueToAttemptId()))
        .filter(Objects::nonNull)
        .map(TaskAttemptInfo::getError)
        .filter(StringUtils::isNotBlank)
        .findFirst()
        .map(error -> explain(error).orElseGet(() -> rootCause(error)));
  }

  /** The cause and remedy, if what a task or the ApplicationMaster left shows a known fault. */
  static Optional<String> explain(String output) {
    return ContainerJava.explain(output).or(() -> S3Fault.inTrace(output).map(S3Fault::toString));
  }

  /** The innermost exception of a stack trace, or the start of what is no stack trace. */
  private static String rootCause(String error) {
    List<String> lines = error.strip().lines().toList();
    String cause =
        lines.stream()
            .filter(line -> line.startsWith(CAUSE))
            .map(line -> line.substring(CAUSE.length()))
            .reduce((outer, inner) -> inner)
            .orElse(lines.get(0).replaceFirst("^Error: ", ""));
    return StringUtils.abbreviate(cause, MAX_LENGTH);
  }
}
