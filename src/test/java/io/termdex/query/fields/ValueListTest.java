package io.termdex.query.fields;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Records;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A long list of conditions selects what any one of them does. */
class ValueListTest {
  private static final int COUNT = 1000;
  private static final Records RECORDS =
      Records.of(
          IntStream.range(0, 2 * COUNT)
              .mapToObj(
                  n ->
                      "{'id':'%d','n':%d,'key':'K%d','url':'https://host/p%d/x','uuid':'%s'}"
                          .formatted(n, n, n, n, uuid(n)))
              .toList());

  @Test
  void everyKindOfListIsAnyOfItsConditions() {
    List<Integer> chosen = new Random(21).ints(0, COUNT).distinct().limit(40).boxed().toList();
    List<IntFunction<String>> kinds =
        List.of(
            n -> "key:=K" + n,
            n -> "key:k" + n,
            n -> "url:host/p" + n,
            n -> "uuid:" + uuid(n),
            n -> "n:" + n + ".0",
            n -> "n:\"" + n + "\"",
            n -> n % 2 == 0 ? "n:" + n : "n:[%d TO %d]".formatted(n, n));
    for (IntFunction<String> kind : kinds) {
      List<String> conditions = chosen.stream().map(kind::apply).toList();
      String any = String.join(" OR ", conditions);
      assertThat(RECORDS.ids(any)).as(any).isEqualTo(ids(chosen::contains));
      assertThat(RECORDS.hits(any, "")).containsExactlyInAnyOrderElementsOf(ids(chosen::contains));
      assertThat(RECORDS.ids("NOT " + String.join(" AND NOT ", conditions)))
          .isEqualTo(ids(n -> !chosen.contains(n)));
    }
    for (String start : List.of("n:!=", "key:!=k")) {
      assertThat(RECORDS.ids(chosen.stream().map(n -> start + n).collect(joining(" AND "))))
          .isEqualTo(ids(n -> !chosen.contains(n)));
      assertThat(RECORDS.ids(chosen.stream().map(n -> start + n).collect(joining(" OR "))))
          .isEqualTo(ids(n -> true));
    }
    assertThat(RECORDS.ids(chosen.stream().map(n -> "key:=k" + n).collect(joining(" OR "))))
        .isEmpty();
  }

  @Test
  void aThousandIdsAreAnOrdinaryQuestion() {
    String list =
        IntStream.range(0, COUNT).mapToObj(n -> "K" + 2 * n).collect(joining(" ", "key:(", ")"));
    assertThat(RECORDS.ids(list)).isEqualTo(ids(n -> n % 2 == 0));
    assertThat(RECORDS.wouldDelete(list, "")).isEqualTo(COUNT);
  }

  private static List<String> ids(IntPredicate wanted) {
    return IntStream.range(0, 2 * COUNT).filter(wanted).mapToObj(String::valueOf).toList();
  }

  private static UUID uuid(int seed) {
    Random random = new Random(seed);
    return new UUID(random.nextLong(), random.nextLong());
  }
}
