package io.termdex.segment.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.Joiners;
import io.termdex.analysis.TokenBatch;
import io.termdex.analysis.TokenScanner;
import io.termdex.mapreduce.postings.Inverter;
import io.termdex.segment.postings.FieldTerms;
import io.termdex.segment.postings.LiveNumbering;
import io.termdex.segment.postings.Partition;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.postings.PostingsOnlyReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PayloadAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.FixedBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Holds the inverter, the runs and their merging to a plain Lucene index with the same tokens, on
 * documents, counts, positions, joiners and skipping.
 */
class RunsIT {
  private static final String TEXT = PostingsField.TEXT.luceneName();

  private record Occurring(String term, int position, int joiner) {}

  /** The shapes of input at which the encoding changes. */
  enum Shape {
    /** Many blocks to a run, and runs that end at their limit. */
    SHORT_LINES(30_000, 6, 8, 1 << 20),
    /** Documents that span runs, and the inverter's flushes. */
    LONG_FILES(12, 60_000, 6, 1 << 20),
    /** More joiners in a block than fit its narrow widths. */
    MANY_JOINERS(40, 3_000, 1_000, 8 << 20),
    /** Positions up to 2 billion, which outgrow a packed occurrence. */
    FAR_POSITIONS(60, 300, 3, 1 << 20);

    final int documents;
    final int mostTokens;
    final int joiners;
    final int heapBytes;

    Shape(int documents, int mostTokens, int joiners, int heapBytes) {
      this.documents = documents;
      this.mostTokens = mostTokens;
      this.joiners = joiners;
      this.heapBytes = heapBytes;
    }
  }

  @TempDir Path scratch;
  private final Directory files = new ByteBuffersDirectory();
  private final Random random = new Random(22);
  private int fileCount;

  @ParameterizedTest
  @EnumSource
  void aPartitionAndItsMergesEqualPlainLucene(Shape shape) throws IOException {
    List<List<Occurring>> first = documents(shape);
    List<List<Occurring>> second = documents(shape);
    Partition one = build(first, shape.heapBytes);
    Partition two = build(second, 8 << 20);
    assertEqual(one, first);

    List<List<Occurring>> all = new ArrayList<>(first);
    var live = new FixedBitSet(second.size());
    for (int docId = 0; docId < second.size(); docId++) {
      if (random.nextInt(3) > 0) {
        live.set(docId);
        all.add(second.get(docId));
      }
    }
    // The first and the last are copied, and the one between is encoded again.
    List<PartitionMerger.Input> inputs =
        List.of(
            new PartitionMerger.Input(one, new LiveNumbering(0, null), Long.MAX_VALUE),
            new PartitionMerger.Input(two, new LiveNumbering(first.size(), live), Long.MAX_VALUE),
            new PartitionMerger.Input(one, new LiveNumbering(all.size(), null), Long.MAX_VALUE));
    all.addAll(first);
    assertEqual(write(writer -> new PartitionMerger(inputs, term -> true, () -> {}, writer)), all);
  }

  @Test
  void documentsMayLieBillionsApart() throws IOException {
    List<Integer> docIds = List.of(0, 1, 1 << 20, (1 << 20) + 1, 1 << 30, IndexWriter.MAX_DOCS - 1);
    var build = new Build(1 << 20);
    for (int docId : docIds) {
      build.add(docId, List.of(new Occurring("a", 0, 0), new Occurring("at" + docId, 1, 0)));
    }
    TermsEnum terms = build.finish().terms(PostingsField.TEXT).iterator();

    for (int docId : docIds) {
      assertThat(terms.seekExact(new BytesRef("a"))).isTrue();
      assertThat(terms.postings(null).advance(docId)).isEqualTo(docId);
      assertThat(terms.seekExact(new BytesRef("at" + docId))).isTrue();
      assertThat(terms.postings(null).nextDoc()).isEqualTo(docId);
    }
  }

