package io.termdex.cli;

import java.io.IOException;
import java.util.Set;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Shows the answer to a {@link Route}. */
interface Printer {
  /**
   * Returns the exit status.
   *
   * @param asking asks with the parameters as they are by then
   */
  int print(Parameters parameters, Shell shell, IOConsumer<Backend.Reply> asking)
      throws IOException;

  /** The route's parameters that the command has no option for. */
  default Set<String> fixedParameters() {
    return Set.of();
  }

  /** How many operands it takes, if its route has any. */
  default String operands() {
    return "0..1";
  }

  default int statusOfFailure() {
    return 1;
  }

  /** A stream has no place of its own to say what it lacks. */
  static void tellLeftOut(@Nullable Long leftOut, Shell shell) {
    if (leftOut != null && leftOut > 0) {
      shell.tell("termdex: values that could not be read, and were left out: " + leftOut);
    }
  }
}
