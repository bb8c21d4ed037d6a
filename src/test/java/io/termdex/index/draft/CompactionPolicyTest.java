package io.termdex.index.draft;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.segment.Deletions;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.SegmentInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class CompactionPolicyTest {
  private static final long MEGABYTE = 1 << 20;

  private int named;

  @Property(tries = 20, seed = "3", shrinking = ShrinkingMode.OFF)
  void segmentsStayFewAndBytesAreRewrittenSeldom(@ForAll long seed) {
    Random random = new Random(seed);
    int sizeBits = 1 + random.nextInt(16);
    CompactionPolicy policy = new CompactionPolicy(Long.MAX_VALUE);
    List<LiveSegment> segments = new ArrayList<>();
    long added = 0;
    long rewritten = 0;
    for (int upload = 0; upload < 1000; upload++) {
      segments.add(segment(1000L << random.nextInt(sizeBits)));
      added += segments.get(segments.size() - 1).bytes();
      for (List<LiveSegment> group : policy.due(List.copyOf(segments), 0)) {
        long bytes = group.stream().mapToLong(LiveSegment::bytes).sum();
        int first = Collections.indexOfSubList(segments, group);
        segments.subList(first, first + group.size()).clear();
        segments.add(first, segment(bytes));
        rewritten += bytes;
      }
      assertThat(segments).hasSizeLessThanOrEqualTo(30);
    }
    assertThat(rewritten).isLessThan(8 * added);
  }

  @Example
  void aLargeSegmentIsRewrittenOnceMuchOfItIsDeleted() {
    CompactionPolicy policy = new CompactionPolicy(100 * MEGABYTE);
    LiveSegment dented = new LiveSegment(segment(MEGABYTE).info(), new Deletions("d", 1, 100));
    LiveSegment gutted = new LiveSegment(segment(MEGABYTE).info(), new Deletions("d", 5, 500));

    assertThat(policy.due(List.of(dented, gutted), 0)).containsExactly(List.of(gutted));
    assertThat(policy.all(List.of(dented))).containsExactly(List.of(dented));
  }

  @Example
  void noMergePassesTheSegmentSize() {
    List<LiveSegment> segments = List.of(segment(60), segment(30), segment(20), segment(90));

    assertThat(new CompactionPolicy(100).all(segments)).containsExactly(segments.subList(0, 2));
  }

  @Example
  void noMergePassesTheDocumentsOfASegment() {
    List<LiveSegment> tens = IntStream.range(0, 25).mapToObj(unused -> segment(1000)).toList();

    assertThat(new CompactionPolicy(Long.MAX_VALUE, 109).all(tens))
        .extracting(List::size)
        .containsExactly(10, 10, 5);
    assertThat(new CompactionPolicy(Long.MAX_VALUE, 109).due(tens, 0))
        .extracting(List::size)
        .containsExactly(10, 10);
    assertThat(new CompactionPolicy(Long.MAX_VALUE, 79).due(tens, 0)).isEmpty();
  }

  @Example
  void countsThatPassAnIntDoNotLookSmall() {
    var table = new SegmentInfo.Table(1_500_000_000, 0);
    var large =
        new LiveSegment(new SegmentInfo("s", 1, List.of(table), 1, 1, null, oneFile(1000)), null);
    List<LiveSegment> segments = Collections.nCopies(30, large);

    assertThat(new CompactionPolicy(Long.MAX_VALUE).all(segments)).isEmpty();
    assertThat(new CompactionPolicy(Long.MAX_VALUE).due(segments, 0)).isEmpty();
  }

  private static Map<String, Long> oneFile(long bytes) {
    return Map.of("part-0.0.postings", bytes);
  }

  private LiveSegment segment(long bytes) {
    List<SegmentInfo.Table> tables = List.of(new SegmentInfo.Table(10, 0));
    return new LiveSegment(
        new SegmentInfo("s" + named++, 1, tables, 10, 1000, null, oneFile(bytes)), null);
  }

  @Test
  void daysAreKeptApartUntilThereAreTooManyAndWhatIsAgeingOutIsLeftAlone() {
    var policy = new CompactionPolicy(1L << 30);
    assertThat(policy.due(daily(30, 1), 0)).isEmpty();
    assertThat(policy.due(daily(3, 8), 0)).hasSize(3).allMatch(group -> group.size() == 8);
    assertThat(policy.due(daily(120, 1), 0)).extracting(List::size).containsExactly(31, 28, 31, 30);

    var info =
        new SegmentInfo(
            "old",
            1,
            List.of(new SegmentInfo.Table(10, 0)),
            10,
            1000,
            new SegmentInfo.Ages(1000, 3000),
            oneFile(10 << 20));
    List<LiveSegment> halfGone = List.of(new LiveSegment(info, new Deletions("d", 5, 500)));
    assertThat(policy.due(halfGone, 0)).hasSize(1);
    assertThat(policy.due(halfGone, 2000)).isEmpty();
  }

  @Test
  void aLogThatGrowsForDaysLeavesFewSegmentsAndItsLargeStartAlone() {
    var policy = new CompactionPolicy(4L << 30);
    Random random = new Random(1);
    LiveSegment start = ofDay(0, 400 * MEGABYTE);
    List<LiveSegment> segments = new ArrayList<>(List.of(start));
    for (int day = 0; day < 10; day++) {
      for (int pass = 0; pass < 2000; pass++) {
        segments.add(ofDay(day, 1000L << random.nextInt(6)));
        for (List<LiveSegment> group : policy.due(List.copyOf(segments), 0)) {
          int first = Collections.indexOfSubList(segments, group);
          segments.subList(first, first + group.size()).clear();
          segments.add(
              first,
              ofDay(
                  Duration.ofMillis(group.get(0).info().ages().newest()).toDays(),
                  group.stream().mapToLong(LiveSegment::bytes).sum()));
        }
      }
      assertThat(segments).startsWith(start).hasSizeLessThanOrEqualTo(7 * day + 21);
    }
  }

  private List<LiveSegment> daily(int days, int perDay) {
    return IntStream.range(0, days * perDay)
        .mapToObj(number -> ofDay(number / perDay, 1000))
        .toList();
  }

  private LiveSegment ofDay(long day, long bytes) {
    long time = Duration.ofDays(day).toMillis();
    List<SegmentInfo.Table> tables = List.of(new SegmentInfo.Table(10, 0));
    var ages = new SegmentInfo.Ages(time, time);
    return new LiveSegment(
        new SegmentInfo("s" + named++, 1, tables, 10, 1000, ages, oneFile(bytes)), null);
  }
}
