package io.termdex.index;

import io.termdex.RefusedException;
import io.termdex.index.manifest.Catalog;
import io.termdex.index.manifest.Commits;
import io.termdex.index.manifest.IndexFolder;
import io.termdex.index.manifest.IndexName;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.DamagedFileException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.util.IOUtils;

/**
 * Removes the files that a verified record shows to be dead: those of an index with a tombstone,
 * and those that an index's manifests no longer name. Both are retained for a grace period, for
 * cursors and replicas. Where a record is damaged, or names a file that is missing, all of the
 * index's files stay. For one thread.
 */
public final class IndexSweeper {
  /**
   * Closed indexes seldom have anything to remove, so each sweep takes only this many of them, in
   * turn.
   */
  private static final int CLOSED_PER_SWEEP = 500;

  /**
   * Each sweep looks again at this many of the {@link #tidy} indexes, since a job that fails leaves
   * files without changing the catalog tag.
   */
  private static final int TIDY_PER_SWEEP = 2;

  /** A file with any other name was put there by someone else, and is left alone. */
  private static final Pattern OWNED_NAME = Pattern.compile("([0-9-]+)\\.[0-9a-f]+");

  private final Storage storage;
  private final Indexes indexes;
  private final StorageWriter writer;
  private final Damage damage;
  private final Duration grace;
  private final Predicate<String> isAtWork;
  private final Predicate<IndexName> isCompacting;
  private final Predicate<UUID> hasClusterJobs;
  private int nextInTurn;

  /**
   * The indexes that had nothing left to remove, with their catalog tags then, oldest first.
   * Passing over them spares six requests each on S3.
   */
  private final Map<Index, String> tidy = new LinkedHashMap<>();

  /**
   * Sweeps these indexes.
   *
   * @param isAtWork whether the job whose id starts a file's name may yet commit
   * @param hasClusterJobs whether tasks on a cluster may yet write into an index's folder
   */
  public IndexSweeper(
      Storage storage,
      Indexes indexes,
      StorageWriter writer,
      Damage damage,
      Duration grace,
      Predicate<String> isAtWork,
      Predicate<IndexName> isCompacting,
      Predicate<UUID> hasClusterJobs) {
    this.storage = storage;
    this.indexes = indexes;
    this.writer = writer;
    this.damage = damage;
    this.grace = grace;
    this.isAtWork = isAtWork;
    this.isCompacting = isCompacting;
    this.hasClusterJobs = hasClusterJobs;
  }

  public void sweep(Instant now) throws IOException {
    Instant expired = now.minus(grace);
    indexes.readCatalog();
    List<IORunnable> steps = new ArrayList<>();
    Set<UUID> deleted = indexes.catalog().deleted();
    damage.failedUnder(Catalog.DELETED).stream()
        .filter(check -> deleted.stream().map(Catalog::tombstone).noneMatch(check::equals))
        .forEach(damage::passed);
    for (UUID uuid : deleted) {
      steps.add(() -> damage.check(Catalog.tombstone(uuid), () -> sweepDeleted(uuid, expired)));
    }
    for (Index index : indexesInTurn()) {
      steps.add(() -> sweepUnlessDeleted(index, expired));
    }
    // One index that cannot be read must not keep the others from being swept.
    IOUtils.applyToAll(steps, IORunnable::run);
  }

  private Set<Index> indexesInTurn() {
    Set<Index> chosen = new LinkedHashSet<>(indexes.open());
    List<Index> all = indexes.all();
    for (int taken = 0; taken < Math.min(all.size(), CLOSED_PER_SWEEP); taken++) {
      nextInTurn = (nextInTurn + 1) % all.size();
      chosen.add(all.get(nextInTurn));
    }
    tidy.keySet().retainAll(Set.copyOf(all));
    tidy.entrySet().removeIf(index -> !index.getKey().listedTag().equals(index.getValue()));
    tidy.keySet().stream().limit(TIDY_PER_SWEEP).toList().forEach(tidy::remove);
    chosen.removeAll(tidy.keySet());
    return chosen;
  }

  /**
   * Removes a deleted index's folder after the grace period. Its tombstone goes only in a later
   * sweep, since a cancelled task may still write into the folder.
   */
  private void sweepDeleted(UUID uuid, Instant expired) throws IOException {
    Catalog.Tombstone tombstone = indexes.catalog().readTombstone(uuid);
    if (!tombstone.deletedAt().isAfter(expired)) {
      String folder = new IndexFolder(storage, uuid).path();
      writer.delete(Catalog.entry(tombstone.name(), uuid));
      boolean isGone = !hasClusterJobs.test(uuid) && !storage.exists(folder);
      writer.delete(isGone ? Catalog.tombstone(uuid) : folder);
    }
  }

  private void sweepUnlessDeleted(Index index, Instant expired) throws IOException {
    damage.check(
        index.folder().path() + "/",
        () -> {
          try {
            sweep(index, expired);
          } catch (IOException | RefusedException failure) {
            if (!storage.exists(Catalog.tombstone(index.folder().uuid()))) {
              throw failure;
            }
          }
        });
  }

  /**
   * Asks which jobs are at work before it reads the manifests. Otherwise a job could commit in
   * between, and its files would look unused.
   */
  private void sweep(Index index, Instant expired) throws IOException {
    IndexFolder folder = index.folder();
    String tag = index.listedTag();
    Set<String> stored = new HashSet<>();
    Set<String> dead = new HashSet<>();
    for (String kind : IndexFolder.DATA_FOLDERS) {
      for (Storage.Entry entry : storage.list(folder.path() + "/" + kind)) {
        stored.add(folder.child(kind, entry.name()));
        Matcher name = OWNED_NAME.matcher(entry.name());
        if (name.matches() && !isAtWork.test(name.group(1))) {
          dead.add(folder.child(kind, entry.name()));
        }
      }
    }

    Commits.Newest newest = index.commits().readNewest();
    for (String file : folder.filesOf(newest.manifest())) {
      // It may have been written since the listing, so storage is asked again.
      if (!stored.contains(file) && !storage.exists(file)) {
        throw new DamagedFileException(storage, file, "it is missing");
      }
    }
    if (!newest.isCopied()) {
      index.finishCommit(writer);
    }

    NavigableMap<Long, Instant> generations = folder.generations();
    for (long generation : generations.keySet()) {
      Map.Entry<Long, Instant> successor = generations.higherEntry(generation);
      if (generation < newest.manifest().generation()
          && successor != null
          && successor.getValue().isBefore(expired)) {
        writer.delete(folder.manifest(generation));
      } else {
        dead.removeAll(folder.filesOf(folder.readManifest(generation).value()));
      }
    }
    dead.removeAll(folder.filesOf(newest.manifest()));
    index.closeOlder();
    index.openSegments().names().forEach(name -> dead.remove(folder.segment(name)));
    // A compaction reads the generation that it started from. One that starts after this check
    // starts from the manifests above, or from later ones.
    if (isCompacting.test(index.name())) {
      return;
    }
    for (String path : dead) {
      writer.delete(path);
    }
    if (!tag.isEmpty()
        && generations.size() == 1
        && stored.equals(folder.filesOf(newest.manifest()))) {
      tidy.put(index, tag);
    }
  }
}
