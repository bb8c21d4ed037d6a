package io.termdex.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

class IcebergPropertiesTest {
  @Test
  void aCatalogsSettingsComeFromEverywhereWithTheirNames() throws IOException {
    String yaml =
        """
        termdex.iceberg.catalogs.lake:
          uri: http://127.0.0.1:1
          header.X-Tenant: sales
          rest:
            client.max-retries: 2
        """;
    var file = new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8));
    var sources =
        ConfigurationPropertySources.from(
            List.of(
                new SimpleCommandLinePropertySource("--termdex.iceberg.catalogs.lake.header.A_b=c"),
                new SystemEnvironmentPropertySource(
                    "systemEnvironment",
                    Map.of("TERMDEX_ICEBERG_CATALOGS_LAKE_CREDENTIAL", "me:hush")),
                new YamlPropertySourceLoader().load("file", file).get(0)));

    var iceberg = new Binder(sources).bindOrCreate("termdex.iceberg", IcebergProperties.class);

    assertThat(iceberg.catalogs())
        .isEqualTo(
            Map.of(
                "lake",
                Map.of(
                    "uri", "http://127.0.0.1:1",
                    "header.X-Tenant", "sales",
                    "header.A_b", "c",
                    "rest.client.max-retries", "2",
                    "credential", "me:hush")));
    assertThat(iceberg.toString()).doesNotContain("hush");
  }
}
