package io.termdex.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds docs/configuration.md to the metadata that the compiler derives from the settings. */
class ConfigurationDocsTest {
  private static final Path DOCS = Path.of("docs/configuration.md");
  private static final Path METADATA =
      Path.of("target/classes/META-INF/spring-configuration-metadata.json");
  private static final Pattern ROW =
      Pattern.compile("\\| `(termdex\\.[a-z.-]*[a-z])(?:\\.\\*)?` \\| (?:`([^`]*)`)?.*");

  @Test
  void listsEachSettingWithItsDefault() throws IOException {
    Map<String, String> documented =
        Files.readAllLines(DOCS).stream()
            .map(ROW::matcher)
            .filter(Matcher::matches)
            .collect(
                Collectors.toMap(
                    row -> row.group(1), row -> row.group(2) == null ? "" : row.group(2)));
    Map<String, String> real =
        settings().stream()
            .collect(
                Collectors.toMap(
                    setting -> setting.path("name").asString(),
                    setting -> setting.path("defaultValue").asString("")));

    assertThat(documented).containsExactlyInAnyOrderEntriesOf(real);
  }

  @Test
  void givesTheAddressAndPortThatTheServiceTakes() throws IOException {
    var yaml = new YamlPropertiesFactoryBean();
    yaml.setResources(new ClassPathResource("application.yaml"));

    for (String name : List.of("server.address", "server.port")) {
      assertThat(Files.readString(DOCS))
          .contains("| `%s` | `%s` |".formatted(name, yaml.getObject().getProperty(name)));
    }
  }

  @Test
  void editorsGetADescriptionOfEachSetting() {
    assertThat(settings())
        .isNotEmpty()
        .allSatisfy(setting -> assertThat(setting.path("description").asString("")).isNotBlank());
  }

  private static List<JsonNode> settings() {
    return JsonMapper.shared().readTree(METADATA).path("properties").valueStream().toList();
  }
}
