package io.termdex.query.postings;

import static java.util.stream.Collectors.joining;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.query.view.Deadline;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.search.DocIdSetIterator;
import org.junit.jupiter.api.Test;

class BulkStartsTest {
  private static final List<String> WORDS = List.of("a", "a", "b", "b", "c", "d", "c++");
  private static final List<String> GAPS = List.of(" ", " ", " ", ".", "_", "-----");

  private final Random random = new Random(23);

  @Test
  void findsTheStartsThatOneDocumentAtATimeDoes() throws IOException {
    String index = SharedService.newIndex();
    Api api = SharedService.api();
    api.succeeded(
        api.upload(
            "/documents?wait=true&unit=line&index=" + index,
            Upload.of(
                "a.txt", IntStream.range(0, 60_000).mapToObj(this::line).collect(joining("\n")))));
    Indexes indexes = SharedService.context().getBean(Indexes.class);
    int found = 0;
    try (View view = View.open(indexes, IndexChoice.of(new IndexName(index)), Deadline.never())) {
      SegmentView segment = view.segments().get(0);
      for (int round = 0; round < 100; round++) {
        String text = words(1 + random.nextInt(4));
        Phrase phrase = Phrase.of(text, view.analysis());
        Starts bulk = BulkStarts.ifQuicker(phrase, segment);
        Starts plain = new PhraseStarts(phrase, segment.reader(), Deadline.never());
        int leap = round % 2 == 0 ? 1 : 1 + random.nextInt(700);

        assertThat(bulk).as(text).isNotNull();
        List<Long> expected = starts(plain, leap);
        assertThat(starts(bulk, leap)).as(text).isEqualTo(expected);
        found += expected.size();
      }
    }
    assertThat(found).isGreaterThan(100_000);
  }

  /**
   * Most lines are short. A few span several runs, and in the last half few have any of the words.
   */
  private String line(int number) {
    if (number % 10_000 == 7_000 && number < 20_000) {
      return words(35_000);
    }
    return number < 30_000 || random.nextInt(100) == 0 ? words(1 + random.nextInt(6)) : "other";
  }

  private String words(int count) {
    var text = new StringBuilder(pick(WORDS));
    for (int word = 1; word < count; word++) {
      text.append(text.charAt(text.length() - 1) == '+' ? " " : pick(GAPS)).append(pick(WORDS));
    }
    return text.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The starts in each document whose docID is a multiple of the leap. */
  private static List<Long> starts(Starts starts, int leap) throws IOException {
    List<Long> found = new ArrayList<>();
    DocIdSetIterator documents = starts.candidates();
    for (int docId = documents.nextDoc();
        docId != NO_MORE_DOCS;
        docId = documents.advance((docId / leap + 1) * leap)) {
      starts.enterCandidate();
      for (int start; docId % leap == 0 && (start = starts.nextPosition()) != Starts.END; ) {
        found.add((long) docId << Integer.SIZE | start);
      }
    }
    return found;
  }
}
