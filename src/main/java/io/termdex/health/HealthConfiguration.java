package io.termdex.health;

import io.termdex.engine.RootWriter;
import io.termdex.engine.Termdex;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.SchedulingConfigurer;

@Configuration(proxyBeanMethods = false)
class HealthConfiguration {
  private static final Duration LOCK_CHECK_INTERVAL = Duration.ofSeconds(2);

  @Bean
  HealthIndicator storageHealthIndicator(Termdex engine, ApplicationEventPublisher events) {
    Storage storage = engine.storage();
    Optional<StorageWriter> writer = engine.writer().map(RootWriter::lock);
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
  HealthIndicator clusterHealthIndicator(Termdex engine) {
    Launcher launcher = engine.writer().orElseThrow().launcher();
    return new Probe(
        "cluster", () -> Health.up().withDetail("slots", launcher.capacity().slots()).build());
  }

  /**
   * Checks the storage lock in the background. The liveness probe has to answer at once, so it
   * cannot ask storage itself.
   */
  @Bean
  @ConditionalOnBooleanProperty(
      name = "termdex.read-only",
      havingValue = false,
      matchIfMissing = true)
  SchedulingConfigurer lockWatch(HealthIndicator storageHealthIndicator) {
    return tasks -> tasks.addFixedDelayTask(storageHealthIndicator::health, LOCK_CHECK_INTERVAL);
  }

  /**
   * Reports this process as broken if another writer has taken over. It would serve an ever older
   * index until it is restarted.
   */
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
