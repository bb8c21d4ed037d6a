package io.termdex.index;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.termdex.storage.Storage;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

@Configuration(proxyBeanMethods = false)
class IndexConfiguration {
  @Bean
  Indexes indexes(Storage storage) throws IOException {
    return new Indexes(storage);
  }

  /** A replica learns of commits only by looking. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty("termdex.read-only")
  @EnableScheduling
  static class Replica {
    private static final Logger log = LoggerFactory.getLogger(Replica.class);

    private final Indexes indexes;

    Replica(Indexes indexes) {
      this.indexes = indexes;
    }

    @Scheduled(fixedDelay = 500)
    void refresh() {
      try {
        indexes.refresh();
      } catch (IOException e) {
        log.warn("Cannot look for new commits: {}", e.toString());
      }
    }
  }

  @Bean
  MeterBinder indexMeters(Indexes indexes) {
    return registry ->
        Gauge.builder("termdex.segments", () -> segmentCount(indexes))
            .description("Segments in all indexes")
            .register(registry);
  }

  private static int segmentCount(Indexes indexes) {
    return indexes.all().stream().mapToInt(Index::segmentCount).sum();
  }
}
