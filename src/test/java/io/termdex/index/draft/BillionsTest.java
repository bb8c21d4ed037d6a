package io.termdex.index.draft;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Index;
import io.termdex.index.manifest.IndexName;
import io.termdex.index.manifest.JobResult;
import io.termdex.index.manifest.Manifest;
import io.termdex.job.Rig;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A manifest that lists one segment over and over puts all later documents past 2^32. */
class BillionsTest {
  private static final int LINES = 1 << 21;
  private static final int COPIES = 2049;
  private static final long FILLER = (long) LINES * COPIES;

  @TempDir Path home;

  @Test
  void documentsPastAnIntAreReplacedCountedAndDeleted() throws IOException {
    fill();
    // No merge fits into so small a segment, so the copies stay as they are.
    try (Rig rig = new Rig(home, settings -> settings.segmentBytes = 100_000)) {
      assertThat(addLines(rig, Map.of("a.log", "1\n2\n3", "b.log", "4")).documents()).isEqualTo(4);
      assertThat(addLines(rig, Map.of("a.log", "5\n6")).replaced()).isEqualTo(3);
      assertThat(rig.upload(Map.of("a.log#L2", "7")).result().replaced()).isOne();

      var selector = new Selector(List.of("b.log#L1"), List.of(), List.of("a.log"));
      assertThat(rig.service.countSelected(IndexName.DEFAULT, selector)).isEqualTo(3);
      assertThat(manifestOf(rig).documentCount()).isEqualTo(FILLER + 3);
      assertThat(rig.await(rig.service.delete(IndexName.DEFAULT, selector)).result().deleted())
          .isEqualTo(3);
      assertThat(manifestOf(rig).documentCount()).isEqualTo(FILLER);
    }
  }

  private void fill() throws IOException {
    try (Rig rig = new Rig(home)) {
      assertThat(addLines(rig, Map.of("filler", "a\n".repeat(LINES))).documents()).isEqualTo(LINES);
    }
    StorageWriter[] writer = new StorageWriter[1];
    try (Rig rig = new Rig(home, settings -> settings.writer = real -> writer[0] = real)) {
      Index index = rig.indexes.get(IndexName.DEFAULT);
      Manifest built = index.manifest();
      index.commit(
          writer[0],
          built.next(Collections.nCopies(COPIES, built.segments().get(0)), null, Map.of(), 0, 0));
    }
  }

  private static JobResult addLines(Rig rig, Map<String, String> files) throws IOException {
    return rig.await(rig.submit(Rig.reading(Rig.by(ReadOptions.Unit.LINE)), files)).result();
  }

  private static Manifest manifestOf(Rig rig) throws IOException {
    return rig.indexes.get(IndexName.DEFAULT).manifest();
  }
}