  private List<List<Occurring>> documents(Shape shape) {
    List<List<Occurring>> documents = new ArrayList<>();
    while (documents.size() < shape.documents) {
      List<Occurring> tokens = new ArrayList<>();
      long position = -1;
      for (int left = 1 + random.nextInt(1 + random.nextInt(shape.mostTokens)); left > 0; left--) {
        boolean leaps = shape == Shape.FAR_POSITIONS && random.nextInt(20) == 0;
        position += 1 + (leaps ? random.nextInt(1 << random.nextInt(31)) : random.nextInt(5) / 4);
        int joiner = random.nextBoolean() ? Joiners.NONE : joiner(random.nextInt(shape.joiners));
        if (position < 2_000_000_000) {
          tokens.add(new Occurring(term(), (int) position, joiner));
        }
      }
      documents.add(tokens);
    }
    return documents;
  }

  private static int joiner(int number) {
    String punctuation = "!#$%&*+,-./:;<=>?@_~";
    byte[] joiner = Integer.toString(number, punctuation.length()).getBytes(UTF_8);
    for (int at = 0; at < joiner.length; at++) {
      joiner[at] = (byte) punctuation.charAt(Character.digit(joiner[at], punctuation.length()));
    }
    return Joiners.code(joiner, 0, joiner.length);
  }

  /** Rare terms differ in length and in one byte, which may be a NUL or not ASCII. */
  private String term() {
    if (random.nextInt(30) > 0) {
      return "t" + Integer.numberOfTrailingZeros(random.nextInt());
    }
    char[] spelling = "a".repeat(random.nextInt(1, 40)).toCharArray();
    spelling[random.nextInt(spelling.length)] = "\0\1bé".charAt(random.nextInt(4));
    return new String(spelling);
  }

  private Partition build(List<List<Occurring>> documents, int heapBytes) throws IOException {
    var build = new Build(heapBytes);
    for (int docId = 0; docId < documents.size(); docId++) {
      build.add(docId, documents.get(docId));
    }
    return build.finish();
  }

  /** A mapper and a reducer, with a sorted map for a shuffle. */
  private final class Build {
    private final Inverter inverter;
    private final NavigableMap<BytesRef, List<byte[]>> shuffle = new TreeMap<>();
    private List<byte[]> runsOfTerm = new ArrayList<>();
    private final RunEncoder encoder =
        new RunEncoder((run, length) -> runsOfTerm.add(Arrays.copyOf(run, length)));

    Build(int heapBytes) {
      inverter = new Inverter(heapBytes, 0);
    }

    void add(int docId, List<Occurring> tokens) throws IOException {
      var batch = new TokenBatch();
      for (int next = 0; next < tokens.size(); ) {
        var bytes = new BytesRefBuilder();
        int wanted = 1 + random.nextInt(TokenBatch.CAPACITY);
        // A chunk's positions lie within a few million of each other.
        long farthest = tokens.get(next).position + 3_000_000L;
        for (batch.size = 0;
            batch.size < wanted && next < tokens.size() && tokens.get(next).position < farthest;
            batch.size++) {
          Occurring token = tokens.get(next++);
          batch.starts[batch.size] = bytes.length();
          bytes.append(new BytesRef(token.term));
          batch.ends[batch.size] = bytes.length();
          batch.positions[batch.size] = token.position;
          batch.joiners[batch.size] = (char) token.joiner;
        }
        batch.bytes = Arrays.copyOf(bytes.bytes(), bytes.length() + TokenScanner.PADDING);
        if (!inverter.hasRoom(docId, batch.positions[batch.size - 1])) {
          flush();
        }
        inverter.add(docId, batch);
      }
    }

    Partition finish() throws IOException {
      flush();
      return write(
          writer ->
              () -> {
                Map.Entry<BytesRef, List<byte[]>> term = shuffle.pollFirstEntry();
                if (term != null) {
                  writer.startTerm(PostingsField.TEXT, term.getKey());
                  for (byte[] run : term.getValue()) {
                    writer.append(0, run);
                  }
                }
                return term != null;
              });
    }

    private void flush() throws IOException {
      List<BytesRef> emitted = new ArrayList<>();
      inverter.invert(
          encoder,
          (field, term, from, to) -> {
            emitted.add(BytesRef.deepCopyOf(term));
            runsOfTerm =
                shuffle.computeIfAbsent(BytesRef.deepCopyOf(term), key -> new ArrayList<>());
            encoder.encode(field, from, to);
          });
      assertThat(emitted).isSorted().doesNotHaveDuplicates();
    }
  }

