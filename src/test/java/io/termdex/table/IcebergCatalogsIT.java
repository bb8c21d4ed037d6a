package io.termdex.table;

import static io.termdex.table.IcebergRestServer.CREDENTIAL;
import static io.termdex.table.IcebergRestServer.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.source.Listers;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.TableVersion;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergCatalogsIT {
  private static final String PEOPLE = "iceberg://lake/db/people";

  @TempDir Path home;
  private IcebergRestServer server;
  private IcebergTable people;
  private AllowedFiles files;
  private IcebergCatalogs catalogs = new IcebergCatalogs(Map.of());

  @BeforeEach
  void startTheCatalog() throws Exception {
    Path lake = Files.createDirectory(home.resolve("lake")).toRealPath();
    server = new IcebergRestServer(lake, home.resolve("tomcat"));
    people = server.create("db", "people");
    people.append(people.row(1L, "ann"));
    files = allowing(lake);
    configure("credential", CREDENTIAL);
  }

  @AfterEach
  void stopTheCatalog() throws Exception {
    catalogs.close();
    server.close();
  }

  @Test
  void eachOpeningAsksOnceForTheCurrentSnapshot() throws IOException {
    TableVersion first = catalogs.open(PEOPLE, files);
    people.append(people.row(2L, "bob"));
    server.requests.clear();
    TableVersion second = catalogs.open(PEOPLE, files);

    assertThat(filesOf(first)).hasSize(1);
    assertThat(filesOf(second)).hasSize(2);
    assertThat(second.number()).isEqualTo(people.table().currentSnapshot().snapshotId());
    assertThat(server.requests).containsExactly("GET /v1/namespaces/db/tables/people");
  }

  @Test
  void findsATableInANestedNamespace() throws IOException {
    server.create("eu", "sales", "orders");

    assertThat(catalogs.open("iceberg://LAKE/eu/sales/orders", files).location())
        .endsWith("/eu/sales/orders");
  }

  @Test
  void theCatalogHasNoSayInHowFilesAreRead() throws IOException {
    server.overrides =
        """
        {"io-impl": "org.apache.iceberg.hadoop.HadoopFileIO",
         "rest-metrics-reporting-enabled": "true"}""";
    assertThat(filesOf(catalogs.open(PEOPLE, files))).hasSize(1);
    AllowedFiles others = allowing(Files.createDirectory(home.resolve("other")));

    assertThatThrownBy(() -> filesOf(catalogs.open(PEOPLE, others)))
        .hasMessageContaining("may not be read");
    assertThat(server.requests).noneMatch(request -> request.endsWith("/metrics"));
  }

  @Test
  void getsANewTokenWhenItsOwnIsRefused() throws IOException {
    String id = catalogs.open(PEOPLE, files).id();
    server.token = "the-next-token";

    assertThat(catalogs.open(PEOPLE, files).id()).isEqualTo(id);
  }

  @Test
  void saysWhatIsWrongWithAName() {
    assertRefused("iceberg://sea/db/people", "termdex.iceberg.catalogs.sea.uri");
    assertRefused("iceberg://lake/db/nobody", "has no table db.nobody");
    assertRefused("iceberg://lake/nowhere/people", "has no table nowhere.people");
    assertRefused("iceberg://lake/db/people/files", "has no table db.people.files");
    assertRefused("iceberg://lake/people", "iceberg://CATALOG/db/table");
    assertRefused("iceberg://lake/db//people", "iceberg://CATALOG/db/table");
    assertRefused("iceberg://lake/db/..", "is called . or ..");
  }

  @Test
  void saysThatTheCredentialIsWrong() {
    configure("credential", "termdex:wrong-" + SECRET);
    assertRefused(PEOPLE, "does not accept Termdex's credentials");
    configure("token", SECRET);
    assertRefused(PEOPLE, "does not accept Termdex's credentials");
  }

  @Test
  void repeatsNoSecretThatTheCatalogDoes() throws IOException {
    for (var secret :
        Map.of("credential", CREDENTIAL, "token", SECRET, "header.Authorization", "Key " + SECRET)
            .entrySet()) {
      configure(secret.getKey(), secret.getValue());
      server.echoes = true;
      assertRefused(PEOPLE, "***");
    }
    server.echoes = false;
    configure("credential", CREDENTIAL);
    catalogs.open(PEOPLE, files);
    server.echoes = true;
    assertRefused(PEOPLE, "Bearer ***");
  }

  @Test
  void givesUpOnACatalogThatHangsOrIsDown() throws IOException {
    try (var silent = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      String uri = "http://127.0.0.1:" + silent.getLocalPort();
      configure("uri", uri, "rest.client.sockettimeoutms", "200");
      assertRefused(PEOPLE, "did not answer in time");
    }
    assertRefused(PEOPLE, "Connection refused");
  }

  private void configure(String... namesAndValues) {
    Map<String, String> settings = new HashMap<>(Map.of("uri", server.uri()));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    catalogs.close();
    catalogs = new IcebergCatalogs(Map.of("lake", settings));
  }

  private AllowedFiles allowing(Path folder) throws IOException {
    return Listers.of(new Configuration(), List.of(folder.toString()), home.resolve("data").toUri())
        .allowedFiles();
  }

  private static List<String> filesOf(TableVersion version) throws IOException {
    List<String> names = new ArrayList<>();
    version.eachFile(file -> names.add(file.location()));
    return names;
  }

  private void assertRefused(String uri, String cause) {
    assertThatThrownBy(() -> catalogs.open(uri, files))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny(SECRET, server.token)
        .hasNoCause();
  }
}
