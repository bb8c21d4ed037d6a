package io.termdex.benchmark.s3;

import java.util.stream.Stream;

/** Seconds of CPU. The relay runs in the benchmark's own process. */
record Cpu(double termdex, double minio, double relay) {
  static Cpu spent() {
    return new Cpu(ofChildren("java"), ofChildren("minio"), of(Stream.of(ProcessHandle.current())));
  }

  Cpu minus(Cpu earlier) {
    return new Cpu(termdex - earlier.termdex, minio - earlier.minio, relay - earlier.relay);
  }

  private static double ofChildren(String program) {
    return of(
        ProcessHandle.current()
            .children()
            .filter(child -> child.info().command().orElse("").endsWith(program)));
  }

  private static double of(Stream<ProcessHandle> processes) {
    return processes
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .mapToDouble(spent -> spent.toMillis() / 1e3)
        .sum();
  }
}
