package io.termdex.mapreduce.postings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.TokenScanner;
import io.termdex.mapreduce.task.SegmentLimit;
import io.termdex.segment.documents.DocumentTableWriter;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the combiner's tables and the run's encoding to a plain map, with gaps of every width. */
class PostingRunsTest {
  private record Term(PostingsField field, String spelling) {}

  private record Posting(int document, int position) {}

  @TempDir Path scratch;

  private final PostingBatch batch = new PostingBatch();
  private final TermHash terms = new TermHash();
  private final PostingRuns runs = new PostingRuns(0);
  private final Map<Term, List<BytesWritable>> emitted = new HashMap<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void everyPostingComesBackUnderItsTerm(int seed) throws IOException {
    Random random = new Random(seed);
    Map<Term, List<Posting>> expected = new HashMap<>();
    Posting last = new Posting(0, 0);
    for (int count = 0; count < 60_000; count++) {
      last =
          random.nextInt(8) == 0
              ? new Posting(last.document + 1 + gap(random), gap(random))
              : new Posting(last.document, last.position + gap(random));
      Term term = term(random);
      expected.computeIfAbsent(term, absent -> new ArrayList<>()).add(last);
      byte[] padded = (term.spelling + "#".repeat(TokenScanner.PADDING)).getBytes(UTF_8);
      batch.add(
          term.field,
          new BytesRef(padded, 0, term.spelling.length()),
          last.document,
          last.position);
      if (batch.isFull()) {
        combine();
      }
    }
    combine();
    IntStream.range(0, terms.size()).forEach(this::emit);

    assertThat(emitted.values()).as("some term has several runs").anyMatch(list -> list.size() > 1);
    assertThat(decoded()).isEqualTo(expected);
  }

  /** Lies close to a power of two, where the encodings change. */
  private static int gap(Random random) {
    return Math.max(0, (1 << random.nextInt(18)) + random.nextInt(-4, 2));
  }

  /** Terms differ in field, in length and in one byte, which may be a NUL. */
  private static Term term(Random random) {
    if (random.nextBoolean()) {
      return new Term(PostingsField.TEXT, "common");
    }
    char[] spelling = "a".repeat(random.nextInt(1, 30)).toCharArray();
    spelling[random.nextInt(spelling.length)] = (char) random.nextInt(3);
    return new Term(PostingsField.ofNumber(random.nextInt(4)), new String(spelling));
  }

  private void combine() {
    terms.number(batch);
    runs.addTerms(terms.size());
    for (int next = 0; (next = runs.append(batch, next)) < batch.size(); ) {
      emit(batch.term(next));
    }
    batch.clear();
  }

  private void emit(int number) {
    var run = new BytesWritable();
    runs.moveTo(number, run);
    emitted
        .computeIfAbsent(
            new Term(terms.field(number), terms.term(number).utf8ToString()),
            absent -> new ArrayList<>())
        .add(run);
  }

  private Map<Term, List<Posting>> decoded() throws IOException {
    var numbering = new Numbering(SegmentLimit.LUCENE);
    numbering.addSplit(Numbering.encode(new DocumentTableWriter.Summary(1, 1, 1, 0)));
    Map<Term, List<Posting>> found = new HashMap<>();
    try (var positions = new PositionBuffer(scratch)) {
      var joined = new JoinedPostings(numbering, positions, () -> {});
      for (Map.Entry<Term, List<BytesWritable>> term : emitted.entrySet()) {
        List<Posting> postings = found.computeIfAbsent(term.getKey(), absent -> new ArrayList<>());
        PostingsEnum list = joined.join(term.getValue(), () -> 0);
        while (list.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
          for (int left = list.freq(); left > 0; left--) {
            postings.add(new Posting(list.docID(), list.nextPosition()));
          }
        }
      }
    }
    return found;
  }
}
