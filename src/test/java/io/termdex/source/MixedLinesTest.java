package io.termdex.source;

import static io.termdex.source.Packed.GBK;
import static io.termdex.source.Packed.joined;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Reading.BY_LINE;
import static io.termdex.source.Reading.BY_RECORD;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a retry's charset applies to a file of which only some lines are valid UTF-8. */
class MixedLinesTest {
  private static final ReadOptions RETRY = BY_LINE.withFallbackCharset("GBK");

  private final Reading reading = new Reading(Reading.lineLimit(100));

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @ParameterizedTest
  @CsvSource({
    "倒排, 索引, GBK",
    "café, 索引, GBK",
    "naïve, déjà été, windows-1252",
    "£5, é, windows-1252",
    "привет, мир, KOI8-R",
    "plain, 语, UTF-16LE"
  })
  void eachLineIsReadInItsOwnEncoding(String good, String other, String charset)
      throws IOException {
    byte[] bytes = joined(utf8(good + "\r\n\n"), other.getBytes(Charset.forName(charset)));

    assertThat(reading.read("a", bytes, BY_LINE.withFallbackCharset(charset)).clean())
        .containsExactly("a#L1=" + good, "a#L2=", "a#L3=" + other);
  }

  @Test
  void linesThatAreValidByChanceAreReadLikeTheRest() throws IOException {
    byte[] bytes = "m目录\n笑一笑\nplain\n索引".getBytes(GBK);

    assertThat(reading.read("a", bytes, BY_LINE).texts()).hasSize(3);
    assertThat(reading.read("a", bytes, RETRY).clean())
        .containsExactly("a#L1=m目录", "a#L2=笑一笑", "a#L3=plain", "a#L4=索引");
  }

  @Test
  void manyShortLinesOutweighOne() throws IOException {
    byte[] bytes = joined(utf8("да\n".repeat(11)), "索引".getBytes(GBK));

    assertThat(reading.read("a", bytes, RETRY).clean()).endsWith("a#L11=да", "a#L12=索引");
  }

  @Test
  void recordsKeepTheirIds() throws IOException {
    ReadOptions retry = BY_RECORD.withFallbackCharset("GBK");
    byte[] table = joined(utf8("id,text\n甲,倒排\n"), "乙,索引\n".getBytes(GBK));
    byte[] json =
        joined(utf8("{\"id\":\"甲\",\"t\":\"倒排\"}\n"), "{\"id\":\"乙\",\"t\":\"索引\"}".getBytes(GBK));

    assertThat(reading.read("a.csv", table, retry).clean()).containsExactly("甲=倒排", "乙=索引");
    assertThat(reading.read("a.jsonl", json, retry).clean()).containsExactly("甲=倒排", "乙=索引");
  }

  @Test
  void aLongLineIsStillSkippedAndBadBytesStillBreakWords() throws IOException {
    byte[] bytes = joined(utf8("倒排\n" + "x".repeat(101) + "\na"), new byte[] {-1}, utf8("\nend"));

    Collected read = reading.read("a", bytes, RETRY);

    assertThat(read.texts()).containsExactly("a#L1=倒排", "a#L3=a ", "a#L4=end");
    assertThat(read.skipped()).containsExactly("a#L2: line_too_long");
  }
}
