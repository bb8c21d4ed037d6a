package io.termdex.query.counts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.termdex.query.Pages;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds every group, count, statistic and order to a plain scan of the records. */
class CountScanIT {
  /** The clocks of Berlin go back two days later. */
  private static final Instant START = Instant.parse("2026-10-23T00:00:00Z");

  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final List<String> GROUPED = List.of("host", "tags", "code", "rare", "time");
  private static final List<String> MEASURED = List.of("code", "price", "sizes", "odd");

  private record Event(String index, Map<String, List<String>> fields, List<String> words) {
    List<String> values(String field) {
      return fields.getOrDefault(field, List.of());
    }
  }

  private record Choice(String parameter, Predicate<Event> takes) {}

  private static final List<Choice> FILTERS =
      List.of(
          new Choice("", event -> true),
          new Choice("", event -> true),
          new Choice("&filter=tags:%3Dred", event -> event.values("tags").contains("red")),
          new Choice("&filter=rare:*", event -> !event.values("rare").isEmpty()));
  private static final List<Choice> CRITERIA =
      List.of(
          new Choice("", event -> true),
          new Choice("&word=reset", event -> event.words.contains("reset")),
          new Choice("&word=deadlock", event -> event.words.contains("deadlock")),
          new Choice("&q=host:%3Dh1", event -> event.values("host").contains("h1")));

  private final Api api = SharedService.api();
  private final List<Event> model = new ArrayList<>();
  private final List<String> indexes = new ArrayList<>();
  private Random random;

  @Property(tries = 1, seed = "23", shrinking = ShrinkingMode.OFF)
  void answersFollowAddingDeletingAndCompacting(@ForAll long seed) {
    random = new Random(seed);
    indexes.addAll(List.of(SharedService.newIndex(), SharedService.newIndex()));
    add(indexes.get(0), "a", 9000);
    add(indexes.get(1), "b", 400);
    check();
    add(indexes.get(0), "c", 300);
    api.succeeded(api.delete("/documents?filter=code:404&index=" + indexes.get(0)));
    model.removeIf(
        event -> event.index.equals(indexes.get(0)) && event.values("code").contains("404"));
    check();
    api.succeeded(api.post("/indexes/" + indexes.get(0) + "/compact"));
    check();
  }

  private void add(String index, String file, int count) {
    StringBuilder lines = new StringBuilder();
    for (int n = 0; n < count; n++) {
      Map<String, List<String>> fields = new LinkedHashMap<>();
      fields.put("host", List.of("h" + random.nextInt(6)));
      fields.put("tags", several(3, () -> pick(List.of("red", "blue", "green", "Red"))));
      fields.put("code", List.of(pick(List.of("200", "200", "404", "500"))));
      fields.put(
          "rare", n < 8500 || random.nextInt(4) > 0 ? List.of() : List.of("r" + random.nextInt(3)));
      fields.put(
          "time", List.of(START.plusMillis(n * 31_007L + random.nextInt(600_000)).toString()));
      fields.put(
          "price",
          List.of(
              BigDecimal.valueOf(random.nextInt(100_000) - 999, random.nextInt(3))
                  .toPlainString()));
      fields.put(
          "sizes", several(3, () -> random.nextInt(9) == 0 ? "-" : "" + random.nextInt(5000)));
      fields.put("odd", several(2, this::oddNumber));
      List<String> words =
          several(
              6,
              () -> random.nextInt(400) == 0 ? "deadlock" : pick(List.of("reset", "ok", "peer")));
      model.add(new Event(index, fields, words));
      Map<String, Object> json = new LinkedHashMap<>(fields);
      json.put("text", String.join(" ", words));
      lines.append(JsonMapper.shared().writeValueAsString(json)).append('\n');
    }
    api.succeeded(
        api.upload(
            "/documents?wait=true&textField=text&index=" + index,
            Upload.of(file + ".jsonl", lines.toString())));
  }

  private String oddNumber() {
    return switch (random.nextInt(5)) {
      case 0 -> "" + random.nextLong();
      case 1 -> "" + random.nextGaussian();
      case 2 -> (random.nextInt(99) - 20) + "e" + (random.nextInt(500) - 250);
      case 3 -> "1234567890123456789012" + random.nextInt(100);
      default -> "" + (Long.MAX_VALUE - random.nextInt(50));
    };
  }

  private void check() {
    for (int round = 0; round < 20; round++) {
      List<String> by = several(4, () -> pick(GROUPED)).stream().distinct().toList();
      List<String> stats =
          several(
                  5,
                  () ->
                      pick(
                              List.of(
                                  "min",
                                  "max",
                                  "sum",
                                  "mean",
                                  "distinct",
                                  "p0",
                                  "p50",
                                  "p99.9",
                                  "p100"))
                          + ":"
                          + pick(MEASURED))
              .stream()
              .distinct()
              .toList();
      check(by, stats, pick(FILTERS), pick(CRITERIA), random.nextBoolean());
    }
  }

