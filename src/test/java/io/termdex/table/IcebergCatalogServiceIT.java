package io.termdex.table;

import static io.termdex.table.IcebergRestServer.CREDENTIAL;
import static io.termdex.table.IcebergRestServer.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Service;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class IcebergCatalogServiceIT {
  private static final String PEOPLE = "iceberg://lake/db/people";

  @TempDir Path home;

  @Test
  void followsACatalogsTableAndKeepsItsSecrets(CapturedOutput log) throws Exception {
    Path lake = Files.createDirectory(home.resolve("lake")).toRealPath();
    Path root = home.resolve("data");
    try (var catalog = new IcebergRestServer(lake, home.resolve("tomcat"));
        var service =
            Service.start(
                root,
                "termdex.allowed-paths=" + lake,
                "termdex.iceberg.catalogs.lake.uri=" + catalog.uri(),
                "termdex.iceberg.catalogs.lake.credential=" + CREDENTIAL,
                "termdex.iceberg.catalogs.lake.header.X-Tenant=sales",
                "management.endpoints.web.exposure.include=*")) {
      Api api = service.api();
      IcebergTable people = catalog.create("db", "people");
      people.append(people.row(1L, "ann"), people.row(2L, "bob"), people.row(3L, "cyd"));
      api.importPaths("default", PEOPLE);
      assertThat(api.counts("default", "bob")).hasSize(1);

      people.deleteByEquality("name", List.of("bob"), people.row(4L, "dee"));
      var table = api.importPaths("default", PEOPLE).at("/result/tables/0");

      assertThat(table.path("version").asLong())
          .isEqualTo(people.table().currentSnapshot().snapshotId());
      assertThat(api.counts("default", "bob")).isEmpty();
      assertThat(api.counts("default", "ann")).hasSize(1);
      assertThat(api.counts("default", "dee")).hasSize(1);
      assertThat(catalog.headers).containsEntry("x-tenant", "sales");

      catalog.echoes = true;
      String refusal = api.post("/documents?wait=true", Map.of("paths", List.of(PEOPLE))).text();

      assertThat(refusal).contains("The Iceberg catalog lake");
      assertThat(api.counts("default", "ann")).hasSize(1);
      var shown = new StringBuilder(refusal).append(api.get("/jobs").json());
      shown.append(api.get("/actuator/env").text()).append(api.get("/actuator/configprops").text());
      try (var stored = Files.walk(root)) {
        for (Path file : stored.filter(Files::isRegularFile).toList()) {
          shown.append(Files.readString(file, StandardCharsets.ISO_8859_1));
        }
      }
      assertThat(shown.toString()).doesNotContain(SECRET, catalog.token);
      assertThat(log.getAll()).doesNotContain(SECRET, catalog.token, "Scanning table");
    }
  }
}
