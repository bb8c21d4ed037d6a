package io.termdex.job.store;

import static io.termdex.source.document.Skip.MAX_LISTED;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import io.termdex.Page;
import io.termdex.job.ImportFixture;
import io.termdex.job.Rig;
import io.termdex.job.StoredFiles;
import io.termdex.job.view.JobView;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The list of what a job skipped has a limit. The count and the retry have none. */
class SkipListTest extends ImportFixture {
  private static final ReadOptions BY_LINE = Rig.by(ReadOptions.Unit.LINE);

  @Test
  void aListThatIsJustFullIsNotCut() throws IOException {
    write("a.log", "é\n".repeat(MAX_LISTED));

    assertThat(listOf(rig.importInputs(BY_LINE)))
        .hasSize(MAX_LISTED)
        .allMatch(skip -> skip.code().equals("undecodable"));
  }

  @Test
  void aRetryCoversWhatTheListLeavesOut() throws IOException {
    write("a.log", "thé\n".repeat(5 * MAX_LISTED));
    write("b.log", "café\nnaïve");
    write("c.log", "plain");
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("1.log", "dernière");
    entries.put("2.log", "première");
    zip(entries);

    JobView partial = rig.importInputs(BY_LINE);

    assertThat(partial.result().skipped()).isEqualTo(5 * MAX_LISTED + 4);
    List<JobView.Skipped> list = listOf(partial);
    assertThat(list.subList(MAX_LISTED - 1, list.size()))
        .map(JobView.Skipped::document)
        .containsExactly(
            id("a.log#L" + MAX_LISTED),
            id("b.log#L1"),
            id("z.zip!/1.log#L1"),
            id("z.zip!/2.log#L1"),
            "");
    assertThat(list.get(list.size() - 1).code()).isEqualTo("list_cut");
    assertThat(list.get(list.size() - 1).detail()).contains(4 * MAX_LISTED + 1 + " more");

    JobView retry = rig.retry(partial, "ISO-8859-1");

    assertThat(retry.result().documents()).isEqualTo(partial.result().skipped());
    assertThat(rig.counts()).hasSize(6).containsKeys("thé", "café", "naïve", "plain");
  }

  @Test
  void repeatedIdsAreCountedPastTheLimit() throws IOException {
    write("a.jsonl", "{\"id\": 1}\n".repeat(MAX_LISTED + 51));

    JobView job = importById();

    assertThat(job.result().skipped()).isEqualTo(MAX_LISTED + 50);
    assertThat(listOf(job)).hasSize(MAX_LISTED + 1);
  }

  @Test
  void tasksDoNotWriteWhatWillNotBeListed(@TempDir Path home) throws IOException {
    AtomicLong written = new AtomicLong();
    IORunnable measure =
        () -> {
          try (InputStream skips =
              new ZstdInputStream(Files.newInputStream(StoredFiles.find(home, ".*skips")))) {
            written.set(skips.transferTo(OutputStream.nullOutputStream()));
          }
        };
    rig.close();
    rig = new Rig(home, settings -> settings.writer = real -> onceBuilt(real, measure));

    JobView job = rig.upload(Map.of("a.jsonl", "1\n".repeat(10 * MAX_LISTED)));

    assertThat(job.result().skipped()).isEqualTo(10 * MAX_LISTED);
    assertThat(written.get()).isBetween(100L * MAX_LISTED, 600L * MAX_LISTED);
  }

  private List<JobView.Skipped> listOf(JobView job) throws IOException {
    List<JobView.Skipped> list = new ArrayList<>();
    String cursor = null;
    do {
      Page<JobView.Skipped> page = rig.history.skipped(job.id(), MAX_LISTED / 2, cursor);
      assertThat(page.items()).isNotEmpty();
      list.addAll(page.items());
      cursor = page.next();
    } while (cursor != null);
    return list;
  }
}
