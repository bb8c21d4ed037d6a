package io.termdex.query.fields;

import static io.termdex.testing.Api.encode;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Pages;
import io.termdex.query.Records;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.JsonNode;

/**
 * Holds ranges, orders and phrases in fields to a plain scan, over two indexes. Each field is
 * stored in another way, and the larger index has several blocks.
 */
class TypedScanIT {
  private static final Instant START = Instant.parse("2026-12-01T00:00:00Z");
  private static final List<String> WORDS = List.of("reset", "by", "peer", "a.b", "überall", "x");

  /** A value as it is written, and what it means. */
  private record Written(String json, BigDecimal meaning) {}

  private record Row(
      String id,
      Map<String, List<Written>> measured,
      int address,
      List<String> notes,
      String other) {}

  private final Api api = SharedService.api();
  private final Records first = new Records(SharedService.newIndex());
  private final Records second = new Records(first.index() + "-b");
  private final List<Row> inFirst = new ArrayList<>();
  private final List<Row> inSecond = new ArrayList<>();

  @Property(tries = 1, seed = "23", shrinking = ShrinkingMode.OFF)
  void answersEqualAScan(@ForAll long seed) {
    Random random = new Random(seed);
    add(first, inFirst, 9000, random);
    add(first, inFirst, 40, random);
    add(second, inSecond, 300, random);
    check(random);

    first.delete("ip:10.0.1.0/24", "").expect(200);
    inFirst.removeIf(row -> row.address >> 8 == 1);
    check(random);

    api.succeeded(api.post("/indexes/" + first.index() + "/compact"));
    check(random);
  }

  private void add(Records index, List<Row> rows, int count, Random random) {
    List<String> lines = new ArrayList<>();
    for (int left = count; left > 0; left--) {
      int number = inFirst.size() + inSecond.size();
      Map<String, List<Written>> measured = new TreeMap<>();
      measured.put("whole", List.of(number(BigDecimal.valueOf(random.nextInt(50_000) - 100))));
      measured.put("few", List.of(number(BigDecimal.valueOf(100L * random.nextInt(5)))));
      measured.put(
          "money", List.of(number(BigDecimal.valueOf(random.nextInt(9999), random.nextInt(3)))));
      measured.put("wild", Stream.generate(() -> wild(random)).limit(random.nextInt(3)).toList());
      measured.put("time", List.of(time(START.plusMillis(700L * number), 0)));
      measured.put(
          "seen",
          random.nextInt(9) == 0
              ? List.of()
              : List.of(time(START.plusSeconds(random.nextInt(99_999)), random.nextInt(6))));
      List<String> notes = Stream.generate(() -> words(random)).limit(random.nextInt(3)).toList();
      Row row = new Row("r" + number, measured, random.nextInt(1024), notes, words(random));
      rows.add(row);
      lines.add(json(row));
    }
    index.add(lines);
  }

  private void check(Random random) {
    List<Row> rows = Stream.concat(inFirst.stream(), inSecond.stream()).toList();
    for (String field : rows.get(0).measured.keySet()) {
      List<BigDecimal> known = rows.stream().flatMap(row -> meanings(row, field)).sorted().toList();
      for (int round = 0; round < 3; round++) {
        int place = random.nextInt(known.size());
        BigDecimal low = known.get(place);
        BigDecimal high = known.get(place + random.nextInt(known.size() - place));
        boolean isIncluded = random.nextBoolean();
        int margin = isIncluded ? 0 : 1;
        String ends = isIncluded ? "%s:[%s TO %s]" : "%s:{%s TO %s}";
        checkTotal(
            ends.formatted(field, bound(field, low), bound(field, high)),
            rows,
            row ->
                meanings(row, field)
                    .anyMatch(
                        value ->
                            value.compareTo(low) >= margin && high.compareTo(value) >= margin));
      }
      checkOrder(rows, field, isTime(field) ? field.equals("seen") : random.nextBoolean());
      String written =
          rows.stream()
              .flatMap(row -> row.measured.get(field).stream())
              .findFirst()
              .orElseThrow()
              .json;
      checkTotal(
          field + ":=\"" + written.replace("'", "") + "\"",
          rows,
          row -> row.measured.get(field).stream().anyMatch(value -> value.json.equals(written)));
    }
    checkTotal("whole:<1e999999999 AND money:>-1e-999999999", rows, row -> true);
    checkTotal("ip:{10.0.2.7 TO 10.0.3.200]", rows, row -> row.address > 519 && row.address <= 968);
    assertThat(Pages.values(List.of(get("/search?sortBy=-ip&limit=200")), "hits", "document"))
        .isEqualTo(
            rows.stream()
                .sorted(Comparator.comparingInt(row -> -row.address))
                .limit(200)
                .map(Row::id)
                .toList());
    checkTotal("ip:=10.0.2.7", rows, row -> row.address == 519);
    checkTotal("ip:10.0.2.7", rows, row -> row.address == 519);
    for (String phrase : List.of("reset by peer", "a.b überall", "x")) {
      checkTotal(
          "notes:\"" + phrase + "\"",
          rows,
          row ->
              row.notes.stream().anyMatch(note -> (" " + note + " ").contains(" " + phrase + " ")));
    }
    Row shown = rows.get(random.nextInt(rows.size()));
    assertThat(
            get("/documents?field=other&filter=" + encode("other:=\"" + shown.other + "\""))
                .at("/documents/0/fields/other")
                .asString())
        .isEqualTo(shown.other);
  }

