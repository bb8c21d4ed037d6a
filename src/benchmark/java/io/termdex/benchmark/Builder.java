package io.termdex.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import tools.jackson.databind.json.JsonMapper;

/**
 * A peer that builds an index in a JVM of its own. The JVM lives across rounds, so it is as warm as
 * the service: each line on its input asks for a round, and it answers with a line of JSON.
 */
final class Builder implements AutoCloseable {
  private final Process process;

  Builder(Jvm jvm, Class<?> mainClass, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass.getName()));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    process = jvm.start(command, Redirect.PIPE);
  }

  Build build() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    String answer = process.inputReader(UTF_8).readLine();
    if (answer == null) {
      throw new IOException("The peer exited; its error is above");
    }
    return JsonMapper.shared().readValue(answer, Build.class);
  }

  /** The peer's end of the exchange. */
  static void serve(Callable<Build> round) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (requests.readLine() != null) {
      System.out.println(JsonMapper.shared().writeValueAsString(round.call()));
    }
  }

  @Override
  public void close() {
    Jvm.stop(process);
  }
}
