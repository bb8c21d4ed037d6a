package io.termdex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.mock.env.MockEnvironment;

class SettingsFilesTest {
  @TempDir Path folder;

  @Test
  void thePackagedFileHasNoneOfTheEnginesSettings() throws IOException {
    var packaged = new FileSystemResource("src/main/resources/application.yaml");
    for (var source : new YamlPropertySourceLoader().load("packaged", packaged)) {
      assertThat(((EnumerablePropertySource<?>) source).getPropertyNames())
          .noneMatch(name -> name.matches("(termdex|spring\\.(config|profiles))\\..*"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "termdex.storage-root, data, false",
    "termdex.storage-root, ${spring.application.name}, true",
    "spring.config.import, other.yaml, true",
    "SPRING_PROFILES_ACTIVE, cluster, true"
  })
  void aSettingMayLeadToAFile(String name, String value, boolean matters) {
    assertThat(SettingsFiles.mayMatter(new MockEnvironment().withProperty(name, value), folder))
        .isEqualTo(matters);
  }

  @ParameterizedTest
  @ValueSource(strings = {"config", "application.properties", "application-default.yml"})
  void aFileInTheWorkingFolderMatters(String name) throws IOException {
    Files.createFile(folder.resolve(name));
    assertThat(SettingsFiles.mayMatter(new MockEnvironment(), folder)).isTrue();
  }
}
