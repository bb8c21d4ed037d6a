package io.termdex.index;

import io.termdex.segment.LiveSegment;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.lucene.util.IOUtils;

/**
 * Removes the files that no retained manifest and no unfinished job needs. A generation, or a
 * deleted index, is retained for a grace period, for cursors and replicas. For one thread.
 */
public final class IndexSweeper {
  private static final List<String> FOLDERS =
      List.of(LiveSegment.SEGMENTS, LiveSegment.DELETIONS, IndexFolder.IMPORTS);

  private final Indexes indexes;
  private final StorageWriter writer;
  private final Duration grace;
  private final Predicate<String> isAtWork;
  private final Map<String, Instant> unnamedSince = new HashMap<>();

  /**
   * Sweeps these indexes.
   *
   * @param isAtWork whether the owner in a {@link Draft#newName name} may yet commit
   */
  public IndexSweeper(
      Indexes indexes, StorageWriter writer, Duration grace, Predicate<String> isAtWork) {
    this.indexes = indexes;
    this.writer = writer;
    this.grace = grace;
    this.isAtWork = isAtWork;
  }

  public void sweep(Instant now) throws IOException {
    Instant expired = now.minus(grace);
    List<String> unnamed = indexes.unnamedFolders();
    unnamedSince.keySet().retainAll(unnamed);
    for (String folder : unnamed) {
      if (!unnamedSince.computeIfAbsent(folder, key -> now).isAfter(expired)) {
        writer.delete(folder);
      }
    }
    // One index that cannot be read must not keep the others from being swept.
    IOUtils.applyToAll(indexes.all(), index -> sweep(index, expired));
  }

  /**
   * The order matters: a file whose owner had ended is in the manifests read after that, or dead.
   */
  private void sweep(Index index, Instant expired) throws IOException {
    IndexFolder folder = index.folder();
    List<String> candidates = new ArrayList<>();
    for (String kind : FOLDERS) {
      for (Storage.Entry entry : folder.storage().list(folder.path() + "/" + kind)) {
        if (!isAtWork.test(entry.name().split("\\.", 2)[0])) {
          candidates.add(folder.child(kind, entry.name()));
        }
      }
    }
    Set<String> needed = new HashSet<>();
    NavigableMap<Long, Instant> generations = folder.generations();
    for (long generation : generations.keySet()) {
      Map.Entry<Long, Instant> successor = generations.higherEntry(generation);
      if (successor != null && successor.getValue().isBefore(expired)) {
        writer.delete(folder.manifest(generation));
      } else {
        addFiles(folder, folder.readManifest(generation), needed);
      }
    }
    index.closeOlder();
    index.pool().names().forEach(name -> needed.add(folder.segment(name)));
    for (String path : candidates) {
      if (!generations.isEmpty() && !needed.contains(path)) {
        writer.delete(path);
      }
    }
  }

  private static void addFiles(IndexFolder folder, Manifest manifest, Set<String> files) {
    for (LiveSegment segment : manifest.segments()) {
      files.add(folder.segment(segment.info().name()));
      if (segment.deletions() != null) {
        files.add(folder.child(LiveSegment.DELETIONS, segment.deletions().file()));
      }
    }
    if (manifest.importLog() != null) {
      files.add(folder.child(IndexFolder.IMPORTS, manifest.importLog()));
    }
  }
}
