package io.termdex.health;

import static org.awaitility.Awaitility.await;

import io.termdex.testing.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class LivenessIT {
  private static final String LIVENESS = "/actuator/health/liveness";

  @Test
  void aLostLockIsNoticedThoughNobodyAsksForReadiness(@TempDir Path root) throws IOException {
    try (Service service = Service.start(root)) {
      service.api().get(LIVENESS).expect(200);

      FileSystemUtils.deleteRecursively(root.resolve("writer"));

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> service.api().get(LIVENESS).status() == 503);
    }
  }
}
