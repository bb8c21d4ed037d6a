package io.termdex.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import io.termdex.table.IcebergHistory.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After each change of a table, an import must leave the rows that Iceberg's reader gives. */
class IcebergHistoriesIT {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 2", "2, 3", "3, 4", "3, 4096"})
  void theIndexFollowsTheTable(int formatVersion, long seed) throws IOException {
    var random = new Random(seed);
    List<Step> steps = new ArrayList<>(List.of(Step.values()));
    steps.addAll(List.of(Step.APPEND, Step.DELETE_BY_POSITION, Step.UPSERT));
    Collections.shuffle(steps, random);
    steps.addAll(0, List.of(Step.APPEND, Step.DELETE_BY_POSITION));
    try (var rig = new Rig(home)) {
      var history = new IcebergHistory(rig.inputs.resolve("t").toString(), formatVersion, random);
      steps.removeIf(step -> !history.allows(step));
      for (int i = 0; i < steps.size(); i++) {
        boolean hadRows = !history.rows.rows().isEmpty();
        history.take(steps.get(i));
        boolean onlyDeletes = hadRows && steps.get(i) == Step.DELETE_BY_POSITION;
        Map<Path, byte[]> hidden = onlyDeletes ? blankDataFiles(history.rows) : Map.of();

        JobView job = rig.importInputs(ReadOptions.DEFAULTS);

        for (var file : hidden.entrySet()) {
          overwrite(file.getKey(), file.getValue());
        }
        String story = steps.subList(0, i + 1).toString();
        assertThat(job.error()).as(story).isNull();
        assertThat(job.skipped()).as(story).isEmpty();
        assertThat(rig.counts()).as(story).isEqualTo(counts(history.rows));
      }
    }
  }

  /** Whatever reads one of these now fails. Equality deletes do need their files' keys. */
  private static Map<Path, byte[]> blankDataFiles(IcebergTable table) throws IOException {
    Map<Path, byte[]> contents = new HashMap<>();
    for (FileScanTask file : table.files()) {
      if (file.deletes().stream().noneMatch(d -> d.content() == FileContent.EQUALITY_DELETES)) {
        Path path = Path.of(file.file().location());
        contents.put(path, Files.readAllBytes(path));
        overwrite(path, new byte[contents.get(path).length]);
      }
    }
    return contents;
  }

  private static void overwrite(Path file, byte[] bytes) throws IOException {
    FileTime modified = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.write(file, bytes), modified);
  }

  private static Map<String, Map<String, Integer>> counts(IcebergTable table) throws IOException {
    Map<String, Map<String, Integer>> counts = new TreeMap<>();
    for (IcebergTable.Row row : table.rows()) {
      String id = "file:" + row.file() + "#R" + (row.position() + 1);
      words(row.values())
          .forEach(
              word ->
                  counts.computeIfAbsent(word, w -> new TreeMap<>()).merge(id, 1, Integer::sum));
    }
    return counts;
  }

  private static Stream<String> words(Object value) {
    if (value instanceof Record record) {
      return IntStream.range(0, record.size()).boxed().flatMap(i -> words(record.get(i)));
    }
    if (value instanceof List<?> items) {
      return items.stream().flatMap(IcebergHistoriesIT::words);
    }
    return Stream.ofNullable(value).map(Object::toString);
  }
}
