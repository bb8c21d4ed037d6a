package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.termdex.RefusedException;
import io.termdex.settings.BadSettingException;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.remote.S3Fault;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.lucene.util.IOUtils;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Reads a command line, runs its command, and turns a failure into a sentence and an exit status.
 */
public final class Commands {
  /** What a shell reports for a process that wrote to a closed pipe. */
  private static final int PIPE_CLOSED = 141;

  /** An argument of the service, such as {@code --server.port=80}. */
  private static final Pattern FOR_THE_SERVICE =
      Pattern.compile("(?s)--([\\w-]+\\..*|(debug|trace)(=.*)?)");

  private final Shell shell;
  private final Map<String, Command> byName = new LinkedHashMap<>();

  Commands(Shell shell) {
    this.shell = shell;
    byName.put("index", new IndexCommand());
    Route.ALL.forEach(route -> byName.put(route.command(), new QuestionCommand(route)));
    byName.put("overlap", new OverlapCommand());
    byName.put("check", new CheckCommand());
  }

  /** Whether the arguments ask for a command, and not for the service. */
  public static boolean areMeantBy(String... arguments) {
    return !Arrays.stream(arguments).allMatch(FOR_THE_SERVICE.asMatchPredicate());
  }

  /** Returns the exit status. */
  public static int run(String... arguments) {
    return new Commands(Shell.ofThisProcess()).execute(arguments);
  }

  int execute(String... arguments) {
    Command command = arguments.length == 0 ? null : byName.get(arguments[0]);
    int failed = command == null ? 1 : command.statusOfFailure();
    try {
      requireDecoded(arguments);
      // A setting may have any name, so picocli is not shown those.
      List<String> settings = new ArrayList<>();
      List<String> others = new ArrayList<>();
      for (String argument : arguments) {
        (IndexLocation.isSetting(argument) && !others.contains("--") ? settings : others)
            .add(argument);
      }
      ParseResult parsed =
          parser(command == null ? byName.keySet() : Set.of(arguments[0]))
              .parseArgs(others.toArray(String[]::new));
      Integer helped = CommandLine.executeHelpRequest(parsed);
      int status;
      if (helped != null) {
        status = helped;
      } else if (!parsed.hasSubcommand()) {
        throw new ParameterException(parsed.commandSpec().commandLine(), "Name a command.");
      } else if (command == null) {
        status = new CommandLine.RunLast().execute(parsed); // The script of completions.
      } else {
        CommandSpec given = parsed.subcommand().commandSpec();
        status = command.run(given, new IndexLocation(given, settings), shell);
      }
      shell.out().flush();
      return status;
    } catch (ParameterException wrong) {
      shell.tell(wrong.getMessage());
      shell.tell(
          "See '%s --help'.".formatted(wrong.getCommandLine().getCommandSpec().qualifiedName()));
      return failed;
    } catch (IOException | RuntimeException failure) {
      if (shell.hasLostItsReader()) {
        return PIPE_CLOSED;
      }
      IOUtils.closeWhileHandlingException(shell.out()::flush);
      shell.tell("termdex: " + describe(failure));
      return failed;
    }
  }

  /** Java puts U+FFFD for bytes that its locale cannot read, and the rest would be another word. */
  private static void requireDecoded(String... arguments) {
    if (Arrays.stream(arguments).anyMatch(argument -> argument.contains("\uFFFD"))) {
      throw RefusedException.invalid(
          "undecodable_argument",
          "An argument is not in this locale's encoding. For UTF-8, set LC_ALL=C.UTF-8.");
    }
  }

  /**
   * Builds a parser for only these commands, because declaring a command's options slows the start.
   */
  private CommandLine parser(Set<String> names) {
    CommandSpec root =
        CommandSpec.create()
            .name("termdex")
            .mixinStandardHelpOptions(true)
            .version(
                "Termdex "
                    + requireNonNullElse(
                        Commands.class.getPackage().getImplementationVersion(), "(not packaged)"));
    root.usageMessage()
        .description(
            "Indexes files, and says exactly where words occur. With no command, it serves HTTP.",
            "Any of the service's settings may be given too, as in --termdex.limits.query.time=5m.");
    for (String name : names) {
      CommandSpec command =
          CommandSpec.create().mixinStandardHelpOptions(true).version(root.version());
      command.usageMessage().sortOptions(false).abbreviateSynopsis(true).width(100);
      IndexLocation.describe(command);
      requireNonNull(byName.get(name)).describe(command);
      root.addSubcommand(name, command);
    }
    if (names.size() > 1) {
      root.addSubcommand(
          "generate-completion", new CommandLine(new AutoComplete.GenerateCompletion()));
    }
    return new CommandLine(root)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false) // A word may start with @.
        .setColorScheme(Help.defaultColorScheme(shell.showsColour() ? Help.Ansi.ON : Help.Ansi.OFF))
        .setOut(new PrintWriter(shell.out(), true, UTF_8));
  }

  private static String describe(Throwable failure) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof RefusedException refusal) {
        return "%s (%s)".formatted(refusal.getMessage(), refusal.code());
      }
      if (cause instanceof BadSettingException) {
        return String.valueOf(cause.getMessage());
      }
    }
    return Damage.describe(failure)
        .map(Damage::advice)
        .or(() -> S3Fault.of(failure).map(S3Fault::getMessage))
        .orElseGet(() -> ExceptionUtils.getRootCauseMessage(failure));
  }
}
