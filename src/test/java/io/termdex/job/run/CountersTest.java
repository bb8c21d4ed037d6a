package io.termdex.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Service;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CountersTest {
  @Test
  void theClassicFilesCountAsTheLessonSays() {
    JsonNode job =
        SharedService.api()
            .add(
                SharedService.newIndex(),
                Upload.of("0.txt", "MapReduce is simple"),
                Upload.of("1.txt", "MapReduce is powerfull is simple"),
                Upload.of("2.txt", "Hello MapReduce bye MapReduce"));

    JsonNode counters = job.at("/hadoop/counters");
    assertThat(counters.path("Termdex")).hasToString("{\"DOCUMENTS\":3,\"TOKENS\":12}");
    assertThat(counters.at("/TaskCounter/MAP_INPUT_RECORDS").asLong()).isEqualTo(3);
    assertThat(counters.at("/TaskCounter/MAP_OUTPUT_RECORDS").asLong()).isEqualTo(10);
    assertThat(counters.at("/TaskCounter/REDUCE_INPUT_GROUPS").asLong()).isEqualTo(10);
    assertThat(counters.at("/TaskCounter/SHUFFLED_MAPS").asLong()).isEqualTo(1);
    assertThat(counters.at("/TaskCounter/REDUCE_SHUFFLE_BYTES").asLong())
        .isEqualTo(counters.at("/TaskCounter/MAP_OUTPUT_MATERIALIZED_BYTES").asLong())
        .isGreaterThan(counters.at("/TaskCounter/MAP_OUTPUT_BYTES").asLong());
    assertThat(counters.propertyNames()).containsExactly("TaskCounter", "Termdex");
    assertThat(counters.path("TaskCounter").properties())
        .filteredOn(counter -> counter.getValue().asLong() == 0)
        .extracting(Map.Entry::getKey)
        .containsExactly("FAILED_SHUFFLE");
  }

  @Test
  void countersAreSummedOverSegmentsAndKept(@TempDir Path root) {
    String text = "word ".repeat(2000);
    JsonNode job;
    try (Service service = Service.start(root, "termdex.jobs.segment-size=12KB")) {
      job =
          service
              .api()
              .add(
                  "sums",
                  Upload.of("a.txt", text),
                  Upload.of("b.txt", text),
                  Upload.of("c.txt", text));
    }

    assertThat(job.at("/hadoop/counters/Termdex/TOKENS").asLong()).isEqualTo(6000);
    // Each of three Hadoop jobs reduces its word, its source and its summary.
    assertThat(job.at("/hadoop/counters/TaskCounter/REDUCE_INPUT_GROUPS").asLong()).isEqualTo(9);
    try (Service service = Service.start(root)) {
      assertThat(service.api().finished(job.path("id").asString()).path("hadoop"))
          .isEqualTo(job.path("hadoop"));
    }
  }
}
