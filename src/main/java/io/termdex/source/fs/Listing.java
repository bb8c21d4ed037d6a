package io.termdex.source.fs;

import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** All that lies under a job's paths, once each and in the order of the ids. It streams. */
public final class Listing {
  /** What a walk has found next. A table from a catalog has no walk. */
  private record Upcoming(Found found, @Nullable PathWalk walk) {}

  /** If two paths reach one name and only one of them reads it, that one comes first and wins. */
  private final PriorityQueue<Upcoming> upcoming =
      new PriorityQueue<>(
          Comparator.comparing((Upcoming item) -> item.found().key())
              .thenComparing(
                  item ->
                      !(item.found() instanceof Found.File || item.found() instanceof Found.Table))
              .thenComparing(item -> item.found() instanceof Found.PassedOver));

  private final Map<String, List<PathWalk>> walksByBase = new HashMap<>();
  private @Nullable Found last;

  /** The outermost folder so far that was not looked into, with its slash. */
  private @Nullable String unseenFolder;

  Listing(List<PathWalk> walks, List<Found.Table> inCatalogs) throws IOException {
    inCatalogs.forEach(table -> upcoming.add(new Upcoming(table, null)));
    for (PathWalk walk : walks) {
      walksByBase.computeIfAbsent(walk.base(), base -> new ArrayList<>()).add(walk);
      advance(walk);
    }
  }

  /** Returns null at the end. */
  public @Nullable Found next() throws IOException {
    if (last != null && !(last instanceof Found.File) && !isUnseen(last.key())) {
      unseenFolder = last.key().endsWith("/") ? last.key() : last.key() + "/";
    }
    last = upcoming.isEmpty() ? null : upcoming.element().found();
    while (last != null
        && !upcoming.isEmpty()
        && upcoming.element().found().key().equals(last.key())) {
      Upcoming item = upcoming.remove();
      requireOneVersion(last, item.found());
      if (item.walk() != null) {
        advance(item.walk());
      }
    }
    return last;
  }

  private static void requireOneVersion(Found found, Found sameName) {
    if (found instanceof Found.Table one
        && sameName instanceof Found.Table other
        && !one.path().equals(other.path())
        && one.version().number() != other.version().number()) {
      throw UnreadableException.ofTable(
              "%s names another version of the same table. Name only one.".formatted(other.path()))
          .toRefusal(one.path());
    }
  }

  /**
   * Whether a file with this id would have been listed if it were there. The id must lie between
   * the last two that {@link #next} gave.
   */
  public boolean wouldHaveFound(String source) {
    return !isUnseen(source) && covers(source);
  }

  /**
   * Whether the paths mean a file with this id, even one in a folder that was passed over or could
   * not be listed.
   */
  public boolean covers(String source) {
    for (int end = source.length(); end > 0; end = source.lastIndexOf('/', end - 1)) {
      // Only the root of a file system ends in a slash.
      if (isCovered(source, end) || (end < source.length() && isCovered(source, end + 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean isCovered(String source, int baseLength) {
    return walksByBase.getOrDefault(source.substring(0, baseLength), List.of()).stream()
        .anyMatch(walk -> walk.covers(source));
  }

  private boolean isUnseen(String id) {
    return unseenFolder != null && id.startsWith(unseenFolder);
  }

  private void advance(PathWalk walk) throws IOException {
    Found found = walk.next();
    if (found != null) {
      upcoming.add(new Upcoming(found, walk));
    }
  }
}
