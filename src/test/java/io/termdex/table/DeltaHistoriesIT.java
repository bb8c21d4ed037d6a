package io.termdex.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One index follows a table step by step, and always has the rows that the table's writer read. */
class DeltaHistoriesIT {
  private final Api api = SharedService.api();

  @ParameterizedTest
  @MethodSource("io.termdex.table.DeltaHistory#names")
  void followsEachVersion(String history) throws IOException {
    Path lake = SharedService.newInputFolder();
    String table = DeltaHistory.tableIn(lake).toString();
    String following = SharedService.newIndex();
    for (DeltaHistory.Step step : DeltaHistory.steps(history)) {
      String where = history + "/" + step.name();
      step.applyTo(lake);
      Map<Path, byte[]> blanked = step.name().contains("only-deletes") ? blankData(lake) : Map.of();
      JsonNode result = api.importPaths(following, table).get("result");
      for (var file : blanked.entrySet()) {
        overwrite(file.getKey(), file.getValue());
      }
      assertThat(result.get("skipped").asInt()).as(where).isZero();
      List<String> rows = rows(following);
      assertThat(values(rows, false))
          .as(where)
          .containsExactlyInAnyOrderElementsOf(values(step.rows(), true));

      String fresh = SharedService.newIndex();
      api.importPaths(fresh, table);
      assertThat(rows).as(where).containsExactlyInAnyOrderElementsOf(rows(fresh));
      api.delete("/indexes/" + fresh);
    }
  }

  private List<String> rows(String index) {
    return api.get("/rows?index=" + index).expect(200).text().lines().toList();
  }

  /** A job that read one of these files would find it damaged. Returns what they held. */
  private static Map<Path, byte[]> blankData(Path lake) throws IOException {
    Map<Path, byte[]> held = new HashMap<>();
    try (Stream<Path> files = Files.walk(lake)) {
      for (Path file : files.filter(it -> it.toString().matches(".*/part-[^/]*parquet")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        held.put(file, bytes);
        overwrite(file, new byte[bytes.length]);
      }
    }
    assertThat(held).isNotEmpty();
    return held;
  }

  private static void overwrite(Path file, byte[] bytes) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Files.write(file, bytes);
    Files.setLastModifiedTime(file, time);
  }

  private static List<Map<String, Object>> values(List<String> rows, boolean bytesInBase64) {
    return rows.stream()
        .map(
            row -> {
              Map<String, Object> values = new TreeMap<>();
              flatten("", JsonMapper.shared().readTree(row), values);
              values.remove("/_id");
              if (bytesInBase64) {
                values.computeIfPresent(
                    "/bytes",
                    (name, text) -> new String(Base64.getDecoder().decode("" + text), UTF_8));
              }
              return values;
            })
        .toList();
  }

  /** The readers differ in how they spell numbers and times, and in whether they print nulls. */
  private static void flatten(String path, JsonNode node, Map<String, Object> values) {
    if (node.isObject()) {
      node.forEachEntry((name, child) -> flatten(path + "/" + name, child, values));
    } else if (node.isArray()) {
      for (int item = 0; item < node.size(); item++) {
        flatten(path + "/" + item, node.get(item), values);
      }
    } else if (node.isNumber()) {
      values.put(path, node.decimalValue().stripTrailingZeros());
    } else if (node.isString()) {
      values.put(path, textOrTime(node.asString()));
    } else if (!node.isNull()) {
      values.put(path, node);
    }
  }

  /** Termdex takes a timestamp with no zone to be in UTC. */
  private static Object textOrTime(String text) {
    if (!text.matches("\\d{4}-\\d\\d-\\d\\dT.*")) {
      return text;
    }
    return text.matches(".*[Z+].*")
        ? OffsetDateTime.parse(text)
        : LocalDateTime.parse(text).atOffset(ZoneOffset.UTC);
  }
}
