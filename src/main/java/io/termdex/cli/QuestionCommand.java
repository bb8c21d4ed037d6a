package io.termdex.cli;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Asks one {@link Route}, and prints its answer. */
final class QuestionCommand implements Command {
  private final Route route;

  QuestionCommand(Route route) {
    this.route = route;
  }

  @Override
  public void describe(CommandSpec command) {
    command.usageMessage().description(route.summary());
    Set<String> leftOut = new HashSet<>(route.printer().fixedParameters());
    String operand = route.operand();
    if (operand != null) {
      leftOut.add(operand);
      command.addPositional(
          PositionalParamSpec.builder()
              .type(List.class)
              .auxiliaryTypes(String.class)
              .paramLabel(operand.equals("q") ? "QUERY" : "WORD")
              .arity(route.printer().operands())
              .required(route.printer().operands().startsWith("1"))
              .index(route.printer().operands().endsWith("*") ? "0..*" : "0")
              .description(
                  "Put one that has spaces in quotation marks, and -- before one that starts with -")
              .build());
    }
    parameters().describe(command, leftOut);
  }

  @Override
  public int run(CommandSpec given, IndexLocation location, Shell shell) throws IOException {
    Parameters parameters = parameters();
    parameters.read(given);
    String operand = route.operand();
    List<String> operands =
        operand == null ? List.of() : given.positionalParameters().get(0).stringValues();
    if (operand != null && !operands.isEmpty()) {
      parameters.set(operand, operands.size() == 1 ? operands.get(0) : operands);
    }
    try (Backend backend = location.forReading()) {
      return route
          .printer()
          .print(parameters, shell, reply -> backend.ask(route, parameters, reply));
    }
  }

  @Override
  public int statusOfFailure() {
    return route.printer().statusOfFailure();
  }

  private Parameters parameters() {
    return new Parameters(List.of(route.method().getParameterTypes()));
  }
}
