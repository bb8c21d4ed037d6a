package io.termdex.benchmark;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "textbook", description = "Build time, beside the textbook MapReduce program.")
final class TextbookBenchmark extends Experiment {
  @Parameters(paramLabel = "FOLDER", description = "Plain text files.")
  Path folder;

  @Option(names = "--files", description = "How many of them to take.")
  int files = 1000;

  @Override
  void run() throws Exception {
    Path sample = Corpus.under(folder).copySample(files, newFolder("sample"));
    System.out.printf("%d bytes%n", Corpus.under(sample).bytes());
    try (Termdex termdex = startTermdex(sample);
        Builder textbook =
            new Builder(jvm(), TextbookBuilder.class, sample, newFolder("textbook"))) {
      inTurn(
              new Side<>(
                  "Termdex",
                  () -> termdex.newIndex("whitespace", false).buildAndDelete(sample, Unit.FILE)),
              new Side<>("textbook", textbook::build))
          .print("build, s", Build::seconds);
    }
  }
}
