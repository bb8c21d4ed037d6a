package io.termdex.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.termdex.RefusedException;
import io.termdex.api.AddParameters;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import me.tongfei.progressbar.InteractiveConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import tools.jackson.databind.JsonNode;

/** Imports paths, waits for the job, and says what it did. */
final class IndexCommand implements Command {
  private static final int SKIPPED_SOME = 2;
  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final Pattern WITH_SCHEME =
      Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]+:(?://[^/]*)?)(/.*)?");

  @Override
  public void describe(CommandSpec command) {
    command
        .usageMessage()
        .description("Indexes files, folders, globs and tables. Exits 2 if something was skipped.");
    command.addPositional(
        PositionalParamSpec.builder()
            .type(List.class)
            .auxiliaryTypes(String.class)
            .paramLabel("PATH")
            .arity("1..*")
            .required(true)
            .index("0..*")
            .description("A local path, or a URI such as hdfs://namenode/logs")
            .build());
    parameters().describe(command, Set.of());
  }

  @Override
  public int run(CommandSpec given, IndexLocation location, Shell shell) throws IOException {
    Parameters parameters = parameters();
    parameters.read(given);
    List<String> paths = new ArrayList<>();
    List<String> fileSystems = new ArrayList<>(List.of("file:/"));
    for (String path : given.positionalParameters().get(0).stringValues()) {
      Matcher uri = WITH_SCHEME.matcher(path);
      if (path.isEmpty()) {
        throw new ParameterException(
            given.commandLine(), "A path is empty. The current folder is '.'.");
      }
      paths.add(uri.matches() ? path : "file:" + Path.of(path).toAbsolutePath().normalize());
      if (uri.matches() && !path.startsWith("iceberg:")) {
        fileSystems.add(uri.group(1) + "/");
      }
    }
    try (var interruption = new Interruption();
        Backend backend = location.forWriting(fileSystems, shell)) {
      JsonNode job = await(backend.importPaths(parameters, paths), backend, interruption, shell);
      int status = report(job, backend, shell);
      shell.out().flush();
      backend.tidy(interruption::hasCome);
      return status;
    }
  }

  private static JsonNode await(
      JsonNode accepted, Backend backend, Interruption interruption, Shell shell)
      throws IOException {
    String id = accepted.path("id").asString();
    JsonNode job = accepted;
    try (ProgressBar bar = shell.showsProgress() ? barOn(shell) : null) {
      while (job.path("state").asString().matches("queued|running")) {
        if (interruption.hasCome()) {
          backend.cancel(id);
        } else {
          Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
        job = backend.job(id);
        if (bar != null) {
          bar.stepTo(Math.round(100 * job.path("progress").asDouble()));
        }
      }
    }
    return job;
  }

  private static ProgressBar barOn(Shell shell) {
    return new ProgressBarBuilder()
        .setTaskName("Indexing")
        .setInitialMax(100)
        .setUpdateIntervalMillis(200)
        .clearDisplayOnFinish()
        .setConsumer(new InteractiveConsoleProgressBarConsumer(shell.err(), 80))
        .setStyle(ProgressBarStyle.ASCII)
        .build();
  }

  private static int report(JsonNode job, Backend backend, Shell shell) throws IOException {
    JsonNode result = job.path("result");
    String state = job.path("state").asString();
    if (state.matches("succeeded|partial")) {
      var line =
          new StringBuilder(
              "Index '%s': documents %d, tokens %d"
                  .formatted(
                      job.path("index").asString(),
                      result.path("documents").asLong(),
                      result.path("tokens").asLong()));
      for (String count :
          List.of(
              "replaced", "deleted", "unchanged", "hidden", "missing", "skipped", "longTokens")) {
        if (result.path(count).asLong() > 0) {
          line.append(", ").append(count).append(' ').append(result.path(count).asLong());
        }
      }
      shell.print(line.toString());
      for (Map.Entry<String, JsonNode> way : result.path("readAs").properties()) {
        shell.print("Files read as %s: %d".formatted(way.getKey(), way.getValue().asLong()));
      }
    }
    for (String cursor = null; result.path("skipped").asLong(0) > 0; ) {
      JsonNode page = backend.skipped(job.path("id").asString(), cursor);
      for (JsonNode skip : page.path("skipped")) {
        shell.print(
            "Skipped %s: %s (%s)"
                .formatted(
                    skip.path("document").asString(),
                    skip.path("detail").asString(),
                    skip.path("code").asString()));
      }
      if (!page.path("next").isString()) {
        break;
      }
      cursor = page.path("next").asString();
    }
    if (state.equals("failed")) {
      throw RefusedException.invalid(
          job.at("/error/code").asString(),
          "Nothing was indexed. " + job.at("/error/detail").asString());
    }
    if (state.equals("cancelled")) {
      shell.tell("termdex: The job was cancelled, and the index is as it was.");
      return 1;
    }
    return state.equals("partial") ? SKIPPED_SOME : 0;
  }

  private static Parameters parameters() {
    return new Parameters(List.of(AddParameters.class));
  }
}
