package io.termdex.query.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.json.JsonMapper;

/** Holds {@code sortBy} to a plain sort, over more rows than one batch has. */
class SortedRowsTest {
  private static final int ROWS = 3000;

  private record Event(String id, Integer bytes, String host) {}

  private final Api api = SharedService.api();

  @Property(tries = 1, seed = "23", shrinking = ShrinkingMode.OFF)
  void rowsOfSeveralIndexesComeInOrderWithTiesInIndexOrder(@ForAll long seed) {
    var random = new Random(seed);
    String index = SharedService.newIndex();
    List<Event> events = new ArrayList<>();
    for (String name : List.of(index + "-a", index + "-b")) {
      StringBuilder lines = new StringBuilder();
      for (int row = 0; row < ROWS; row++) {
        var event =
            new Event(
                "e" + events.size(),
                random.nextInt(4) == 0 ? null : random.nextInt(500) - 100,
                "node" + random.nextInt(30));
        events.add(event);
        lines.append(JsonMapper.shared().writeValueAsString(event)).append('\n');
      }
      api.add(name, Upload.of("a.jsonl", lines.toString()));
      api.succeeded(api.delete("/documents?filter=host:=node7&index=" + name));
    }
    events.removeIf(event -> event.host.equals("node7"));

    Map.<String, Comparator<Event>>of(
            "bytes",
                Comparator.comparing(Event::bytes, Comparator.nullsLast(Comparator.naturalOrder())),
            "-bytes",
                Comparator.comparing(Event::bytes, Comparator.nullsLast(Comparator.reverseOrder())),
            "-host", Comparator.comparing(Event::host).reversed())
        .forEach(
            (sortBy, order) -> {
              List<String> expected = events.stream().sorted(order).map(Event::id).toList();
              String target = "/rows?index=" + index + "-*&sortBy=" + sortBy;
              assertThat(
                      api.get(target)
                          .text()
                          .lines()
                          .map(line -> JsonMapper.shared().readTree(line).path("id").asString())
                          .toList())
                  .as(sortBy)
                  .isEqualTo(expected);
              assertThat(
                      api.get(target + "&format=csv&limit=2500")
                          .text()
                          .lines()
                          .skip(1)
                          .map(line -> line.substring(1, line.indexOf(',') - 1))
                          .toList())
                  .as(sortBy)
                  .isEqualTo(expected.subList(0, 2500));
            });
  }

  @Example
  void aValueThatCannotBeReadRefusesTheSortUnlessItIsLenient() {
    String index = SharedService.newIndex();
    api.add(index + "&unit=record", Upload.of("a.csv", "id,n\na,3\nb,1-2x\nc,1\nd,2\n"));
    String target = "/rows?format=csv&field=n&sortBy=n&index=" + index;

    api.get(target).problem(409, "unreadable_value");
    assertThat(api.get(target + "&lenient=true").text().lines())
        .containsExactly("_id,n", "\"c\",1", "\"d\",2", "\"a\",3", "\"b\",1-2x");
    assertThat(api.get(target + "&word=nothing").text().lines()).containsExactly("_id,n");
  }
}