  private void check(
      List<String> by, List<String> stats, Choice filter, Choice criterion, boolean byDay) {
    int timed = by.indexOf("time");
    String target =
        "/counts?"
            + indexes.stream().map(index -> "index=" + index).collect(joining("&"))
            + by.stream().map(field -> "&by=" + field).collect(joining())
            + stats.stream().map(stat -> "&stat=" + stat).collect(joining())
            + (timed < 0 ? "" : byDay ? "&interval=day&zone=Europe/Berlin" : "&interval=180m")
            + filter.parameter
            + criterion.parameter;
    Map<List<String>, List<Event>> groups = new HashMap<>();
    if (by.isEmpty()) {
      groups.put(List.of(), new ArrayList<>());
    }
    for (Event event : model.stream().filter(filter.takes).toList()) {
      List<Set<String>> keys = by.stream().map(field -> keys(event, field, byDay)).toList();
      Sets.cartesianProduct(keys)
          .forEach(
              key -> groups.computeIfAbsent(List.copyOf(key), any -> new ArrayList<>()).add(event));
    }
    Map<List<String>, List<Event>> hits = new HashMap<>();
    groups.forEach((key, all) -> hits.put(key, all.stream().filter(criterion.takes).toList()));
    List<String> expected =
        hits.keySet().stream()
            .filter(key -> by.isEmpty() || !hits.get(key).isEmpty())
            .sorted(
                Comparator.<List<String>, String>comparing(key -> timed < 0 ? "" : key.get(timed))
                    .thenComparing(key -> -hits.get(key).size())
                    .thenComparing(key -> String.join(" ", key)))
            .map(key -> row(key, groups.get(key), hits.get(key), stats, criterion))
            .toList();

    List<String> table =
        api.get(target + "&format=csv").expect(200).text().lines().skip(1).toList();
    assertThat(table).as(target).map(CountScanIT::withPlainNumbers).isEqualTo(expected);
    int limit = expected.size() / 2 + 1;
    assertThat(Pages.entries(Pages.all(api, target + "&limit=" + limit), "groups"))
        .as(target)
        .map(group -> asDoubles(cells(group)))
        .isEqualTo(expected.stream().map(row -> asDoubles(Stream.of(row.split(",")))).toList());
  }

  private static Set<String> keys(Event event, String field, boolean byDay) {
    if (!field.equals("time")) {
      return Set.copyOf(event.values(field));
    }
    Instant time = Instant.parse(event.values(field).get(0));
    return Set.of(
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
            byDay
                ? time.atZone(BERLIN).truncatedTo(ChronoUnit.DAYS)
                : Instant.ofEpochSecond(time.getEpochSecond() / 10_800 * 10_800)
                    .atZone(ZoneOffset.UTC)));
  }

  private static String row(
      List<String> key, List<Event> all, List<Event> hits, List<String> stats, Choice criterion) {
    List<Object> cells = new ArrayList<>(key);
    cells.add(hits.size());
    if (criterion.parameter.startsWith("&word=")) {
      String word = criterion.parameter.substring("&word=".length());
      cells.add(hits.stream().flatMap(event -> event.words.stream()).filter(word::equals).count());
    }
    cells.add(all.stream().mapToInt(event -> event.words.size()).sum());
    stats.forEach(stat -> cells.add(statistic(stat, hits)));
    return withPlainNumbers(cells.stream().map(Object::toString).collect(joining(",")));
  }

  private static Object statistic(String stat, List<Event> hits) {
    String[] parts = stat.split(":", 2);
    List<String> values = hits.stream().flatMap(event -> event.values(parts[1]).stream()).toList();
    if (parts[0].equals("distinct")) {
      return Set.copyOf(values).size();
    }
    List<BigDecimal> numbers =
        values.stream().filter(value -> !value.equals("-")).map(BigDecimal::new).sorted().toList();
    int count = numbers.size();
    if (count == 0) {
      return "";
    }
    return switch (parts[0]) {
      case "min", "p0" -> numbers.get(0);
      case "max", "p100" -> numbers.get(count - 1);
      case "p50" -> numbers.get((count + 1) / 2 - 1);
      case "p99.9" -> numbers.get((count * 999 + 999) / 1000 - 1);
      case "sum" -> numbers.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      default ->
          ((BigDecimal) statistic("sum:" + parts[1], hits))
              .divide(new BigDecimal(count), MathContext.DECIMAL128);
    };
  }

  private static String withPlainNumbers(String row) {
    return Stream.of(row.split(",", -1))
        .map(
            cell ->
                isNumber(cell) ? new BigDecimal(cell).stripTrailingZeros().toPlainString() : cell)
        .collect(joining(","));
  }

  /** The test's JSON parser reads fractions as doubles. The table has all their digits. */
  private static List<Object> asDoubles(Stream<String> cells) {
    return cells
        .filter(cell -> !cell.isEmpty())
        .<Object>map(cell -> isNumber(cell) ? (Object) Double.valueOf(cell) : cell)
        .toList();
  }

  private static Stream<String> cells(JsonNode node) {
    return node.isContainer()
        ? node.valueStream().flatMap(CountScanIT::cells)
        : Stream.of(node.isNull() ? "" : node.asString());
  }

  private static boolean isNumber(String cell) {
    return cell.matches("-?[\\d.]+(E[-+]?\\d+)?");
  }

  private List<String> several(int bound, Supplier<String> each) {
    return Stream.generate(each).limit(random.nextInt(bound)).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
