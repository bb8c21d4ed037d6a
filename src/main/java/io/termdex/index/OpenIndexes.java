package io.termdex.index;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Closes the indexes that have been idle longest, when too many are open. An open index holds heap
 * and a memory map for each file, and Linux gives a process only 65,530 maps by default.
 */
final class OpenIndexes {
  private static final int MAX_FILES = 20_000;

  private final int maxIndexes;
  private final Set<Index> open = ConcurrentHashMap.newKeySet();

  OpenIndexes(int maxIndexes) {
    this.maxIndexes = maxIndexes;
  }

  void add(Index index) {
    open.add(index);
  }

  void remove(Index index) {
    open.remove(index);
  }

  List<Index> all() {
    return List.copyOf(open);
  }

  /** How many more may be open. */
  int room() {
    return Math.max(0, maxIndexes - open.size());
  }

  /** The caller must hold no index's lock, since this takes the locks of others. */
  void closeIdle(Index inUse) throws IOException {
    while (open.size() > maxIndexes
        || open.stream().mapToLong(Index::fileCount).sum() > MAX_FILES) {
      Optional<Index> idlest =
          open.stream()
              .filter(index -> !index.equals(inUse))
              .min(Comparator.comparingLong(Index::lastUsedNanos));
      if (idlest.isEmpty()) {
        return;
      }
      idlest.get().closeFiles();
    }
  }
}
