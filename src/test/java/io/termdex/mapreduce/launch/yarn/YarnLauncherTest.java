package io.termdex.mapreduce.launch.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YarnLauncherTest {
  @Test
  void hadoopsSlowDefaultsGiveWayButTheClustersChoicesStay(@TempDir Path folder)
      throws IOException {
    var hadoop = new Configuration();
    hadoop.set(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, "0.1");
    Storage storage = Roots.open(folder.toUri(), hadoop);

    try (StorageWriter writer = storage.lock();
        var launcher =
            new YarnLauncher(
                hadoop, new YarnLauncher.Settings(null, 2048, 0, null), storage, writer)) {
      assertThat(launcher.configuration().get(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS))
          .isEqualTo("200");
      assertThat(launcher.configuration().get(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT))
          .isEqualTo("0.1");
    }
  }
}
