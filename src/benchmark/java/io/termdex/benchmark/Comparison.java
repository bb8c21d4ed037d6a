package io.termdex.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The rounds of two sides. */
record Comparison<T>(String firstName, List<T> first, String secondName, List<T> second) {
  void print(String what, ToDoubleFunction<T> measure) {
    Spread left = Spread.of(first.stream().mapToDouble(measure));
    Spread right = Spread.of(second.stream().mapToDouble(measure));
    System.out.printf(
        Locale.ROOT,
        "%s: %s %s, %s %s; ratio %.2f, inverse %.2f%n",
        what,
        firstName,
        left,
        secondName,
        right,
        left.median() / right.median(),
        right.median() / left.median());
  }
}
