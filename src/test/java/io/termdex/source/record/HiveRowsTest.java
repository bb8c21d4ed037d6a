package io.termdex.source.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.document.ReadOptions;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class HiveRowsTest {
  @Test
  void columnsAreNamedByTheRequestOrByTheirPlace() throws IOException {
    var named = new ReadOptions(null, null, "k", List.of(), "", null, List.of("k", "t"));
    try (var reading = new Reading()) {
      String file = "7\1\"a, b\tc\1\\N\n\n8\1\\N\1x\2y\n";
      Collected read = reading.read("000000_0", file, Reading.BY_RECORD);
      assertThat(read.clean()).containsExactly("000000_0#L1=7\n\"a, b\tc", "000000_0#L3=8\nx\ny");
      assertThat(read.fields).containsExactly("_c0=7", "_c1=\"a, b\tc", "_c0=8", "_c2=x", "_c2=y");
      assertThat(reading.read("a", file, named).clean()).containsExactly("7=\"a, b\tc", "8=x\ny");
    }
  }

  @Test
  void aNullIsNoValueWithOneColumnOrAnotherDelimiter() throws IOException {
    try (var reading = new Reading()) {
      assertThat(reading.read("000000_0", "\\N\na\n\\N\n", Reading.BY_RECORD).fields)
          .containsExactly("_c0=a");
      assertThat(reading.read("000000_0", "a\2b\n\\N\n", Reading.BY_RECORD).fields)
          .containsExactly("_c0=a", "_c0=b");
      assertThat(reading.read("part-00000", "1\t\\N\n2\t\\No\n", Reading.BY_RECORD).fields)
          .containsExactly("_c0=1", "_c0=2", "_c1=\\No");
      assertThat(reading.read("a.csv", "key\n\\N\n", Reading.BY_RECORD).fields)
          .containsExactly("key=\\N");
    }
  }
}
