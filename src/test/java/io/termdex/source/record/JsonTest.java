package io.termdex.source.record;

import static io.termdex.source.Reading.BY_FILE;
import static io.termdex.source.Reading.BY_RECORD;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  private final Reading reading = new Reading();

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  private List<String> read(String name, String json, ReadOptions options) throws IOException {
    return reading.read(name, json.replace('\'', '"'), options).clean();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "c-json.log", "events"})
  void jsonLinesAreRecordsUnderAnyNameAndKeepTheirPlainLines(String name) throws IOException {
    String wide = "x".repeat(100_000);
    assertThat(read(name, "{'t':'" + wide + "'}\npanic\n{'t':'a\\tb'}\n{'cut", DEFAULTS))
        .containsExactly(
            name + "#L1=" + wide, name + "#L2=panic", name + "#L3=a\tb", name + "#L4={\"cut");
  }

  @Test
  void oneLineIsARecordOnlyInAJobsOutputOrALog() throws IOException {
    assertThat(read("part-0.json", "{'k':'v'}\n", DEFAULTS)).containsExactly("part-0.json#L1=v");
    assertThat(read("a.json", "{'k':'v'}\n", DEFAULTS)).containsExactly("a.json=k\nv");
  }

  @Test
  void otherJsonIsItsKeysAndValuesWithoutPictures() throws IOException {
    String picture = "iVBORw0K".repeat(200_000);
    assertThat(
            read(
                "a.ipynb",
                "{\n'':['caf\\u00e9',1.50,null],'image/png':'"
                    + picture
                    + "','t':'data:image/png;base64,"
                    + picture
                    + " end'}",
                DEFAULTS))
        .containsExactly("a.ipynb=\ncafé\n1.50\nimage/png\nt\ndata:image/png;base64, end");
    assertThat(
            reading
                .read("dump", "\uFEFF[{\"k\":\"é\"}]".getBytes(StandardCharsets.UTF_16LE), DEFAULTS)
                .clean())
        .containsExactly("dump=k\né");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{main} started\n{main} done",
        "{\"a\":1}\nb\nc\nd",
        "[{\"a\":\"cut",
        "{\n// why\n\"a\":1}"
      })
  void whatDoesNotParseIsTextAsItStands(String text) throws IOException {
    Collected log = reading.read("a.log", text, DEFAULTS);
    assertThat(log.clean()).containsExactly("a.log=" + text);
    assertThat(log.readAs).isEqualTo("text");

    InputFile file = reading.upload("a.json", text.getBytes(StandardCharsets.UTF_8));
    Collected json = reading.read(file, DEFAULTS);
    assertThat(json.texts()).containsExactly("a.json=" + text);
    assertThat(json.readAs).isEqualTo("text");
    assertThat(json.skipped()).containsExactly("a.json!/syntax: damaged");
    assertThat(reading.retry(file, json, "UTF-8").skipped()).isEqualTo(json.skipped());
  }

  @Test
  void anEmptyJsonFileIsAnEmptyDocument() throws IOException {
    assertThat(read("a.json", "", DEFAULTS)).containsExactly("a.json=");
  }

  @Test
  void anArrayGivesRecordsWhenTheyAreAskedFor() throws IOException {
    assertThat(read("a.json", "[{'id':7,'t':'a'},{'t':['b','c']},'d',['e']]", BY_RECORD))
        .containsExactly("7=a", "a.json#L2=b\nc", "a.json#L3=d", "a.json#L4=e");
    assertThat(read("a", "{\n't':1\n}\n{\n't':2\n}", BY_RECORD))
        .containsExactly("a#L1=1", "a#L2=2");
    assertThat(read("a.json", "[1]", BY_FILE)).containsExactly("a.json=[1]");
  }

  @Test
  void valuesAreKeptApartByMoreThanALineBreak() throws IOException {
    String json = "{\"a\": \"one\\ntwo\", \"b\": [1, 2]}";
    assertThat(reading.read("a.jsonl", json, DEFAULTS).valueBreaks).isEqualTo(2);
    assertThat(reading.read("a.json", json, DEFAULTS).valueBreaks).isEqualTo(4);
    assertThat(reading.read("a.csv", "a,b\n\"one\ntwo\",3", BY_RECORD).valueBreaks).isEqualTo(1);
  }

  @Test
  void allValuesAreKeptApartOrElseTheDocumentIsRefused() throws IOException {
    var read = reading.read("a.json", "[" + "1,".repeat(1_000_005) + "2]", DEFAULTS);
    assertThat(read.valueBreaks).isEqualTo(1_000_005);

    read = reading.read("a.json", "[" + "1,".repeat(JsonText.MAX_VALUES) + "2]", DEFAULTS);
    assertThat(read.refused("document_too_long")).contains("unit=record", "unit=file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.log", "a.log.1", "a.jsonl.1", "a.NDJSON-2026-12-02"})
  void aLogOfOneLineIsARecordAlsoAfterItsRotation(String name) throws IOException {
    assertThat(read(name, "{'msg':'alone'}\n", DEFAULTS)).containsExactly(name + "#L1=alone");
  }
}
