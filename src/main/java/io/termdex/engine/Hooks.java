package io.termdex.engine;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.termdex.mapreduce.launch.Launcher;
import io.termdex.storage.StorageWriter;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Lets the service collect the engine's metrics, and lets tests wrap its storage writer and its
 * launcher.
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
