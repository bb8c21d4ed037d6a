package io.termdex.query.fields;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.PackagedService;
import io.termdex.testing.Upload;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A compaction of very many fields changes no answer, and stays small on disk and in the heap. */
class WideCompactionIT {
  @Test
  void everyFieldSurvives(@TempDir Path home) throws Exception {
    try (var service = new PackagedService(home).jvmFlags("-Xmx256m").start()) {
      Api api = service.api();
      compactAWideTable(api);
      compactKeysThatAreIds(api);
    }
  }

  private static void compactAWideTable(Api api) {
    var table = new StringBuilder(row(column -> "c" + column));
    for (int number = 0; number < 4000; number++) {
      int row = number;
      table.append(row(column -> column == 0 ? "r" + row : Integer.toString(row * column % 10)));
    }
    api.succeeded(
        api.upload("/documents?unit=record&index=wide", Upload.of("a.csv", table.toString())));
    long before = bytes(api);

    for (String row : List.of("r7", "r17")) {
      api.succeeded(api.delete("/documents?index=wide&filter=c0:" + row));
      api.succeeded(api.post("/indexes/wide/compact"));
    }

    assertThat(bytes(api)).isLessThan(before * 5 / 4);
    assertThat(total(api, "wide", "c1:7")).isEqualTo(398);
  }

  private static void compactKeysThatAreIds(Api api) {
    for (int upload = 0; upload < 60; upload++) {
      String lines =
          IntStream.range(upload * 990, (upload + 1) * 990)
              .mapToObj(key -> "{\"k%d\": %d}\n".formatted(key, key))
              .collect(joining());
      api.add("keys", Upload.of(upload + ".jsonl", lines));
    }

    api.succeeded(api.post("/indexes/keys/compact"));

    assertThat(api.get("/indexes/keys").json().path("segmentCount").asInt()).isOne();
    assertThat(total(api, "keys", "k0:0 OR k30000:>1 OR k59399:59399")).isEqualTo(3);
  }

  private static String row(IntFunction<String> cell) {
    return IntStream.range(0, 1001).mapToObj(cell).collect(joining(",", "", "\n"));
  }

  private static long bytes(Api api) {
    return api.get("/indexes/wide").json().required("bytes").asLong();
  }

  private static int total(Api api, String index, String filter) {
    return api.get("/search?index=" + index + "&filter=" + Api.encode(filter))
        .json()
        .required("total")
        .asInt();
  }
}
