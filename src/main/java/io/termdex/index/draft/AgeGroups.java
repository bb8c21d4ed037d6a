package io.termdex.index.draft;

import io.termdex.segment.LiveSegment;
import io.termdex.segment.SegmentInfo;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Divides an index's segments into groups that will age out together, by the day of their newest
 * file. Compaction merges only within a group, so that a mirror can later drop whole segments.
 */
final class AgeGroups {
  /**
   * With more days than this, so many segments would slow lookups, and whole months are kept
   * together.
   */
  private static final int MAX_DAYS = 100;

  private AgeGroups() {}

  /** A segment that has begun to age out will soon be gone, so it is in no group. */
  static List<List<LiveSegment>> of(List<LiveSegment> segments, long agedOutBefore) {
    List<List<LiveSegment>> days = groups(segments, agedOutBefore, day -> day);
    return days.size() <= MAX_DAYS
        ? days
        : groups(segments, agedOutBefore, day -> day.withDayOfMonth(1));
  }

  /**
   * Groups adjacent segments whose newest files lie in the same period. A segment of uploads has no
   * age, and joins its neighbours.
   */
  private static List<List<LiveSegment>> groups(
      List<LiveSegment> segments, long agedOutBefore, UnaryOperator<LocalDate> periodOf) {
    List<List<LiveSegment>> groups = new ArrayList<>();
    int first = 0;
    LocalDate current = null;
    for (int at = 0; at < segments.size(); at++) {
      SegmentInfo.Ages ages = segments.get(at).info().ages();
      if (ages == null) {
        continue;
      }
      boolean isGoing = ages.oldest() < agedOutBefore && segments.get(at).deletions() != null;
      LocalDate period =
          periodOf.apply(LocalDate.ofInstant(Instant.ofEpochMilli(ages.newest()), ZoneOffset.UTC));
      if (isGoing || (current != null && !period.equals(current))) {
        groups.add(segments.subList(first, at));
        first = isGoing ? at + 1 : at;
      }
      current = period;
    }
    groups.add(segments.subList(first, segments.size()));
    return groups;
  }
}
