package io.termdex.mapreduce.launch.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.termdex.storage.remote.S3Fault;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;

class YarnFailuresTest {
  /** What a task on Hadoop 3.3.6 reports of the hadoop-aws in the job's jar, less some frames. */
  private static final String OF_OLD_NODE =
      """
      Error: java.lang.ClassNotFoundException: org.apache.hadoop.fs.BulkDelete
      \tat java.base/java.lang.Class.forName(Class.java:467)
      \tat org.apache.hadoop.conf.Configuration.getClass(Configuration.java:2691)
      \tat org.apache.hadoop.fs.FileSystem.getFileSystemClass(FileSystem.java:3573)
      \tat org.apache.hadoop.fs.Path.getFileSystem(Path.java:365)
      """;

  @Test
  void aTaskWithoutAFittingHadoopAwsIsToldWhatToAdd() {
    assertThat(YarnFailures.explain(OF_OLD_NODE).orElseThrow())
        .contains("hadoop-aws", "mapreduce.application.classpath");
    assertThat(codeOf(OF_OLD_NODE)).contains("s3_library_missing");
  }

  @Test
  void anotherMissingClassIsNotBlamedOnS3() {
    assertThat(codeOf(OF_OLD_NODE.replace("getFileSystemClass", "open"))).isEmpty();
  }

  @Test
  void anApplicationMasterWithoutHadoopAwsSaysSoOnItsStandardError() {
    var conf = new Configuration(false);
    conf.set("fs.s3a.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem");
    conf.setClassLoader(ClassLoader.getPlatformClassLoader());
    var stderr = new ByteArrayOutputStream();
    PrintStream before = System.err;
    System.setErr(new PrintStream(stderr, true, StandardCharsets.UTF_8));
    try {
      assertThat(
              catchThrowable(
                  () ->
                      S3Fault.reportingMissingLibrary(
                          () -> FileSystem.getFileSystemClass("s3a", conf))))
          .isInstanceOf(S3Fault.class);
    } finally {
      System.setErr(before);
    }

    assertThat(codeOf("Last 4096 bytes of stderr :\n" + stderr.toString(StandardCharsets.UTF_8)))
        .contains("s3_library_missing");
  }

  private static Optional<String> codeOf(String output) {
    return YarnFailures.explain(output).flatMap(S3Fault::inTrace).map(S3Fault::code);
  }
}
