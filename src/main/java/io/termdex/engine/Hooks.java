package io.termdex.engine;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.storage.StorageWriter;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Where a host may look into the engine, or put parts of its own around two of the engine's.
 *
 * @param meters takes the metrics of jobs and mirrors. It is asked for only by a writer
 */
public record Hooks(
    Supplier<MeterRegistry> meters,
    UnaryOperator<StorageWriter> writer,
    UnaryOperator<Launcher> launcher) {
  public static final Hooks NONE =
      new Hooks(
          () -> new SimpleMeterRegistry(), UnaryOperator.identity(), UnaryOperator.identity());

  public static Hooks reportingTo(MeterRegistry meters) {
    return new Hooks(() -> meters, NONE.writer, NONE.launcher);
  }
}
