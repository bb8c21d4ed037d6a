package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import io.termdex.index.IndexCheck;
import io.termdex.index.Snapshot;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.view.JobView;
import io.termdex.mapreduce.InvertedIndexReducer;
import io.termdex.mapreduce.TermKey;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.mapreduce.task.SegmentCommitter;
import io.termdex.mapreduce.task.Workspace;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.SegmentInfo;
import io.termdex.source.document.ReadOptions;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.PagedFile;
import io.termdex.storage.roots.Roots;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files a segment has, and how much of them is read and rewritten. */
class SegmentFilesIT {
  private static final int LINES = 40_000;

  @TempDir Path home;

  @Test
  void aFirstLookupVerifiesOnlyThePagesThatItReads() throws IOException {
    try (Rig rig = new Rig(home, settings -> settings.capacity = new Capacity(1, 16 << 20, 1, 1))) {
      rig.await(
          rig.submit(
              Rig.reading(Rig.by(ReadOptions.Unit.LINE)), Map.of("log", "0 first\n" + log())));
    }
    for (String kind : List.of("postings", "docs", "text")) {
      Path file = StoredFiles.find(home, ".*\\." + kind);
      byte[] bytes = Files.readAllBytes(file);
      assertThat(bytes).hasSizeGreaterThan(8 * PagedFile.PAGE_BYTES);
      Files.write(file, StoredFiles.flip(bytes, Byte.SIZE * (bytes.length / 4)));
    }

    try (Rig rig = new Rig(home);
        Snapshot snapshot = rig.snapshot()) {
      LiveSegmentReader segment = snapshot.segments().get(0);
      PostingsEnum postings = segment.postings(new Term("text", "0"));
      assertThat(postings.nextDoc()).isZero();
      assertThat(segment.documents().id(0)).isEqualTo("log#L1");
      assertThat(segment.documents().text(0).read(0, 100)).isEqualTo("0 first");

      assertThatThrownBy(rig::counts).isInstanceOf(DamagedFileException.class);
      assertThatThrownBy(() -> Contents.texts(snapshot)).isInstanceOf(DamagedFileException.class);
      Damage found = new Damage();
      IndexCheck.run(rig.indexes, found);
      assertThat(found.files()).hasSize(3);
    }
  }

  @Test
  void aCompactionCopiesLargeTablesAndJoinsTheRest() throws IOException {
    try (Rig rig = new Rig(home)) {
      rig.upload(Map.of("a", "small"));
      rig.upload(Map.of("b", "small"));
      importLog(rig);
      rig.upload(Map.of("c", "small"));
      rig.upload(Map.of("d", "small", "e", "deleted"));
      rig.await(
          rig.service.delete(IndexName.DEFAULT, new Selector(List.of("e"), List.of(), List.of())));
      SegmentInfo large = segments(rig).get(2);
      assertThat(large.tables().get(1).linesBefore()).isPositive();
      byte[] text = Files.readAllBytes(folderOf(rig, large).resolve("split-1.0.text"));
      Map<String, String> texts = texts(rig);
      var counts = rig.counts();

      rig.await(rig.service.compact(IndexName.DEFAULT));

      SegmentInfo merged = Iterables.getOnlyElement(segments(rig));
      SegmentInfo.Table small = new SegmentInfo.Table(2, 0);
      assertThat(merged.tables())
          .containsExactly(small, large.tables().get(0), large.tables().get(1), small);
      assertThat(folderOf(rig, merged).resolve("split-2.0.text")).hasBinaryContent(text);
      assertThat(merged.tokenCount()).isEqualTo(large.tokenCount() + 4);
      assertThat(merged.documentsWithTokens()).isEqualTo(LINES + 4);
      assertThat(List.copyOf(texts(rig).entrySet())).isEqualTo(List.copyOf(texts.entrySet()));
      assertThat(rig.counts()).isEqualTo(counts);
    }
  }

  @Test
  void aCompactionDoesNotCopyDamage() throws IOException {
    try (Rig rig = new Rig(home)) {
      importLog(rig);
      rig.upload(Map.of("a", "small"));
      Path file = folderOf(rig, segments(rig).get(0)).resolve("split-1.0.text");
      Files.write(file, StoredFiles.flip(Files.readAllBytes(file), 1_000_000));

      JobView job = rig.await(rig.service.compact(IndexName.DEFAULT));

      assertThat(job.error().detail()).contains(file.toString());
      assertThat(segments(rig)).hasSize(2);
    }
  }

