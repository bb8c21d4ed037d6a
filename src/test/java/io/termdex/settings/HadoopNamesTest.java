package io.termdex.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.env.StandardEnvironment;

class HadoopNamesTest {

  @Test
  void aNameReachesHadoopAsItWasTypedOrIsRefused() {
    assertThat(given(".dfs.Some_name-2=a")).isEqualTo(Map.of("dfs.Some_name-2", "a"));
    assertThat(given("[fs.link./data]=a")).isEqualTo(Map.of("fs.link./data", "a"));
    assertThatThrownBy(() -> given(".fs.link./data=a"))
        .hasMessageContaining("termdex.hadoop.properties[fs.link./data]");
  }

  private static Map<String, String> given(String setting) {
    var environment = new StandardEnvironment();
    environment
        .getPropertySources()
        .addFirst(new SimpleCommandLinePropertySource("--termdex.hadoop.properties" + setting));
    return Settings.of(environment).hadoop().properties();
  }
}
