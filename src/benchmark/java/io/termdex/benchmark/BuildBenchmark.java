package io.termdex.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "build", description = "Build time and index size, beside Lucene's IndexWriter.")
final class BuildBenchmark extends Experiment {
  @Parameters(paramLabel = "FOLDER", description = "Plain text files.")
  Path folder;

  @Option(names = "--store-text", description = "Both sides store the text.")
  boolean storeText;

  @Option(names = "--unit", description = "What a document is: file or line.")
  Unit unit = Unit.FILE;

  @Override
  void run() throws Exception {
    try (Termdex termdex = startTermdex(folder)) {
      TermdexIndex first = termdex.newIndex(storeText);
      long documents = first.build(folder, unit).documents();
      Corpus corpus = new Corpus(first.files());
      first.delete();
      System.out.printf(
          "%d files, %d bytes, %d documents%n", corpus.files().size(), corpus.bytes(), documents);

      List<String> names = corpus.files().stream().map(Path::toString).toList();
      Path list = Files.write(newFolder("list").resolve("files"), names);
      try (Builder lucene =
          new Builder(
              jvm(), LuceneBuilder.class, list, newFolder("lucene"), unit.name(), storeText)) {
        requireEqual("the number of documents", documents, lucene.build().documents());
        // Checking the answers took each side through a round.
        warmUps--;
        Comparison<Build> builds =
            inTurn(
                new Side<>(
                    "Termdex", () -> termdex.newIndex(storeText).buildAndDelete(folder, unit)),
                new Side<>("Lucene", lucene::build));
        builds.print("build, s", Build::seconds);
        builds.print("index size, MB", Build::megabytes);
      }

      DoubleStream.Builder reads = DoubleStream.builder();
      for (int round = 0; round < rounds; round++) {
        reads.add(Stopwatch.secondsOf(() -> Corpus.under(folder).read()));
      }
      System.out.println("only listing and reading the files, s: " + Spread.of(reads.build()));
    }
  }
}