  @Test
  void onlyTheLastWholeAttemptCountsAndTheOthersAreRemoved() throws IOException {
    try (Rig rig =
        new Rig(
            home,
            settings ->
                settings.beforeSubmit = job -> job.setReducerClass(AmongOtherAttempts.class))) {
      rig.upload(Map.of("a", "one two"));

      SegmentInfo segment = segments(rig).get(0);
      assertThat(rig.counts()).isEqualTo(Map.of("one", Map.of("a", 1), "two", Map.of("a", 1)));
      assertThat(segment.files())
          .containsOnlyKeys(
              "part-0.0.postings", "split-0.10.docs", "split-0.10.fields", "split-0.10.text");
      await()
          .untilAsserted(
              () ->
                  assertThat(folderOf(rig, segment).toFile().list())
                      .containsExactlyInAnyOrderElementsOf(segment.files().keySet()));
    }
  }

  /**
   * The local runner attempts a task only once. This leaves what a cluster might: the mapper
   * succeeds again in attempts 9 and 10, fails in 11, and is killed in 12 while it writes its
   * receipt.
   */
  public static final class AmongOtherAttempts
      extends Reducer<TermKey, BytesWritable, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      new InvertedIndexReducer().run(context);
      var output = FileOutputFormat.getOutputPath(context);
      Path folder = Path.of(output.toUri());
      TaskID mapper = new TaskID(context.getJobID(), TaskType.MAP, 0);
      for (int number = 9; number <= 12; number++) {
        var id = new TaskAttemptID(mapper, number);
        var committer =
            new SegmentCommitter(
                output, new TaskAttemptContextImpl(context.getConfiguration(), id));
        var attempt =
            new MapContextImpl<>(
                context.getConfiguration(),
                id,
                null,
                null,
                committer,
                new TaskAttemptContextImpl.DummyReporter(),
                null);
        try (Workspace workspace = new Workspace(attempt);
            OutputStream report = workspace.createReport("split-0.json")) {
          Files.copy(folder.resolve("reports/split-0.0.json"), report);
          for (String kind : List.of("docs", "fields", "text")) {
            copy(folder.resolve("split-0.0." + kind), workspace, "split-0." + kind);
          }
        }
        if (number != 11) {
          committer.commitTask(attempt);
        }
      }
      Files.write(folder.resolve("reports/map-0.12.receipt"), new byte[3]);
    }

    private static void copy(Path from, Workspace workspace, String name) throws IOException {
      Storage storage = Roots.open(from.getParent().toUri(), new Configuration(false));
      try (PagedFile file =
              PagedFile.open(storage, from.getFileName().toString(), Files.size(from));
          IndexOutput out = workspace.output().createOutput(name, IOContext.DEFAULT)) {
        out.copyBytes(file.content(), file.content().length());
      }
    }
  }

  private static void importLog(Rig rig) throws IOException {
    Files.writeString(rig.inputs.resolve("app.log"), log());
    rig.importInputs(Rig.by(ReadOptions.Unit.LINE));
  }

  /** Its lines have few distinct words, but punctuation that does not compress. */
  private static String log() {
    Random random = new Random(1);
    StringBuilder log = new StringBuilder();
    for (int line = 0; line < LINES; line++) {
      log.append("w")
          .append(random.nextInt(500))
          .append(" w")
          .append(random.nextInt(500))
          .append(" w")
          .append(random.nextInt(500))
          .append(' ');
      random.ints(110, '!', '0').forEach(log::appendCodePoint);
      log.append('\n');
    }
    return log.toString();
  }

  private static List<SegmentInfo> segments(Rig rig) throws IOException {
    return rig.indexes.get(IndexName.DEFAULT).manifest().segments().stream()
        .map(LiveSegment::info)
        .toList();
  }

  private static Path folderOf(Rig rig, SegmentInfo segment) throws IOException {
    return Path.of(
        rig.storage.uri(rig.indexes.get(IndexName.DEFAULT).folder().segment(segment.name())));
  }

  private static Map<String, String> texts(Rig rig) throws IOException {
    try (Snapshot snapshot = rig.snapshot()) {
      return Contents.texts(snapshot);
    }
  }
}
