package io.termdex.job.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CompactionPauseTest {
  @Test
  void thePauseDoublesUpToADayAndBelongsToOneIndex() {
    UUID index = new UUID(1, 1);
    CompactionPause pause = CompactionPause.NONE;
    List<Long> minutes = new ArrayList<>();
    while (minutes.size() < 13) {
      pause = pause.afterFailure(index, -5);
      minutes.add(pause.length().toMinutes());
    }

    assertThat(minutes).startsWith(1L, 2L, 4L).endsWith(1024L, 1440L, 1440L);
    assertThat(pause.holdsBack(index, Duration.ofHours(23).toNanos())).isTrue();
    assertThat(pause.holdsBack(index, Duration.ofHours(24).toNanos())).isFalse();
    assertThat(pause.holdsBack(new UUID(2, 2), 0)).isFalse();
    assertThat(pause.afterFailure(new UUID(2, 2), 0).length()).hasMinutes(1);
  }
}
