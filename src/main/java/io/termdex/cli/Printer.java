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
   * @param asking asks the question. A printer may change the parameters before it calls this
   */
  int print(Parameters parameters, Shell shell, IOConsumer<Backend.Reply> asking)
      throws IOException;

  /** The route's parameters that the command has no option for. */
  default Set<String> fixedParameters() {
    return Set.of();
  }

  /** How many operands it takes, as a picocli arity, if its route has any. */
  default String operands() {
    return "0..1";
  }

  default int statusOfFailure() {
    return 1;
  }

  /** Warns of the values that a lenient question left out, since CSV and text cannot say so. */
  static void tellLeftOut(@Nullable Long leftOut, Shell shell) {
    if (leftOut != null && leftOut > 0) {
      shell.tell("termdex: values that could not be read, and were left out: " + leftOut);
    }
  }
}
