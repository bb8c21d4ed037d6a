package io.termdex.query.bind;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Records;
import io.termdex.testing.SharedService;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writes random filters, some with slips, and holds each to a plain model or to a refusal. */
class SlipsTest {
  private record Row(String id, int size, YearMonth month, int address, String host) {
    String json() {
      return "{'id':'%s','size':%d,'time':'%s-15T12:00:00Z','ip':'10.0.0.%d','host':'%s'}"
          .formatted(id, size, month, address, host);
    }
  }

  private record Filter(String text, Predicate<Row> model, boolean hasSlip) {}

  private final Random random = new Random(21);
  private final List<Row> rows =
      new ArrayList<>(
          IntStream.range(0, 400)
              .mapToObj(
                  n ->
                      new Row(
                          "r" + n,
                          random.nextInt(120),
                          month(),
                          random.nextInt(256),
                          pick("web", "WEB", "web-east", "db")))
              .toList());
  private final Records records = Records.of(rows.stream().map(Row::json).toList());

  @Test
  void aFilterIsAnsweredAsTheModelSaysOrRefusedForItsSlip() {
    int slips = 0;
    for (int round = 0; round < 300; round++) {
      Filter filter = filter(2, /* isWhole= */ false, /* isDeletion= */ false);
      if (filter.hasSlip) {
        slips++;
        records.list(filter.text).expect(400);
      } else {
        assertThat(records.ids(filter.text)).as(filter.text).isEqualTo(ids(filter.model));
        String parsed = records.search(filter.text, "").json().required("parsed").asString();
        assertThat(records.hits(parsed, "").stream().sorted())
            .as(parsed)
            .isEqualTo(ids(filter.model).stream().sorted().toList());
      }
    }
    assertThat(slips).isBetween(50, 250);
  }

  @Test
  void aDeleteRemovesWhatItsFilterListsAndThenNothing() {
    int deletes = 0;
    for (int round = 0; round < 150; round++) {
      boolean isWhole = random.nextBoolean();
      String values = isWhole ? "&values=whole" : "&values=part";
      Filter filter = filter(2, isWhole, /* isDeletion= */ true);
      if (filter.hasSlip) {
        records.delete(filter.text, values).expect(400);
        continue;
      }
      List<String> selected = ids(filter.model);
      assertThat(records.wouldDelete(filter.text, values))
          .as(filter.text)
          .isEqualTo(selected.size());
      if (!isWhole) {
        assertThat(records.ids(filter.text)).isEqualTo(selected);
      }
      if (deletes < 6 && !selected.isEmpty() && selected.size() < rows.size() / 4) {
        deletes++;
        rows.removeIf(filter.model);
        for (int sent = 0; sent < 2; sent++) {
          SharedService.api().succeeded(records.delete(filter.text, values));
          assertThat(records.allIds()).as(filter.text).isEqualTo(ids(row -> true));
        }
      }
    }
    assertThat(deletes).isEqualTo(6);
  }

  private Filter filter(int depth, boolean isWhole, boolean isDeletion) {
    if (depth == 0 || random.nextInt(3) == 0) {
      Filter condition = random.nextInt(12) == 0 ? misspeltCondition() : condition(isWhole);
      if (random.nextInt(10) > 0) {
        return condition;
      }
      String text = Character.toUpperCase(condition.text.charAt(0)) + condition.text.substring(1);
      return new Filter(text, condition.model, condition.hasSlip || isDeletion);
    }
    Filter left = filter(depth - 1, isWhole, isDeletion);
    Filter right = filter(depth - 1, isWhole, isDeletion);
    String operator = pick("AND", "OR", "NOT", "OR NOT");
    Predicate<Row> second = operator.endsWith("NOT") ? right.model.negate() : right.model;
    boolean slips = random.nextInt(12) == 0;
    return new Filter(
        "(%s %s %s)"
            .formatted(
                left.text,
                slips ? pick("", operator.toLowerCase(Locale.ROOT)) : operator,
                right.text),
        operator.startsWith("OR") ? left.model.or(second) : left.model.and(second),
        slips || left.hasSlip || right.hasSlip);
  }

  private Filter condition(boolean isWhole) {
    int n = random.nextInt(120);
    YearMonth month = month();
    return pick(
        sound("size:<" + n, row -> row.size < n),
        sound("size:!=" + n, row -> row.size != n),
        sound("size:{%d TO %d]".formatted(n, n + 20), row -> row.size > n && row.size <= n + 20),
        sound("time:" + month, row -> row.month.equals(month)),
        sound("time:<=" + month, row -> !row.month.isAfter(month)),
        sound("time:>" + month + "-15", row -> row.month.isAfter(month)),
        sound("ip:>=10.0.0." + n, row -> row.address >= n),
        sound("ip:10.0.0.64/26", row -> row.address / 64 == 1),
        sound("host:=web", row -> row.host.equals("web")),
        sound("host:!=web", row -> !row.host.equalsIgnoreCase("web")),
        sound(
            "host:Web",
            row -> isWhole ? row.host.equalsIgnoreCase("web") : !row.host.equals("db")));
  }

  private Filter misspeltCondition() {
    int n = 1 + random.nextInt(9);
    String text =
        pick(
            "size:>%dKB",
            "size>=%d",
            "size = %d",
            "size=%d",
            "size:=<%d",
            "size:%d+",
            "size:[%d TO 0]",
            "size:(%d to 99)",
            "time:<2020-%d-1",
            "time:>202%d",
            "time:<now-%dy",
            "time:<NOW-%dd",
            "ip:>10.0.%d",
            "ip:10.0.0.0/4%d",
            "sise:%d");
    return new Filter(text.replace("%d", "" + n), row -> false, true);
  }

  private static Filter sound(String text, Predicate<Row> model) {
    return new Filter(text, model, false);
  }

  private List<String> ids(Predicate<Row> model) {
    return rows.stream().filter(model).map(Row::id).toList();
  }

  private YearMonth month() {
    return YearMonth.of(2020, 1 + random.nextInt(12));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
