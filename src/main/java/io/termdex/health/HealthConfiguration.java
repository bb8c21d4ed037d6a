package io.termdex.health;

import io.termdex.mapreduce.Launcher;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class HealthConfiguration {
  @Bean
  HealthIndicator storageHealthIndicator(
      Storage storage, Optional<StorageWriter> writer, ApplicationEventPublisher events) {
    return new Probe(
        "storage",
        () -> {
          if (writer.isPresent()) {
            checkLock(writer.get(), events);
          } else if (!storage.exists("")) {
            throw new IOException(storage.uri("") + " does not exist. Has the writer started?");
          }
          return Health.up().build();
        });
  }

  @Bean
  @ConditionalOnBooleanProperty(
      name = "termdex.read-only",
      havingValue = false,
      matchIfMissing = true)
  HealthIndicator clusterHealthIndicator(Launcher launcher) {
    return new Probe(
        "cluster", () -> Health.up().withDetail("slots", launcher.capacity().slots()).build());
  }

  /** A writer that was fenced off serves an ever older index, and only a restart mends that. */
  private static void checkLock(StorageWriter writer, ApplicationEventPublisher events)
      throws IOException {
    try {
      writer.checkHeld();
    } catch (StorageLockedException lost) {
      AvailabilityChangeEvent.publish(events, lost, LivenessState.BROKEN);
      throw lost;
    }
  }
}
