package io.termdex.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tools.jackson.databind.json.JsonMapper;

/**
 * A table with deletion vectors (Delta Lake) and one with position deletes (Iceberg), in a folder
 * of any file system. Their first version has deleted rows already. The second deletes more from
 * the same data files, and adds a data file.
 */
public final class RemoteLake {
  private final List<DeltaHistory.Step> deltaSteps = DeltaHistory.steps("spark-vectors");
  private final String folder;
  private final Configuration conf;
  private final IcebergTable iceberg;

  /** Writes the first version. */
  public RemoteLake(String folder, Configuration conf) throws IOException {
    this.folder = folder;
    this.conf = conf;
    upload(deltaSteps.subList(0, 3));
    iceberg = IcebergTable.create(folder + "/iceberg", conf, 2);
    iceberg.append(iceberg.row(1L, "ida"), iceberg.row(2L, "jo"), iceberg.row(3L, "kim"));
    iceberg.deleteByPosition(row -> row.getField("name").equals("jo"));
  }

  public void writeSecondVersion() throws IOException {
    upload(deltaSteps.subList(3, 6));
    iceberg.deleteByPosition(row -> row.getField("name").equals("ida"), iceberg.row(4L, "lou"));
  }

  public IcebergTable iceberg() {
    return iceberg;
  }

  public void assertFirstVersionIn(Api api, String index) {
    assertThat(names(api, index))
        .containsExactlyInAnyOrder("ann", "cy", "dee", "eve", "fay", "gus", "ida", "kim");
  }

  public void assertSecondVersionIn(Api api, String index) {
    assertThat(names(api, index))
        .containsExactlyInAnyOrder("cyril", "dee", "eve", "fay", "kim", "lou");
  }

  private void upload(List<DeltaHistory.Step> steps) throws IOException {
    for (DeltaHistory.Step step : steps) {
      for (var entry : step.entries().entrySet()) {
        if (entry.getKey().startsWith("lake/t/")) {
          var file = new Path(folder + entry.getKey().replace("lake/t/", "/delta/"));
          try (OutputStream out = file.getFileSystem(conf).create(file)) {
            out.write(entry.getValue());
          }
        }
      }
    }
  }

  private static List<String> names(Api api, String index) {
    return api.get("/rows?index=" + index)
        .expect(200)
        .text()
        .lines()
        .map(row -> JsonMapper.shared().readTree(row).path("name").asString())
        .toList();
  }
}
