package io.termdex.mapreduce.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.segment.SegmentInfo;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PartlyRead;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PackedInputsTest {
  @Test
  void inputsComeBackAsTheyWerePacked() throws IOException {
    var listed =
        new InputFile(
            InputFile.Kind.LISTED,
            "hdfs://nn:8020/日志 1",
            URI.create("hdfs://nn:8020/a%20b"),
            0,
            9000,
            -5,
            Set.of(),
            "16390",
            new Checkpoint(50, 1, -2, -3, new Checkpoint.Resume(40, 4, -6)),
            new InputFile.Ends(-7, 8),
            PartlyRead.NONE,
            null);
    var upload =
        new InputFile(
            InputFile.Kind.UPLOADED,
            "half \ud800",
            URI.create("file:///u"),
            1L << 40,
            3,
            0,
            Set.of("a!/b", "\udc00"));
    List<IndexPlan.Input> inputs =
        List.of(
            new IndexPlan.Input(0, new FileSlice(listed, 100, 8000)),
            new IndexPlan.Input(7, FileSlice.of(upload)));

    byte[] json = Json.MAPPER.writeValueAsBytes(PackedInputs.of(inputs));
    PackedInputs read = Json.MAPPER.readValue(json, PackedInputs.class);

    assertThat(read.unpack()).isEqualTo(inputs);
    assertThat(read.bytes()).isEqualTo(7903);
    assertThat(read.largest()).isEqualTo(inputs.get(0));
    assertThat(read.ages()).isEqualTo(new SegmentInfo.Ages(-5, -5));
    assertThat(read.fileSystems())
        .containsOnly(URI.create("hdfs://nn:8020/"), URI.create("file:/"));
  }
}
