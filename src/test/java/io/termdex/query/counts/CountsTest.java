package io.termdex.query.counts;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Records;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountsTest {
  private static final Records LOG =
      Records.of(
          "{'time': '2026-12-02T09:01:00.250Z', 'day': '2026-12-02', 'ts': 1796202060, 'host': 'a', 'ms': 0.1, 'm': 'reset'}",
          "{'time': '2026-12-02T09:06:00Z', 'day': '2026-12-03', 'ts': 1796202360000, 'host': 'a', 'ms': 0.2, 'm': 'ok'}",
          "{'time': '2026-12-02T09:12:00Z', 'day': '2026-12-03', 'ts': 1796202720, 'host': '=b', 'ms': 'N/A', 'm': 'reset'}",
          "{'time': 'unknown', 'host': '=b', 'm': 'reset'}");

  @Test
  void aValueIsATextAListOrNull() {
    assertThat(ask(LOG, "by=host&limit=1").json().at("/groups/0/value").asString()).isEqualTo("=b");
    assertThat(ask(LOG, "by=host&by=m").json().at("/groups/0/value").toString())
        .isEqualTo("[\"=b\",\"reset\"]");
    assertThat(ask(LOG, "stat=sum:ms&stat=distinct:ms").text())
        .startsWith(
            "{\"groups\":[{\"value\":null,\"documentCount\":4,\"totalCount\":null,\"tokenCount\":")
        .contains("\"stats\":{\"sum:ms\":0.3,\"distinct:ms\":3}");
  }

  @Test
  void withNoFieldThereIsOneGroupEvenOfNoDocuments() {
    assertThat(ask(LOG, "word=absent&stat=p50:ms&stat=sum:ms").text())
        .contains("\"documentCount\":0", "\"stats\":{\"p50:ms\":null,\"sum:ms\":null}");
  }

  @Test
  void emptyIntervalsAreListedForEachValueOfTheOtherFieldsAndHaveTheirTokens() {
    String question = "by=host&by=time&interval=5m&empty=true";

    assertThat(table(LOG, question + "&word=reset", 0, 1, 2))
        .containsExactly(
            "host time documentCount",
            "a 2026-12-02T09:00:00Z 1",
            "'=b 2026-12-02T09:00:00Z 0",
            "'=b 2026-12-02T09:05:00Z 0",
            "a 2026-12-02T09:05:00Z 0",
            "'=b 2026-12-02T09:10:00Z 1",
            "a 2026-12-02T09:10:00Z 0");
    assertThat(table(LOG, question + "&word=reset", 0, 1, 4))
        .containsExactlyInAnyOrderElementsOf(table(LOG, question, 0, 1, 3));
    assertThat(table(LOG, question + "&word=absent", 0)).containsExactly("host");
  }

  @Test
  void aDateIsThatDayInAnyZone() {
    assertThat(table(LOG, "by=day&interval=day&zone=America/New_York", 0, 1))
        .endsWith("2026-12-02T00:00:00-05:00 1", "2026-12-03T00:00:00-05:00 2");
  }

  @Test
  void numbersSince1970AreTimesUnderAnInterval() {
    assertThat(table(LOG, "by=m&by=ts&interval=10m", 1, 2))
        .endsWith("2026-12-02T09:00:00Z 1", "2026-12-02T09:00:00Z 1", "2026-12-02T09:10:00Z 1");
  }

  @Test
  void statisticsOfTimesAreTimes() {
    assertThat(table(LOG, "stat=min:time&stat=p50:time&stat=max:day", 2, 3, 4))
        .endsWith("2026-12-02T09:01:00.250Z 2026-12-02T09:06:00Z 2026-12-03");
  }

  @Test
  void anUnreadableValueIsRefusedOrCountedOnce() {
    Records parcels =
        Records.of(
            "{'kg': 1, 'tags': ['a', 'b'], 'at': '2026-12-02', 'm': 'x'}",
            "{'kg': 2.000000000000000000001, 'tags': ['a', 'b'], 'at': '2026-12-02', 'm': 'x'}",
            "{'kg': '3 or 4', 'tags': ['a', 'b'], 'at': 'week 49', 'm': 'x'}");

    for (String question :
        List.of(
            "by=tags&stat=sum:kg&stat=p50:kg",
            "by=tags&by=at&interval=day",
            "by=at&interval=day&word=x")) {
      ask(parcels, question).problem(409, "unreadable_value");
      assertThat(ask(parcels, question + "&lenient=true").json().path("leftOut").asInt())
          .as(question)
          .isOne();
      ask(parcels, question).problem(409, "unreadable_value");
    }
  }

  @Test
  void aHugeExponentIsRankedButNotAdded() {
    Records huge =
        Records.of(
            "{'n': '1e999999999'}", "{'n': 1}", "{'n': '2e999999999'}", "{'n': '1e-999999999'}");

    assertThat(table(huge, "stat=min:n&stat=p75:n&stat=max:n", 2, 3, 4))
        .endsWith("1E-999999999 1E+999999999 2E+999999999");
    ask(huge, "stat=sum:n").problem(400, "number_out_of_range");
  }

  @Test
  void emptyIntervalsAreBounded() {
    ask(Records.of("{'t': '1999-01-01'}", "{'t': '2026-01-01'}"), "by=t&interval=1s&empty=true")
        .problem(400, "too_many_groups");
  }

  @ParameterizedTest
  @CsvSource({
    "by=host&by=m&by=ms&by=day, invalid_parameter, 3 fields at most",
    "by=host&by=HOST, repeated_parameter, twice",
    "by=time&interval=0m, invalid_parameter, 5m or 7d",
    "by=time&interval=1M, invalid_parameter, month",
    "by=time&interval=day&zone=Berlin, invalid_parameter, Europe/Berlin",
    "by=time&zone=UTC, conflicting_options, interval=day",
    "by=time&empty=true, conflicting_options, interval=day",
    "interval=day, missing_parameter, by=time",
    "by=host&interval=day, invalid_parameter, only words",
    "by=host&by=ms&interval=day, invalid_parameter, there is none",
    "by=time&by=day&interval=day, invalid_parameter, time' and 'day",
    "stat=avg:ms, invalid_parameter, mean",
    "stat=p101:ms, invalid_parameter, p99.9",
    "stat=sum:time, invalid_parameter, has times",
    "stat=max:host, invalid_parameter, only words",
    "stat=sum:size, no_such_field, size",
    "format=csv&limit=1, conflicting_options, whole table"
  })
  void aRefusalSaysHowToAsk(String question, String code, String hint) {
    assertThat(ask(LOG, question).problem(400, code)).contains(hint);
  }

  private static Reply ask(Records records, String question) {
    return SharedService.api().get("/counts?index=" + records.index() + "&" + question);
  }

  private static List<String> table(Records records, String question, int... columns) {
    return ask(records, question + "&format=csv")
        .expect(200)
        .text()
        .lines()
        .map(line -> line.split(",", -1))
        .map(
            cells ->
                IntStream.of(columns)
                    .mapToObj(column -> cells[column])
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
