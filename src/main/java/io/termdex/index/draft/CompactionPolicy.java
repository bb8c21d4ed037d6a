package io.termdex.index.draft;

import io.termdex.index.manifest.Manifest;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.SegmentInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Chooses groups of adjacent segments to merge; adjacent, so that documents keep their order.
 *
 * @param maxBytes no merge is to give a larger segment
 * @param maxDocuments no merge is to read more documents, deleted ones included
 */
public record CompactionPolicy(long maxBytes, int maxDocuments) {
  /** Fewer segments than this are not worth a job. */
  private static final int MIN_GROUP = 8;

  /**
   * A merged segment must be this many times as large as its largest input, so that each byte is
   * rewritten only a few times.
   */
  private static final int MIN_GROWTH = 3;

  private static final int MAX_SMALL_SEGMENTS = 20;

  /** A segment is rewritten alone once this much of it is deleted, if that frees enough. */
  private static final double MAX_DELETED_SHARE = 0.3;

  private static final long MIN_FREED_BYTES = 256 * 1024;

  public CompactionPolicy(long maxBytes) {
    this(maxBytes, SegmentInfo.MAX_DOCUMENTS);
  }

  /**
   * The merges that are worth running without being asked for. They keep the files of one age
   * together, so that dropping those later removes whole segments.
   */
  public List<List<LiveSegment>> due(Manifest manifest) {
    return due(manifest.segments(), manifest.agedOutBefore());
  }

  List<List<LiveSegment>> due(List<LiveSegment> segments, long agedOutBefore) {
    List<List<LiveSegment>> ages = AgeGroups.of(segments, agedOutBefore);
    List<List<LiveSegment>> groups = new ArrayList<>();
    for (int age = 0; age < ages.size(); age++) {
      // A past day gets no new segments that would bring on a merge, so its limit is lower.
      boolean isPast = age < ages.size() - 1;
      groups.addAll(dueAmong(ages.get(age), isPast ? MIN_GROUP - 1 : MAX_SMALL_SEGMENTS));
    }
    return groups;
  }

  private List<List<LiveSegment>> dueAmong(List<LiveSegment> segments, int maxSmall) {
    List<List<LiveSegment>> groups = new ArrayList<>();
    for (int first = 0; first < segments.size(); ) {
      int end = tierEnd(segments, first);
      if (end == first && isWasteful(segments.get(first))) {
        end++;
      }
      if (end > first) {
        groups.add(segments.subList(first, end));
      }
      first = Math.max(end, first + 1);
    }
    return groups.isEmpty() ? relief(segments, maxSmall) : groups;
  }

  /**
   * Small segments of very mixed sizes can pile up without forming a group that is due. Past a
   * limit, this merges the smallest group of them.
   */
  private List<List<LiveSegment>> relief(List<LiveSegment> segments, int maxSmall) {
    Predicate<LiveSegment> isSmall =
        segment -> fits(MIN_GROUP * segment.bytes(), MIN_GROUP * documentsIn(segment));
    if (segments.stream().filter(isSmall).count() <= maxSmall) {
      return List.of();
    }
    return IntStream.rangeClosed(MIN_GROUP, segments.size())
        .mapToObj(end -> segments.subList(end - MIN_GROUP, end))
        .filter(group -> group.stream().allMatch(isSmall))
        .min(Comparator.comparingLong(group -> group.stream().mapToLong(LiveSegment::bytes).sum()))
        .stream()
        .toList();
  }

  /**
   * The merges of a full compaction. They leave as few segments as the limits allow, no deleted
   * document, and no segment of an older format.
   */
  public List<List<LiveSegment>> all(List<LiveSegment> segments) {
    List<List<LiveSegment>> groups = new ArrayList<>();
    for (int first = 0, end; first < segments.size(); first = end) {
      long bytes = segments.get(first).bytes();
      long documents = documentsIn(segments.get(first));
      for (end = first + 1; end < segments.size(); end++) {
        bytes += segments.get(end).bytes();
        documents += documentsIn(segments.get(end));
        if (!fits(bytes, documents)) {
          break;
        }
      }
      LiveSegment alone = segments.get(first);
      if (end - first > 1
          || alone.deletions() != null
          || alone.info().format() < SegmentInfo.FORMAT) {
        groups.add(segments.subList(first, end));
      }
    }
    return groups;
  }

  /** The end of the longest group from {@code first} that is worth merging, else {@code first}. */
  private int tierEnd(List<LiveSegment> segments, int first) {
    int end = first;
    long total = 0;
    long largest = 0;
    long documents = 0;
    for (int last = first; last < segments.size(); last++) {
      total += segments.get(last).bytes();
      largest = Math.max(largest, segments.get(last).bytes());
      documents += documentsIn(segments.get(last));
      if (!fits(total, documents)) {
        break;
      }
      if (last - first + 1 >= MIN_GROUP && total >= MIN_GROWTH * largest) {
        end = last + 1;
      }
    }
    return end;
  }

  private boolean fits(long bytes, long documents) {
    return bytes <= maxBytes && documents <= maxDocuments;
  }

  private static long documentsIn(LiveSegment segment) {
    return segment.info().documentCount();
  }

  private static boolean isWasteful(LiveSegment segment) {
    long freed = segment.info().bytes() - segment.bytes();
    return freed >= MIN_FREED_BYTES && freed >= MAX_DELETED_SHARE * segment.info().bytes();
  }
}
