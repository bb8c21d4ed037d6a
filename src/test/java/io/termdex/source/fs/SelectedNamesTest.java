package io.termdex.source.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectedNamesTest {
  private final Configuration conf = new Configuration(false);
  private final SelectedNames names = new SelectedNames(() -> conf);

  @ParameterizedTest
  @CsvSource({
    "hdfs://NN/logs,             hdfs://nn:8020/logs",
    "hdfs://nn,                  hdfs://nn:8020/",
    "hdfs:///logs//a b/,         hdfs://main:9000/logs/a b/",
    "hdfs://ha:8020/x/../logs/., hdfs://ha/logs/.",
    "file:///in/a.zip!/b//c,     file:/in/a.zip!/b//c",
    "/in/a.txt,                  hdfs://main:9000/in/a.txt"
  })
  void aPathAlsoSelectsWhatWasReadFromIt(String name, String id) throws IOException {
    conf.set("fs.defaultFS", "hdfs://main:9000");
    conf.set("dfs.nameservices", "ha");
    assertThat(names.of(List.of(name))).containsExactly(name, id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"in/a.txt", "file:notes", "file:/", "hdfs:///no/namenode"})
  void anyOtherNameSelectsOnlyItself(String name) throws IOException {
    assertThat(names.of(List.of(name))).containsExactly(name);
  }
}
