package io.termdex.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Replays what Spark or delta-rs did to a table, as {@code scripts/tables/delta-tables} kept it.
 */
final class DeltaHistory {
  private static final String WRITTEN_IN = "file:/tmp/lake/";
  private static final String LAKE = "lake/";

  private DeltaHistory() {}

  /** One or a few statements, with the files that they wrote and the rows that were then read. */
  record Step(String history, String name, Map<String, byte[]> entries) {
    List<String> rows() {
      return lines("rows.jsonl");
    }

    void applyTo(Path lake) throws IOException {
      for (String removed : lines("removed.txt")) {
        Files.delete(lake.resolve(removed));
      }
      for (var entry : entries.entrySet()) {
        String name = entry.getKey();
        // A clone's paths are absolute, and in a checkpoint they cannot be moved to this lake.
        if (name.startsWith(LAKE) && !(history.endsWith("clone") && name.contains("checkpoint"))) {
          Path file = lake.resolve(name.substring(LAKE.length()));
          Files.createDirectories(file.getParent());
          Files.write(file, name.matches(".*\\.(json|crc)") ? moved(name, lake) : entry.getValue());
        }
      }
    }

    private byte[] moved(String name, Path lake) {
      return text(name).replace(WRITTEN_IN, "file:" + lake.toUri().getRawPath()).getBytes(UTF_8);
    }

    private List<String> lines(String name) {
      return text(name).lines().toList();
    }

    private String text(String name) {
      return new String(Objects.requireNonNull(entries.get(name)), UTF_8);
    }
  }

  static Path tableIn(Path lake) {
    return lake.resolve("t");
  }

  static List<String> names() throws IOException {
    return histories().keySet().stream().map(name -> name.replace(".zip", "")).toList();
  }

  static List<Step> steps(String history) throws IOException {
    Map<String, Map<String, byte[]>> steps = new TreeMap<>();
    unzip(new ByteArrayInputStream(histories().get(history + ".zip")))
        .forEach(
            (name, bytes) -> {
              String[] parts = name.split("/", 2);
              steps.computeIfAbsent(parts[0], step -> new TreeMap<>()).put(parts[1], bytes);
            });
    List<Step> ordered = new ArrayList<>();
    steps.forEach((name, entries) -> ordered.add(new Step(history, name, entries)));
    return ordered;
  }

  /** Replays a history up to and with a step, and returns the table's folder. */
  static Path replay(String history, int lastStep, Path lake) throws IOException {
    for (Step step : steps(history).subList(0, lastStep + 1)) {
      step.applyTo(lake);
    }
    return tableIn(lake);
  }

  private static Map<String, byte[]> histories() throws IOException {
    return unzip(DeltaHistory.class.getResourceAsStream("/delta-tables.zip"));
  }

  private static Map<String, byte[]> unzip(InputStream in) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (var zip = new ZipInputStream(in)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        entries.put(entry.getName(), zip.readAllBytes());
      }
    }
    return entries;
  }
}
