package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.examples.Expander;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Release 2.0.0 stored these values as text. The fixture has one index for each of three uploads: a
 * German table, an American one, and JSON Lines.
 */
class Format2FieldsTest {
  @Test
  void theirSpellingsAreReadBeforeAndAfterACompaction(@TempDir Path root) throws IOException {
    new Expander().expand(Path.of("src/test/resources/stored-format-2-fields.zip"), root);
    try (Service service = Service.start(root)) {
      Api api = service.api();
      check(api);
      for (String index : List.of("de", "us", "log")) {
        api.succeeded(api.post("/indexes/" + index + "/compact"));
      }
      check(api);
    }
  }

  /** The index "two" has a German and an American table, and "one" has 1.250, 980 and 12.000. */
  @Test
  void eachFileDecidesOnlyItsOwnValues(@TempDir Path root) throws IOException {
    new Expander().expand(Path.of("src/test/resources/stored-format-2-tables.zip"), root);
    try (Service service = Service.start(root)) {
      Api api = service.api();
      for (int compactions = 0; compactions < 2; compactions++) {
        assertThat(shown(api, "two", "amount:>2", "amount"))
            .containsExactly("2.125", "9,50", "1.250,00");
        assertThat(api.get("/search?index=two&sortBy=day").problem(409, "unreadable_value"))
            .contains("02/12/2026", "dateOrder");
        assertThat(api.get("/search?index=one&sortBy=price").problem(409, "unreadable_value"))
            .contains("1.250", "decimal=");
        api.succeeded(api.post("/indexes/one/compact"));
        api.succeeded(api.post("/indexes/two/compact"));
      }
    }
  }

  private static void check(Api api) {
    assertThat(shown(api, "de", "Preis:>10", "-Preis")).containsExactly("1.250,75", "1.250");
    assertThat(shown(api, "de", "Datum:<2026-12-03", "Datum"))
        .containsExactly("15.11.2026", "02.12.2026");
    assertThat(shown(api, "us", "price:>50", "-price")).containsExactly("$1,250.00", "$80.00");
    assertThat(shown(api, "us", "day:2026-12 OR day:2026-11", "day"))
        .containsExactly("Nov 30, 2026", "Dec 1, 2026");
    assertThat(shown(api, "us", "p:<0.05", "p")).containsExactly("3.2e-120", "0.04");
    assertThat(shown(api, "log", "t:>=2026-12-01", "t"))
        .containsExactly("Wed, 2 Dec 2026 08:00:00 GMT", "2026-12-02T09:00:00Z");
    assertThat(shown(api, "log", "ip:10.0.1.0/24 AND message:\"reset by peer\"", "ip"))
        .containsExactly("10.0.1.9");
    assertThat(api.get("/search?index=log&sortBy=open").problem(409, "unreadable_value"))
        .contains("dateOrder");
  }

  private static List<String> shown(Api api, String index, String query, String sortBy) {
    String field = sortBy.replace("-", "");
    return api.get(
            "/search?index=%s&q=%s&sortBy=%s&field=%s"
                .formatted(index, Api.encode(query), sortBy, field))
        .json()
        .path("hits")
        .valueStream()
        .map(hit -> hit.at("/fields/" + field).asString())
        .toList();
  }
}
