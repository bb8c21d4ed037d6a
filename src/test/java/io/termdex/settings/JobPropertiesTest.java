package io.termdex.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.util.unit.DataSize;

class JobPropertiesTest {
  @Test
  void theSizeOfInputDoesNotBoundCompaction() {
    JobProperties jobs = with("termdex.jobs.segment-size", "1MB");
    assertThat(jobs.segmentSize()).isEqualTo(DataSize.ofMegabytes(1));
    assertThat(jobs.compactedSize()).isEqualTo(DataSize.ofGigabytes(4));
  }

  @Test
  void refusesACompactedSizeOfNothing() {
    assertThatThrownBy(() -> with("termdex.jobs.compacted-size", "0"))
        .hasRootCauseMessage("termdex.jobs.compacted-size must be 1KB or more");
  }

  private static JobProperties with(String name, String value) {
    return new Binder(new MapConfigurationPropertySource(Map.of(name, value)))
        .bindOrCreate("termdex.jobs", JobProperties.class);
  }
}
