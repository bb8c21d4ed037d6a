package io.termdex.cli;

import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** One of the commands. */
interface Command {
  /** Adds its description, its operands and its options. */
  void describe(CommandSpec command);

  /** Returns the exit status. */
  int run(CommandSpec given, IndexLocation location, Shell shell) throws IOException;

  default int statusOfFailure() {
    return 1;
  }
}