  private Partition write(Function<PartitionWriter, PartitionWriter.Source> terms)
      throws IOException {
    String name = "partition" + fileCount++;
    try (IndexOutput out = files.createOutput(name, IOContext.DEFAULT)) {
      var writer = new PartitionWriter(out);
      writer.writeAll(terms.apply(writer), Files.createDirectory(scratch.resolve(name)), 0);
    }
    return new PartitionReader(files.openInput(name, IOContext.READ));
  }

  private void assertEqual(Partition partition, List<List<Occurring>> documents)
      throws IOException {
    try (DirectoryReader plain = plainIndex(documents)) {
      TermsEnum expected = MultiTerms.getTerms(plain, TEXT).iterator();
      TermsEnum actual = partition.terms(PostingsField.TEXT).iterator();
      PostingsEnum reused = null;
      while (expected.next() != null) {
        assertThat(actual.next()).isEqualTo(expected.term());
        assertThat(actual.docFreq()).isEqualTo(expected.docFreq());
        assertThat(actual.totalTermFreq()).isEqualTo(expected.totalTermFreq());
        for (int stride : new int[] {0, 3, 400, 20_000}) {
          long seed = random.nextLong();
          reused = actual.postings(reused, PostingsEnum.PAYLOADS);
          assertThat(walk(reused, stride, seed))
              .isEqualTo(walk(expected.postings(null, PostingsEnum.PAYLOADS), stride, seed));
        }
      }
      assertThat(actual.next()).isNull();
      LuceneCheck.run(asReader(partition, plain));
    }
  }

  /** With a stride, it skips documents, counts and the last positions at random. */
  private static String walk(PostingsEnum postings, int stride, long seed) throws IOException {
    Random choices = new Random(seed);
    var seen = new StringBuilder();
    for (int docId = postings.nextDoc(); docId != NO_MORE_DOCS; ) {
      seen.append('\n').append(docId);
      if (stride == 0 || choices.nextBoolean()) {
        int count = postings.freq();
        for (int left = stride == 0 ? count : choices.nextInt(count + 1); left > 0; left--) {
          seen.append(' ').append(postings.nextPosition());
          BytesRef joiner = postings.getPayload();
          seen.append(joiner == null ? "" : joiner.utf8ToString());
        }
        seen.append(" of ").append(postings.freq());
      }
      docId =
          stride == 0 ? postings.nextDoc() : postings.advance(docId + 1 + choices.nextInt(stride));
    }
    return seen.toString();
  }

  private static LeafReader asReader(Partition partition, IndexReader plain) throws IOException {
    Terms text = partition.terms(PostingsField.TEXT);
    return new PostingsOnlyReader(plain.maxDoc(), null) {
      @Override
      public Terms terms(PostingsField field) {
        return field == PostingsField.TEXT ? text : new FieldTerms.Empty(field);
      }

      @Override
      public NumericDocValues getNormValues(String field) throws IOException {
        return MultiDocValues.getNormValues(plain, field);
      }
    };
  }

  private static DirectoryReader plainIndex(List<List<Occurring>> documents) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (var writer = new IndexWriter(directory, new IndexWriterConfig().setRAMBufferSizeMB(256))) {
      for (List<Occurring> tokens : documents) {
        writer.addDocument(List.of(new TextField(TEXT, streamOf(tokens))));
      }
    }
    return DirectoryReader.open(directory);
  }

  private static TokenStream streamOf(List<Occurring> tokens) {
    Iterator<Occurring> rest = tokens.iterator();
    return new TokenStream() {
      private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
      private final PositionIncrementAttribute step =
          addAttribute(PositionIncrementAttribute.class);
      private final PayloadAttribute payload = addAttribute(PayloadAttribute.class);
      private int position = -1;

      @Override
      public boolean incrementToken() {
        if (!rest.hasNext()) {
          return false;
        }
        Occurring token = rest.next();
        var joiner = new BytesRef(Joiners.LONGEST);
        joiner.length = Joiners.spell(token.joiner, joiner.bytes);
        term.setEmpty().append(token.term);
        step.setPositionIncrement(token.position - position);
        payload.setPayload(joiner);
        position = token.position;
        return true;
      }
    };
  }
}
