package io.termdex.job;

import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.mirror.Mirror;
import io.termdex.job.mirror.MirrorSchedule;
import io.termdex.job.mirror.MirrorSettings;
import io.termdex.job.mirror.MirrorStore;
import io.termdex.source.fs.PathLister;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Makes, shows and ends mirrors. What it shows is read from storage, so a replica shows the same.
 */
public final class MirrorService {
  private final Indexes indexes;
  private final IndexingService indexing;
  private final PathLister lister;
  private final MirrorStore store;
  private final @Nullable MirrorSchedule schedule;

  public MirrorService(
      Indexes indexes,
      IndexingService indexing,
      PathLister lister,
      MirrorStore store,
      @Nullable MirrorSchedule schedule) {
    this.indexes = indexes;
    this.indexing = indexing;
    this.lister = lister;
    this.store = store;
    this.schedule = schedule;
  }

  /**
   * Stores a mirror, with its index if need be, and says whether it is new. Call {@link #run} next.
   * Its paths must be allowed, but need not exist yet.
   */
  public boolean put(AddOptions target, String name, MirrorSettings settings) throws IOException {
    MirrorSchedule writer = IndexingService.requireWriter(schedule);
    MirrorStore.checkName(name);
    settings.validate();
    List<String> paths = new ArrayList<>();
    for (String path : settings.paths()) {
      paths.add(lister.qualify(path));
    }
    return writer.put(indexing.existingOrNew(target), name, settings.withPaths(paths));
  }

  public CompletableFuture<Mirror> run(IndexName index, String name) throws IOException {
    return IndexingService.requireWriter(schedule).run(get(index, name));
  }

  public Mirror get(IndexName index, String name) throws IOException {
    return store.find(uuidOf(index), name).orElseThrow(MirrorService::notFound);
  }

  public MirrorStore.StoredMirrors list(IndexName index) throws IOException {
    return store.of(uuidOf(index));
  }

  /** Ends a mirror, also a damaged one, and keeps its documents. */
  public void end(IndexName index, String name) throws IOException {
    MirrorSchedule writer = IndexingService.requireWriter(schedule);
    if (!store.exists(uuidOf(index), name)) {
      throw notFound();
    }
    writer.end(uuidOf(index), name);
  }

  /** Call this after an index has been deleted. */
  public void endThoseOfDeletedIndexes() throws IOException {
    IndexingService.requireWriter(schedule).endThoseOfDeletedIndexes();
  }

  private UUID uuidOf(IndexName index) {
    return indexes.get(index).folder().uuid();
  }

  private static RefusedException notFound() {
    return new RefusedException(
        RefusedException.Kind.NOT_FOUND,
        "mirror_not_found",
        "The index has no such mirror. GET /indexes/{name}/mirrors lists them.");
  }
}
