package io.termdex.benchmark.s3;

import io.termdex.testing.S3Relay.Answered;
import io.termdex.testing.S3Relay.Call;
import java.util.Comparator;
import java.util.List;

/** What some work gave, and what it asked of S3. */
record Traffic<T>(T result, long startNanos, double seconds, List<Answered> calls, Cpu cpu) {
  /** The kinds of request that Amazon prices apart. */
  enum Price {
    GET,
    /** POST and listings too. */
    PUT,
    DELETE;

    static Price of(Call call) {
      if (call.method().equals("DELETE") || call.target().matches(".*\\?delete\\b.*")) {
        return DELETE;
      }
      boolean lists = call.target().matches(".*[?&](list-type|uploads)\\b.*");
      return call.method().matches("GET|HEAD") && !lists ? GET : PUT;
    }
  }

  /** Leaves out a replica's look for commits, which comes each second whatever it is asked. */
  Traffic<T> withoutLooks() {
    List<Answered> own =
        calls.stream().filter(each -> !each.call().target().endsWith("/writer/lease")).toList();
    return new Traffic<>(result, startNanos, seconds, own, cpu);
  }

  long count(Price price) {
    return calls.stream().filter(each -> Price.of(each.call()) == price).count();
  }

  double megabytesRead() {
    return calls.stream().mapToLong(Answered::replyBytes).sum() / 1e6;
  }

  void printCalls() {
    calls.stream()
        .sorted(Comparator.comparingLong(each -> each.call().startNanos()))
        .forEach(
            each ->
                System.out.printf(
                    "  %6d to %6d ms %9d bytes  %s %s%n",
                    (each.call().startNanos() - startNanos) / 1_000_000,
                    (each.endNanos() - startNanos) / 1_000_000,
                    each.replyBytes(),
                    each.call().method(),
                    each.call().target()));
  }
}
