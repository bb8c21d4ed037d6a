package io.termdex.cli;

import io.termdex.api.Questions;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command that asks what one route answers.
 *
 * @param question the name of the route, and of its method in {@link Questions}
 * @param operand the parameter that the command's operands give, or null if it takes none
 */
record Route(
    String command, String question, @Nullable String operand, String summary, Printer printer) {
  static final List<Route> ALL =
      List.of(
          new Route(
              "count",
              "terms",
              "word",
              "Counts words and phrases. Prints each with its occurrences and its documents.",
              new CountPrinter()),
          new Route(
              "grep",
              "matches",
              "word",
              "Prints the lines that hold a word, as file:line:text. Exits 1 if there is none.",
              new GrepPrinter()),
          new Route("search", "search", "q", "Searches, ranked by BM25.", new AnswerPrinter()),
          new Route(
              "counts", "counts", null, "Counts documents by their fields.", new AnswerPrinter()),
          new Route(
              "neighbours",
              "neighbours",
              "word",
              "Counts what follows, precedes or surrounds a word or a phrase.",
              new AnswerPrinter()),
          new Route("rows", "rows", null, "Takes documents out as rows.", new AnswerPrinter()),
          new Route("export", "export", null, "Prints the whole index.", new AnswerPrinter()));

  Method method() {
    return Arrays.stream(Questions.class.getMethods())
        .filter(method -> method.getName().equals(question))
        .findAny()
        .orElseThrow();
  }
}
