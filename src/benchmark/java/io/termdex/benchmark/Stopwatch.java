package io.termdex.benchmark;

import java.util.concurrent.Callable;

/** Wall-clock time since a start. */
record Stopwatch(long startNanos) {
  static Stopwatch start() {
    return new Stopwatch(System.nanoTime());
  }

  static double secondsOf(Callable<?> work) throws Exception {
    Stopwatch stopwatch = start();
    work.call();
    return stopwatch.seconds();
  }

  double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
