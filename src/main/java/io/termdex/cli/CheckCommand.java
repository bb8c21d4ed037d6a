package io.termdex.cli;

import io.termdex.engine.Termdex;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Reads the whole storage root, and lists the files that are damaged or missing. */
final class CheckCommand implements Command {
  private static final int DAMAGED = 2;

  @Override
  public void describe(CommandSpec command) {
    command
        .usageMessage()
        .description(
            "Reads the whole root, and changes nothing. Exits 2 if a file is damaged or missing.");
  }

  @Override
  public int run(CommandSpec given, IndexLocation location, Shell shell) throws IOException {
    if (location.isServer()) {
      throw new ParameterException(
          given.commandLine(),
          "A check reads the files themselves. Give the service's --root, which it may share.");
    }
    try (Termdex engine = location.openToRead()) {
      Termdex.Checked checked = engine.check();
      for (String file : checked.damagedFiles()) {
        shell.print("Damaged: " + file);
      }
      shell.print(
          "Checked %s. Indexes: %d. Jobs: %d. Damaged files: %d."
              .formatted(
                  engine.storage().uri(""),
                  checked.indexes(),
                  checked.jobs(),
                  checked.damagedFiles().size()));
      return checked.damagedFiles().isEmpty() ? 0 : DAMAGED;
    }
  }
}
