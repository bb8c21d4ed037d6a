package io.termdex.job.mirror;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.termdex.RefusedException;
import io.termdex.index.Index;
import io.termdex.index.manifest.Catalog;
import io.termdex.job.queue.Pools;
import io.termdex.source.fs.GlobOverlap;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/** The writer's mirrors, and the threads that list their paths. */
public final class MirrorSchedule {
  /** A listing can hang for minutes on a cluster that is down, and other mirrors should go on. */
  private static final int THREADS = 8;

  private record MirrorId(UUID index, String name) {}

  private record MeteredMirror(ScheduledMirror passes, Gauge age) {}

  private final MirrorPass steps;
  private final MirrorStore store;
  private final MeterRegistry registry;
  private final ScheduledExecutorService threads = Pools.of("termdex-mirror", THREADS);
  private final Map<MirrorId, MeteredMirror> mirrors = new HashMap<>();

  public MirrorSchedule(MirrorPass steps, MirrorStore store, MeterRegistry registry)
      throws IOException {
    this.steps = steps;
    this.store = store;
    this.registry = registry;

    store.all().mirrors().forEach(this::add);
    endThoseOfDeletedIndexes();
  }

  /**
   * Stores a mirror's settings, and says whether it is new. {@link #run} then starts its passes.
   */
  public synchronized boolean put(Index index, String name, MirrorSettings settings)
      throws IOException {
    MirrorId id = new MirrorId(index.folder().uuid(), name);
    mirrors.forEach(
        (other, metered) -> {
          if (other.index.equals(id.index) && !other.equals(id)) {
            requireApart(settings, metered.passes.mirror());
          }
        });
    MeteredMirror known = mirrors.get(id);
    if (known != null) {
      known.passes.save(settings);
      return false;
    }
    Mirror mirror = Mirror.create(name, index, settings);
    store.save(steps.writer(), mirror);
    add(mirror);
    return true;
  }

  /** Two mirrors that keep one file with different settings would undo each other's passes. */
  private static void requireApart(MirrorSettings settings, Mirror other) {
    for (String path : settings.paths()) {
      for (String taken : other.settings().paths()) {
        if (GlobOverlap.isPossible(path, taken)) {
          throw new RefusedException(
              RefusedException.Kind.CONFLICT,
              "mirror_overlaps",
              "One file could lie under both %s and %s, which the mirror '%s' keeps in this index. Narrow one of the paths, put both in that mirror, or use another index."
                  .formatted(path, taken, other.name()));
        }
      }
    }
  }

  /**
   * Starts a pass, or another after the one that is under way. The result completes when that has
   * ended.
   */
  public synchronized CompletableFuture<Mirror> run(Mirror stored) {
    MeteredMirror metered = mirrors.get(new MirrorId(stored.indexUuid(), stored.name()));
    // It is not known if its record was damaged at the start, and has been restored since.
    return (metered == null ? add(stored) : metered.passes).runSoon();
  }

  public synchronized void end(UUID index, String name) throws IOException {
    MeteredMirror metered = mirrors.get(new MirrorId(index, name));
    if (metered == null) {
      store.end(steps.writer(), index, name);
      return;
    }
    metered.passes.end();
    mirrors.remove(new MirrorId(index, name));
    registry.remove(metered.age);
  }

  public synchronized void endThoseOfDeletedIndexes() throws IOException {
    Set<UUID> deleted = new Catalog(store.storage(), store.damage()).deleted();
    for (MirrorId id : List.copyOf(mirrors.keySet())) {
      if (deleted.contains(id.index)) {
        end(id.index, id.name);
      }
    }
    store.removeThoseOf(steps.writer(), deleted);
  }

  public synchronized void start() {
    mirrors.values().forEach(metered -> metered.passes.resume());
  }

  public void stop() {
    threads.shutdown();
  }

  @CanIgnoreReturnValue
  private ScheduledMirror add(Mirror mirror) {
    ScheduledMirror passes = new ScheduledMirror(mirror, steps, store, threads);
    Gauge age =
        Gauge.builder(
                "termdex.mirror.age", () -> passes.mirror().age(Instant.now()).toMillis() / 1000.0)
            .description("Time since a mirror's last pass that had no error and left no file stale")
            .baseUnit("seconds")
            .tags("index", mirror.index().value(), "mirror", mirror.name())
            .register(registry);
    mirrors.put(new MirrorId(mirror.indexUuid(), mirror.name()), new MeteredMirror(passes, age));
    return passes;
  }
}
