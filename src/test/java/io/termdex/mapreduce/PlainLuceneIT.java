package io.termdex.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.RandomText;
import io.termdex.analysis.Token;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.AddOptions;
import io.termdex.job.Contents;
import io.termdex.job.Rig;
import io.termdex.job.view.JobState;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.runs.LuceneCheck;
import io.termdex.segment.text.StoredText;
import io.termdex.source.document.ReadOptions.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** However the job is split, flushed, partitioned and merged, it gives what plain Lucene does. */
class PlainLuceneIT {
  private Path home;

  @BeforeTry
  void makeHome() throws IOException {
    home = Files.createTempDirectory("termdex");
  }

  @AfterTry
  void removeHome() throws IOException {
    IOUtils.rm(home);
  }

  @Property(tries = 12, seed = "7", shrinking = ShrinkingMode.OFF)
  void randomCorpora(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Analysis[] analyses = {Analysis.STANDARD, Analysis.WHITESPACE, Analysis.ENGLISH};
    Analysis analysis = analyses[random.nextInt(analyses.length)];
    Map<String, String> files = new TreeMap<>();
    for (int count = 1 + random.nextInt(8); count > 0; count--) {
      int pieces = random.nextInt(random.nextInt(4) == 0 ? 30_000 : 300);
      files.put(random.nextInt(1000) + ".txt", "#" + RandomText.of(random, pieces));
    }
    long combinerBytes = 1L << (10 + random.nextInt(12));
    Capacity capacity =
        new Capacity(1 + random.nextInt(4), combinerBytes, 1, 1 << random.nextInt(3));
    long segmentBytes = random.nextBoolean() ? 1 << 30 : 150_000;

    check(analysis, random.nextBoolean() ? Unit.LINE : Unit.FILE, files, capacity, segmentBytes);
  }

  @Example
  void aDocumentWithMorePositionsThanAReducerHolds() throws IOException {
    Map<String, String> files = new TreeMap<>();
    files.put("a.txt", "a b a\r\n".repeat(100_000));
    files.put("b.txt", "b a ".repeat(70_000));

    check(Analysis.STANDARD, Unit.FILE, files, new Capacity(2, 1 << 16, 1, 2), 1 << 30);
  }

  private void check(
      Analysis analysis, Unit unit, Map<String, String> files, Capacity capacity, long segmentBytes)
      throws IOException {
    Map<String, String> documents = unit == Unit.FILE ? files : lines(analysis, files);
    try (Rig rig =
        new Rig(
            home,
            settings -> {
              settings.capacity = capacity;
              settings.segmentBytes = segmentBytes;
            })) {
      AddOptions options = new AddOptions(IndexName.DEFAULT, analysis.name(), null, Rig.by(unit));
      assertThat(rig.await(rig.submit(options, files)).state()).isEqualTo(JobState.SUCCEEDED);
      compare(rig, analysis, documents);
    }
    // Merged into more partitions than it had.
    try (Rig rig = new Rig(home, settings -> settings.capacity = new Capacity(2, 1 << 20, 1, 4))) {
      assertThat(rig.await(rig.service.compact(IndexName.DEFAULT)).error()).isNull();
      compare(rig, analysis, documents);
    }
  }

  private static void compare(Rig rig, Analysis analysis, Map<String, String> documents)
      throws IOException {
    try (Snapshot snapshot = rig.snapshot();
        Directory plain = plainIndex(analysis, documents);
        DirectoryReader expected = DirectoryReader.open(plain)) {
      Map<String, String> stored = Contents.texts(snapshot);
      assertThat(List.copyOf(stored.keySet())).isEqualTo(List.copyOf(documents.keySet()));
      assertThat(stored.equals(documents)).as("the stored text").isTrue();
      assertThat(
              Contents.positions(Contents.asOneReader(snapshot))
                  .equals(Contents.positions(expected)))
          .as("postings and positions")
          .isTrue();
      assertThat(Contents.asOneReader(snapshot).getDocCount("text"))
          .isEqualTo(expected.getDocCount("text"));
      assertThat(snapshot.manifest().tokenCount()).isEqualTo(expected.getSumTotalTermFreq("text"));
      int number = 0;
      for (String id : documents.keySet()) {
        List<Integer> found = new ArrayList<>();
        for (LeafReaderContext leaf : Contents.asOneReader(snapshot).leaves()) {
          new DocumentFinder((LiveSegmentReader) leaf.reader())
              .withId(id, docId -> found.add(leaf.docBase + docId));
        }
        assertThat(found).containsExactly(number++);
      }
      checkPartitions(snapshot);
      checkChunks(analysis, snapshot, documents);
    }
  }

  private static void checkPartitions(Snapshot snapshot) throws IOException {
    for (LiveSegmentReader segment : snapshot.segments()) {
      LuceneCheck.run(segment);
    }
  }

  /** The chunk that is said to hold a document's last token does, on the line that it is on. */
  private static void checkChunks(Analysis analysis, Snapshot snapshot, Map<String, String> all)
      throws IOException {
    for (var segment : snapshot.segments()) {
      for (int document = 0; document < Math.min(20, segment.maxDoc()); document++) {
        String text = all.get(segment.documents().id(document));
        List<Token> tokens = analysis.tokens(text).stream().filter(t -> !t.isTooLong()).toList();
        if (!tokens.isEmpty()) {
          Token last = tokens.get(tokens.size() - 1);
          StoredText stored = segment.documents().text(document);
          StoredText.Chunk chunk = stored.chunk(stored.chunkIndexOf(last.position()));
          String part = new String(chunk.utf8(), UTF_8);
          Token found =
              analysis.tokens(part).stream()
                  .filter(token -> chunk.firstPosition() + token.position() == last.position())
                  .findFirst()
                  .orElseThrow();
          assertThat(found.term()).isEqualTo(last.term());
          assertThat(chunk.firstLine() + lineEnds(part, found)).isEqualTo(1 + lineEnds(text, last));
        }
      }
    }
  }

  private static long lineEnds(String text, Token before) {
    return (text.substring(0, before.start()) + ".").lines().count() - 1;
  }

  private static Map<String, String> lines(Analysis analysis, Map<String, String> files) {
    Map<String, String> documents = new LinkedHashMap<>();
    files.forEach(
        (name, text) -> {
          List<String> lines = text.lines().toList();
          for (int index = 0; index < lines.size(); index++) {
            if (!analysis.tokens(lines.get(index)).stream().allMatch(Token::isTooLong)) {
              documents.put(name + "#L" + (index + 1), lines.get(index));
            }
          }
        });
    return documents;
  }

  private static Directory plainIndex(Analysis analysis, Map<String, String> documents)
      throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String text : documents.values()) {
        TokenStream tokens =
            streamOf(analysis.tokens(text).stream().filter(token -> !token.isTooLong()).iterator());
        writer.addDocument(List.of(new TextField("text", tokens)));
      }
    }
    return directory;
  }

  private static TokenStream streamOf(Iterator<Token> tokens) {
    return new TokenStream() {
      private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
      private final PositionIncrementAttribute step =
          addAttribute(PositionIncrementAttribute.class);
      private int position = -1;

      @Override
      public boolean incrementToken() {
        if (!tokens.hasNext()) {
          return false;
        }
        Token token = tokens.next();
        term.setEmpty().append(token.term());
        step.setPositionIncrement(token.position() - position);
        position = token.position();
        return true;
      }
    };
  }
}
