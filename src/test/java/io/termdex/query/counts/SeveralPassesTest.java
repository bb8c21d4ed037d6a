package io.termdex.query.counts;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.query.Records;
import io.termdex.query.bind.Binder;
import io.termdex.query.fields.UnreadableValues;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import io.termdex.testing.SharedService;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Statistics that may hold few values at once give what they give when they hold all. */
class SeveralPassesTest {
  @Test
  void littleMemoryChangesNoStatistic() throws IOException {
    Random random = new Random(23);
    Records records =
        Records.of(
            IntStream.range(0, 20_000)
                .mapToObj(
                    n ->
                        "{'tags': [%d, %d], 'ms': %s, 'serial': %d, 'user': 'u%d'}"
                            .formatted(
                                random.nextInt(5),
                                random.nextInt(5),
                                n % 3 == 0 ? 7 : (float) Math.exp(9 * random.nextGaussian()),
                                Long.MAX_VALUE - random.nextInt(50_000),
                                random.nextInt(1_000_000)))
                .toList());

    for (String stat :
        List.of("p1:ms p50:ms p99.9:ms sum:ms", "p50:serial", "distinct:user", "distinct:serial")) {
      var request =
          CountRequest.parse(List.of("tags"), null, null, false, List.of(stat.split(" ")));
      long little = stat.startsWith("distinct") ? 200_000 : 2_000;

      assertThat(groups(records, request, little))
          .as(stat)
          .hasSize(3)
          .isEqualTo(groups(records, request, 8 << 20));
    }
  }

  /** Each batch checks the time, so this bounds the passes, whatever the machine's speed. */
  private static Deadline fewChecks() {
    return new Deadline(Duration.ofNanos(10_000), new AtomicLong()::incrementAndGet);
  }

  private static List<CountTable.Group> groups(
      Records records, CountRequest request, long heldBytes) throws IOException {
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (View view =
        View.open(indexes, IndexChoice.of(new IndexName(records.index())), fewChecks())) {
      Scope scope = Scope.of(view);
      var binder =
          new Binder(
              scope, new QueryLimits(1024, 32, Duration.ZERO), UnreadableValues.Policy.REFUSE);
      CountTable table =
          CountTable.count(request, binder, scope, Criterion.EVERYTHING, 1, 3, heldBytes);
      return IntStream.range(0, table.size()).mapToObj(table::group).toList();
    }
  }
}
