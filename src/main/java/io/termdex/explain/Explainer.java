package io.termdex.explain;

import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.analysis.AnalyzerName;
import io.termdex.mapreduce.launch.HadoopJob;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.mapreduce.launch.SegmentJob;
import io.termdex.mapreduce.launch.local.LocalLauncher;
import io.termdex.mapreduce.report.SegmentOutput;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.mapreduce.task.Capacity;
import io.termdex.mapreduce.task.IndexPlan;
import io.termdex.mapreduce.task.PackedInputs;
import io.termdex.source.document.InlineDocument;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.ScratchFolder;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Json;
import io.termdex.storage.roots.Roots;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.lucene.util.IOUtils;

/**
 * Runs the indexing job on a small input, in this JVM and in a scratch folder. It needs neither the
 * storage root nor a cluster.
 */
public final class Explainer {
  private static final List<Integer> PARTITION_COUNTS = List.of(1, 2, 4, 8);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
  private static final String PLAN = "plan.json";
  private static final String SEGMENT = "segment";

  /** One task runs at a time, so an explanation takes one core and little heap from other work. */
  private static final Capacity ONE_SMALL_TASK = new Capacity(1, 4L << 20, 1, 0);

  /** Nothing is extracted from inline text or unpacked, so only the size of a line needs room. */
  private static final ReadLimits LIMITS =
      new ReadLimits(SmallInput.MAX_TEXT_BYTES, 0, Duration.ZERO, 0, 0, 1, Long.MAX_VALUE);

  private final Semaphore turn = new Semaphore(1, /* fair= */ true);
  private final Path scratch;
  private final Launcher launcher;

  public Explainer(Configuration hadoop, ScratchFolder scratch) {
    var local = new Configuration(hadoop);
    local.set(FileSystem.FS_DEFAULT_NAME_KEY, FileSystem.DEFAULT_FS);
    // A cluster's settings may name hosts that each job is to ask for tokens, or tell of its end.
    local.unset(MRJobConfig.JOB_NAMENODES);
    local.unset(MRJobConfig.MR_JOB_END_NOTIFICATION_URL);
    this.scratch = scratch.path();
    this.launcher = new LocalLauncher(local, ONE_SMALL_TASK, scratch.path());
  }

  public Explanation explain(SmallInput input, AnalyzerName analyzer, int partitions)
      throws IOException {
    if (!PARTITION_COUNTS.contains(partitions)) {
      throw RefusedException.invalid("invalid_parameter", "'partitions' must be 1, 2, 4 or 8.");
    }
    if (input.ids().isEmpty()) {
      throw RefusedException.invalid("no_files", "'documents' is empty. Send at least one.");
    }
    awaitTurn();
    try {
      Path folder = Files.createTempDirectory(scratch, "explain");
      try (Closeable ignored = () -> IOUtils.rm(folder)) {
        Storage storage = Roots.open(folder.toUri(), launcher.configuration());
        IndexPlan plan = storePlan(input, analyzer, partitions, folder);
        Job job = SegmentJob.create(launcher, storage, plan, PLAN, SEGMENT);
        Tap.install(job, folder);
        run(job);
        SegmentOutput output = SegmentOutput.read(storage, SEGMENT, plan, null);
        refuseIfSkipped(storage, output);
        return new Traces(storage, folder, output.info(), input.ids()).read(analyzer, partitions);
      }
    } finally {
      turn.release();
    }
  }

  private void awaitTurn() throws InterruptedIOException {
    try {
      if (!turn.tryAcquire(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new RefusedException(
            RefusedException.Kind.UNAVAILABLE,
            "overloaded",
            "Too many explanations are under way. Try again shortly.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting to explain");
    }
  }

  /** Gives each document a split, as the textbook does. The planner would pack them into one. */
  private static IndexPlan storePlan(
      SmallInput input, AnalyzerName analyzer, int partitions, Path folder) throws IOException {
    List<PackedInputs> splits = new ArrayList<>();
    for (InlineDocument document : input.documents()) {
      Path path = folder.resolve("document-" + splits.size());
      try (var out = new DataOutputStream(Files.newOutputStream(path))) {
        document.writeTo(out, "");
      }
      var file =
          new InputFile(
              InputFile.Kind.INLINE, document.id(), path.toUri(), 0, Files.size(path), 0, Set.of());
      splits.add(PackedInputs.of(List.of(new IndexPlan.Input(0, FileSlice.of(file)))));
    }
    var plan =
        new IndexPlan(
            new Analysis(analyzer, Analysis.NEWEST_VERSION),
            /* storeText= */ false,
            LIMITS,
            List.of(new IndexPlan.Request(ReadOptions.DEFAULTS, 0, Instant.now())),
            splits,
            partitions);
    try (OutputStream out = Files.newOutputStream(folder.resolve(PLAN))) {
      Json.of(plan).writeTo(out);
    }
    return plan;
  }

  private void run(Job job) throws IOException {
    try (HadoopJob running = launcher.submit(job)) {
      HadoopJob.Status status = running.status();
      while (!status.ended()) {
        running.pause();
        status = running.status();
      }
      if (status.failure() != null) {
        throw new IOException("The job to explain failed: " + status.failure());
      }
    }
  }

  /** A real job would skip such a document. Here it would just seem to have no words. */
  private static void refuseIfSkipped(Storage storage, SegmentOutput output) throws IOException {
    try (var skips = new SkipReader(storage)) {
      for (SegmentOutput.SliceOutcome read : output.reads()) {
        skips.forEach(
            read,
            skip -> {
              throw RefusedException.invalid(
                  "unreadable_document",
                  "A job would skip '%s'. %s"
                      .formatted(read.input().slice().file().source(), skip.detail()));
            });
      }
    }
  }
}
