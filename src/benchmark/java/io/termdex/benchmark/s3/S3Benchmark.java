package io.termdex.benchmark.s3;

import io.termdex.benchmark.experiment.Experiment;
import io.termdex.benchmark.experiment.InputOptions;
import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.measure.Build;
import io.termdex.benchmark.measure.Side;
import io.termdex.benchmark.measure.Spread;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.benchmark.sides.TermdexIndex;
import io.termdex.testing.TestMinio;
import io.termdex.testing.TestS3;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "s3",
    description =
        "Requests and times with a root on MinIO, behind a relay that delays each request. Without"
            + " a FOLDER, the part 'build' generates 4 million log lines.")
public final class S3Benchmark extends Experiment {
  private static final long DEFAULT_LOG_LINES = 4_000_000;
  private static final long INPUT_BYTES = 80_000_000;

  enum Part {
    LOOKUPS,
    IDLE,
    UPLOAD,
    BUILD,
    INPUT
  }

  @Mixin InputOptions input;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "Some of lookups, idle, upload, build and input.")
  Set<Part> parts = EnumSet.noneOf(Part.class);

  @Option(names = "--delay", paramLabel = "MS", description = "What is added to each request.")
  int delayMillis = 30;

  @Option(names = "--segments", description = "How many logs of 8 MB the lookups are in.")
  int segments = 50;

  @Option(names = "--indexes", description = "How many indexes the idle services have.")
  int indexes = 1000;

  @Option(names = "--seconds", description = "How long the idle services are watched.")
  int idleSeconds = 60;

  @Option(names = "--list-requests", description = "Also prints each request, with its times.")
  boolean listsRequests;

  @Override
  protected void run() throws Exception {
    if (rounds < 1 || segments < 1 || indexes < 1 || idleSeconds < 1) {
      throw usageError("--rounds, --segments, --indexes and --seconds must be 1 or more.");
    }
    jvmOptions.add(TestS3.NO_METADATA);
    try (var minio = new TestMinio()) {
      var store =
          new FarStore(minio, Duration.ofMillis(delayMillis), listsRequests, this::startTermdex);
      for (Part part : parts.isEmpty() ? EnumSet.allOf(Part.class) : parts) {
        switch (part) {
          case LOOKUPS -> new FirstQuestions(store, newFolder("logs"), segments).measure(rounds);
          case IDLE -> IdleServices.measure(store, indexes, Duration.ofSeconds(idleSeconds));
          case UPLOAD -> SmallUploads.measure(store);
          case BUILD -> build(store);
          case INPUT -> readLog(store, minio);
        }
      }
    }
  }

  private void build(FarStore store) throws Exception {
    Path folder = input.prepareOrGenerate(this, DEFAULT_LOG_LINES);
    List<Traffic<Build>> toS3 = new ArrayList<>();
    try (FarService far = store.startWriter(store.newRoot(), Map.of(), folder);
        Termdex near = startTermdex(folder)) {
      List<Side<Build>> sides =
          List.of(
              new Side<>(
                  "S3",
                  () -> {
                    TermdexIndex index = far.termdex().newIndex(true);
                    Traffic<Build> build = far.watch(() -> index.build(folder, input.unit()));
                    toS3.add(build);
                    index.delete();
                    return build.result();
                  }),
              new Side<>("disk", () -> near.newIndex(true).buildAndDelete(folder, input.unit())));
      firstBuilds(sides).printTime("first build, s", Build::seconds);
      var warm = warmBuilds(sides);
      requireSameDocuments(warm);
      warm.printTime("warm build, s", Build::seconds);
    }
    List<Traffic<Build>> timed = toS3.subList(toS3.size() - rounds, toS3.size());
    store.print("a warm build", timed);
    System.out.printf(
        "  %.0f MB of index; CPU, s: Termdex %s, MinIO %s, the relay %s%n",
        timed.get(0).result().megabytes(),
        Spread.of(timed.stream().mapToDouble(build -> build.cpu().termdex())),
        Spread.of(timed.stream().mapToDouble(build -> build.cpu().minio())),
        Spread.of(timed.stream().mapToDouble(build -> build.cpu().relay())));
  }

  /** The root is on a local disk, so that all requests are for the input. */
  private void readLog(FarStore store, TestMinio minio) throws Exception {
    Path log = newFolder("log").resolve("app.log");
    var lines = new LogLines();
    lines.appendBytes(log, INPUT_BYTES);
    URI folder = store.newRoot();
    minio
        .client()
        .putObject(
            request -> request.bucket(folder.getHost()).key(TestMinio.prefix(folder) + "app.log"),
            log);
    try (FarService service = store.start(Map.of("termdex.allowed-paths", folder.toString()))) {
      List<Traffic<Build>> builds = new ArrayList<>();
      for (int round = 0; round < warmUps + rounds; round++) {
        TermdexIndex index = service.termdex().newIndex(true);
        Jvm.awaitQuiet();
        Traffic<Build> build = service.watch(() -> index.build(folder + "/app.log", "&unit=line"));
        requireEqual("the number of lines", lines.lines(), build.result().documents());
        builds.add(build);
      }
      store.print("an 80 MB log from S3, by line", builds.subList(warmUps, builds.size()));
    }
  }
}
