package io.termdex.benchmark;

import io.termdex.benchmark.building.AppendBenchmark;
import io.termdex.benchmark.building.BillionsBenchmark;
import io.termdex.benchmark.building.BuildBenchmark;
import io.termdex.benchmark.building.EventsBenchmark;
import io.termdex.benchmark.building.FilesBenchmark;
import io.termdex.benchmark.building.FormatsBenchmark;
import io.termdex.benchmark.building.FreshnessBenchmark;
import io.termdex.benchmark.building.LogsBenchmark;
import io.termdex.benchmark.building.ReimportBenchmark;
import io.termdex.benchmark.building.ScalingBenchmark;
import io.termdex.benchmark.building.TextbookBenchmark;
import io.termdex.benchmark.building.UploadBenchmark;
import io.termdex.benchmark.cluster.HdfsBenchmark;
import io.termdex.benchmark.cluster.YarnJobsBenchmark;
import io.termdex.benchmark.cluster.YarnUploadsBenchmark;
import io.termdex.benchmark.querying.CommandsBenchmark;
import io.termdex.benchmark.querying.FeaturesBenchmark;
import io.termdex.benchmark.querying.LookupBenchmark;
import io.termdex.benchmark.querying.ManyUploadsBenchmark;
import io.termdex.benchmark.querying.MatchesBenchmark;
import io.termdex.benchmark.querying.NeighboursBenchmark;
import io.termdex.benchmark.querying.OverlapBenchmark;
import io.termdex.benchmark.querying.PagingBenchmark;
import io.termdex.benchmark.querying.RequestsBenchmark;
import io.termdex.benchmark.querying.SegmentsBenchmark;
import io.termdex.benchmark.querying.SnippetBenchmark;
import io.termdex.benchmark.s3.S3Benchmark;
import io.termdex.benchmark.tables.TablesBenchmark;
import io.termdex.benchmark.versions.VersionsBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code scripts/benchmark}. */
@Command(
    name = "scripts/benchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      BuildBenchmark.class,
      FormatsBenchmark.class,
      TextbookBenchmark.class,
      ReimportBenchmark.class,
      ScalingBenchmark.class,
      UploadBenchmark.class,
      ManyUploadsBenchmark.class,
      LookupBenchmark.class,
      CommandsBenchmark.class,
      RequestsBenchmark.class,
      FeaturesBenchmark.class,
      HdfsBenchmark.class,
      S3Benchmark.class,
      YarnUploadsBenchmark.class,
      YarnJobsBenchmark.class,
      PagingBenchmark.class,
      SnippetBenchmark.class,
      TablesBenchmark.class,
      VersionsBenchmark.class,
      FilesBenchmark.class,
      LogsBenchmark.class,
      EventsBenchmark.class,
      AppendBenchmark.class,
      FreshnessBenchmark.class,
      BillionsBenchmark.class,
      SegmentsBenchmark.class,
      NeighboursBenchmark.class,
      MatchesBenchmark.class,
      OverlapBenchmark.class
    })
public final class Benchmark {

  private Benchmark() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }
}
