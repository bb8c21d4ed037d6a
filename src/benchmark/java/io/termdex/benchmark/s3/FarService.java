package io.termdex.benchmark.s3;

import io.termdex.benchmark.measure.Stopwatch;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.testing.S3Relay;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

/** A service, and the relay that sees all its requests to S3. */
record FarService(Termdex termdex, S3Relay relay) implements AutoCloseable {
  /** Does some work, and notes the requests that began and ended meanwhile. */
  <T> Traffic<T> watch(Callable<T> work) throws Exception {
    Cpu before = Cpu.spent();
    Stopwatch stopwatch = Stopwatch.start();
    T result = work.call();
    double seconds = stopwatch.seconds();
    List<S3Relay.Answered> calls =
        relay.takeAnswered().stream()
            .filter(answered -> answered.call().startNanos() >= stopwatch.startNanos())
            .toList();
    return new Traffic<>(result, stopwatch.startNanos(), seconds, calls, Cpu.spent().minus(before));
  }

  @Override
  public void close() throws IOException {
    try (relay) {
      termdex.close();
    }
  }
}
