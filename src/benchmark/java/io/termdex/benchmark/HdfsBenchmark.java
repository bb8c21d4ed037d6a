package io.termdex.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "hdfs", description = "Warm lookups from HDFS, beside the local disk.")
final class HdfsBenchmark extends LoadExperiment {
  @Parameters(paramLabel = "FOLDER", description = "Any files.")
  Path folder;

  @Option(names = "--conf-dir", required = true, description = "The cluster's *-site.xml files.")
  Path confDir;

  @Override
  void run() throws Exception {
    try (HdfsFolder root = HdfsFolder.create(confDir)) {
      compare(root.uri());
    }
  }

  private void compare(String storageRoot) throws Exception {
    Map<String, String> onHdfs =
        Map.of(
            "termdex.storage-root",
            storageRoot,
            "termdex.hadoop.conf-dir",
            confDir.toString(),
            // The input is on this machine, and only lookups are timed.
            "termdex.hadoop.properties.mapreduce.framework.name",
            "local");
    try (Termdex remoteService = startTermdex(onHdfs, folder);
        Termdex localService = startTermdex(folder)) {
      TermdexIndex remote = remoteService.newIndex(false);
      TermdexIndex local = localService.newIndex(false);
      for (TermdexIndex index : List.of(remote, local)) {
        index.add(folder, Unit.FILE);
        index.awaitIdle();
      }
      compareLookups("rare words", remote, local, Words.rare(local));
      compareLookups("common words", remote, local, Words.common(local));
    }
  }

  private void compareLookups(
      String kind, TermdexIndex remote, TermdexIndex local, List<String> words) throws Exception {
    requireSamePostings(remote, local, words);
    compareLoads(
        words.size() + " " + kind, lookups("HDFS", remote, words), lookups("local", local, words));
  }
}
