package io.termdex.app;

import io.termdex.cli.Commands;

/**
 * Runs one command, or with none starts the service. It is separate from {@link
 * TermdexApplication}, so that a command does not load the service's classes.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (Commands.areMeantBy(args)) {
      System.exit(Commands.run(args));
    }
    TermdexApplication.main(args);
  }
}
