package io.termdex.index;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.termdex.storage.Storage;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class IndexConfiguration {
  @Bean
  Indexes indexes(Storage storage) throws IOException {
    return new Indexes(storage);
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
