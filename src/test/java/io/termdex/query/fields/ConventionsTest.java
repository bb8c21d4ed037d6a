package io.termdex.query.fields;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The options that say how a file writes its values, from the request to the answer. */
class ConventionsTest {
  private static final String SYSLOG_PATTERN = "^(?<time>\\w+ +\\d+ \\S+) (?<message>.*)";
  private static final String SYSLOG =
      "Dec 31 23:00:00 the old year is nearly over\nJan  1 08:00:00 \u001b[1mé\u001b[0m the new year has begun\n";

  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  private void upload(String options, String name, String text) {
    api.succeeded(api.upload("/documents?index=" + index + "&" + options, Upload.of(name, text)));
  }

  private int total(String query) {
    return api.get("/search?index=" + index + "&q=" + Api.encode(query))
        .expect(200)
        .json()
        .path("total")
        .asInt();
  }

  @Test
  void whatATableLeavesOpenIsRefusedUntilAnOptionSettlesIt() {
    String table = "day;price\n02/12/2026 00:30;1.250\n03/04/2026 12:00;2.375\n";
    upload("unit=record", "a.csv", table);
    assertThat(
            api.get("/search?q=day:%3E2026-06-01&index=" + index).problem(409, "unreadable_value"))
        .contains("dateOrder");
    assertThat(api.get("/search?q=price:%3E2&index=" + index).problem(409, "unreadable_value"))
        .contains("decimal");

    upload("unit=record&dateOrder=dmy&decimal=comma&zone=Europe/Berlin", "a.csv", table);

    assertThat(total("day:2026-12-01T23:30:00Z AND price:1250")).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-12-02 09:30:00",
        "Dec  2 09:30:00",
        "12/02/2026 9:30 AM",
        "12/02/26 09:30:00"
      })
  void aBoundNeedsAZoneAmongTimesThatWereAddedWithOne(String time) {
    upload("unit=event", "a-utc.log", "2026-12-02 08:45:00 INFO started\n");
    String afterNine = "time:>\"2026-12-02 09:00\"";
    assertThat(total(afterNine)).isZero();

    upload(
        "unit=event&zone=Europe/Berlin&year=2026&dateOrder=mdy",
        "berlin.log",
        time + " INFO started\n");

    String search = "/search?index=" + index + "&q=" + Api.encode(afterNine);
    assertThat(api.get(search).problem(400, "invalid_bound"))
        .contains("2026-12-02T08:30:00Z", "\"2026-12-02 09:00 Europe/Berlin\"");
    assertThat(total("time:>\"2026-12-02 09:00 Europe/Berlin\"")).isEqualTo(2);
    assertThat(total("time:>\"2026-12-02 09:00 UTC\"")).isZero();
    assertThat(total("time:>\"2026-11-02 09:00\"")).isEqualTo(2);
    assertThat(total("time:2026-12-02")).isEqualTo(2);
    api.get(search + "&sourcePrefix=a-utc").expect(200);
  }

  @Test
  void aBoundNeedsNoZoneAmongTimesThatNameTheirOwn() {
    upload("zone=Asia/Tokyo", "a.jsonl", "{\"time\": \"2026-12-02T10:30:00+01:00\"}\n");

    assertThat(total("time:[2026-12-02T09:00 TO 2026-12-02T10:00]")).isOne();
  }

  @Test
  void aGivenYearRollsOverInLinesAndInRecords() {
    upload("year=2019&pattern=" + Api.encode(SYSLOG_PATTERN), "messages", SYSLOG);
    upload(
        "year=2019",
        "a.jsonl",
        "{\"time\": \"Dec 31 23:00:00\"}\n{\"time\": \"Jan  1 08:00:00\"}\n");

    assertThat(total("time:2019-12-31")).isEqualTo(2);
    assertThat(total("time:2020-01-01")).isEqualTo(2);
    assertThat(total("message:\"new year\"")).isOne();
    assertThat(api.get("/search?q=begun&field=message&index=" + index).text())
        .contains("é the new year has begun\"");
  }

  @Test
  void anUploadsTimesLieInTheYearBeforeIt() {
    upload("pattern=" + Api.encode(SYSLOG_PATTERN), "messages", SYSLOG);

    assertThat(total("time:[now-367d TO now+1d]")).isEqualTo(2);
  }

  @Test
  void aMirrorKeepsItsOptionsAndAFileUnderAPathGivesItsYearAndFolder() throws IOException {
    Path folder = Files.createDirectories(SharedService.newInputFolder().resolve("web-1"));
    Files.setLastModifiedTime(
        Files.writeString(folder.resolve("messages"), SYSLOG),
        FileTime.from(Instant.parse("2021-03-01T00:00:00Z")));
    String mirror = "/indexes/" + index + "/mirrors/logs";
    List<String> paths = List.of(folder.toString());

    api.put(mirror + "?wait=true", Map.of("paths", paths, "pattern", SYSLOG_PATTERN));
    assertThat(total("time:2020-12-31T23:00:00Z AND file.folder:=web-1")).isOne();

    api.put(
        mirror + "?wait=true",
        Map.of(
            "paths", paths, "pattern", SYSLOG_PATTERN, "zone", "Asia/Tokyo", "dateOrder", "dmy"));
    assertThat(total("time:2020-12-31T14:00:00Z")).isOne();
    JsonNode shown = api.get(mirror).json();
    assertThat(List.of(shown.path("zone").asString(), shown.path("dateOrder").asString()))
        .containsExactly("Asia/Tokyo", "dmy");
    api.delete(mirror);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zone=CST",
        "zone=Berlin",
        "year=25",
        "year=last",
        "dateOrder=ymd",
        "decimal=dot",
        "delimiter=::",
        "delimiter=x"
      })
  void anOptionThatMeansNothingIsRefused(String option) {
    assertThat(
            api.upload("/documents?index=" + index + "&" + option, Upload.of("a.csv", "a"))
                .problem(400, "invalid_parameter"))
        .contains(option.substring(0, option.indexOf('=')));
  }
}
