package io.termdex.benchmark.experiment;

import static java.util.Objects.requireNonNullElse;

import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.input.Unit;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of a command that takes either a folder or generated logs. */
public final class InputOptions {
  @Parameters(paramLabel = "FOLDER", arity = "0..1", description = "Plain text files.")
  private @Nullable Path folder;

  @Option(
      names = "--log-lines",
      paramLabel = "N",
      description = "Generates so many log lines, in place of FOLDER.")
  private long logLines;

  @Option(
      names = "--unit",
      description = "What a document is: file or line. It is line for --log-lines, or else file.")
  private @Nullable Unit unit;

  public Unit unit() {
    return requireNonNullElse(unit, folder == null ? Unit.LINE : Unit.FILE);
  }

  /** As {@link #prepare}, with so many lines if the command line names no input. */
  public Path prepareOrGenerate(Experiment experiment, long lines) throws IOException {
    if (folder == null && logLines == 0) {
      logLines = lines;
    }
    return prepare(experiment);
  }

  /** Returns the folder to index, once it has generated the logs if they are asked for. */
  public Path prepare(Experiment experiment) throws IOException {
    if ((folder != null) == (logLines > 0)) {
      throw experiment.usageError("Give either a FOLDER or --log-lines.");
    }
    if (folder != null) {
      return experiment.existingFolder(folder);
    }
    Path logs = experiment.newFolder("logs");
    LogLines.writeLines(logs, logLines);
    return logs;
  }
}