  private void checkTotal(String condition, List<Row> rows, Predicate<Row> meets) {
    long expected = rows.stream().filter(meets).count();
    for (String parameter : List.of("q", "filter")) {
      assertThat(
              get("/search?limit=1&" + parameter + "=" + encode(condition)).path("total").asLong())
          .as(condition)
          .isEqualTo(expected);
    }
  }

  /** The filter leaves few enough hits to page through, down to those with no value. */
  private void checkOrder(List<Row> rows, String field, boolean isDescending) {
    Comparator<BigDecimal> order =
        isDescending ? Comparator.reverseOrder() : Comparator.naturalOrder();
    List<Row> whenTied = new ArrayList<>(rows);
    if (isDescending && isTime(field)) {
      Collections.reverse(whenTied);
    }
    List<Row> sorted =
        whenTied.stream()
            .sorted(
                Comparator.comparing(
                    row -> meanings(row, field).min(order).orElse(null),
                    Comparator.nullsLast(order)))
            .toList();
    String search = "/search?snippets=false&sortBy=" + (isDescending ? "-" : "") + field;
    assertThat(Pages.values(List.of(get(search + "&limit=50")), "hits", "document"))
        .as(search)
        .isEqualTo(sorted.stream().limit(50).map(Row::id).toList());
    List<JsonNode> pages = Pages.all(api, search + "&limit=130&filter=ip:10.0.2.0/26" + indexes());
    assertThat(Pages.values(pages, "hits", "document"))
        .as(search)
        .isEqualTo(sorted.stream().filter(row -> row.address >> 6 == 8).map(Row::id).toList());
  }

  private JsonNode get(String target) {
    return api.get(target + indexes()).json();
  }

  private String indexes() {
    return "&index=" + first.index() + "&index=" + second.index();
  }

  private static Stream<BigDecimal> meanings(Row row, String field) {
    return row.measured.get(field).stream().map(Written::meaning);
  }

  private static boolean isTime(String field) {
    return field.equals("time") || field.equals("seen");
  }

  private static String bound(String field, BigDecimal meaning) {
    return isTime(field)
        ? Instant.ofEpochMilli(meaning.longValueExact()).toString()
        : meaning.toString();
  }

  private static Written number(BigDecimal number) {
    return new Written(number.toString(), number);
  }

  /** Up to 30 digits, and exponents that no long could make up for. */
  private static Written wild(Random random) {
    var digits = new BigInteger(1 + random.nextInt(100), random);
    int scale = random.nextInt(5) == 0 ? random.nextInt(400) - 200 : random.nextInt(20);
    return number(new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale));
  }

  private static Written time(Instant time, int spelling) {
    String json =
        switch (spelling) {
          case 1 -> Long.toString(time.getEpochSecond());
          case 2 -> Long.toString(time.toEpochMilli());
          case 3 -> "'" + time.atOffset(ZoneOffset.ofHours(-7)) + "'";
          default -> "'" + time + "'";
        };
    return new Written(json, BigDecimal.valueOf(time.toEpochMilli()));
  }

  private static String words(Random random) {
    return random
        .ints(1 + random.nextInt(25), 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(joining(" "));
  }

  private static String json(Row row) {
    StringBuilder json = new StringBuilder("{'id':'" + row.id + "','other':'" + row.other + "'");
    row.measured.forEach(
        (field, values) ->
            json.append(
                values.stream()
                    .map(Written::json)
                    .collect(joining(",", ",'" + field + "':[", "]"))));
    return json.append(
            row.notes.stream()
                .map(note -> "'" + note + "'")
                .collect(joining(",", ",'notes':[", "]")))
        .append(",'ip':'10.0.%d.%d'}".formatted(row.address >> 8, row.address & 255))
        .toString();
  }
}
