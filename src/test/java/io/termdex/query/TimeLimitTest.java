package io.termdex.query;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.index.IndexName;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  @Test
  void aQueryOutOfTimeIsAnErrorAndNeverAShortAnswer() {
    String index = SharedService.newIndex();
    SharedService.api().add(index, Upload.of("a.txt", "one two"));
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    QueryLimits noTime = new QueryLimits(1024, 32, Duration.ZERO);
    Selection all = new Selection(new IndexName(index), List.of(), 10, null);
    var lookup = new TermLookup.Request("one two", TermLookup.Order.INDEX, false, false);
    var search = new Search.Request("one", Search.Syntax.FULL, 1.2f, 0.75f);

    for (ThrowingCallable query :
        List.<ThrowingCallable>of(
            () -> new TermLookup(indexes, noTime).lookUp(all, lookup, found -> {}),
            () -> new TermListing(indexes, noTime).list(all, "", TermListing.Order.COUNT),
            () -> new DocumentListing(indexes, noTime).list(all),
            () -> new Search(indexes, noTime).search(all, search, false))) {
      assertThatThrownBy(query)
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("termdex.limits.query.time");
    }
  }

  @Test
  void countingAPhraseCanEndWithinOneDocument() throws IOException {
    String index = SharedService.newIndex();
    SharedService.api().add(index, Upload.of("a.txt", "one two"));
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    try (Snapshot snapshot = indexes.acquire(new IndexName(index))) {
      Phrase phrase = Phrase.of("one two", Analysis.STANDARD);
      var matcher =
          new PhraseMatcher(phrase, snapshot.segments().get(0), new Deadline(Duration.ZERO));
      matcher.candidates().nextDoc();
      matcher.enterCandidate();

      assertThatThrownBy(matcher::nextPosition).hasMessageContaining("termdex.limits.query.time");
    }
  }
}
