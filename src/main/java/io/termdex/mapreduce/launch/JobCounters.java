package io.termdex.mapreduce.launch;

import io.termdex.mapreduce.task.Workspace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;

/** The counters of one Hadoop job or the sum of several, by group and then by name. */
public record JobCounters(Map<String, Map<String, Long>> groups) {
  public static final JobCounters NONE = new JobCounters(Map.of());

  /**
   * The counters that would mislead, because Hadoop misses most of what they count. It does not see
   * a combiner that works inside the mapper, nor the files that our tasks and our shuffle read and
   * write.
   */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "COMBINE_.*|REDUCE_OUTPUT_RECORDS|SPILLED_RECORDS|BYTES_(READ|WRITTEN)|FILE_.*");

  /** Names each group without its package, and leaves out the one that only measures progress. */
  public static JobCounters of(Counters counters) {
    return of(counters, UNSEEN.asMatchPredicate());
  }

  /** Like {@link #of(Counters)}, but also leaves out the counters with these names. */
  public static JobCounters without(Pattern names, Counters counters) {
    return of(counters, UNSEEN.asMatchPredicate().or(names.asMatchPredicate()));
  }

  private static JobCounters of(Counters counters, Predicate<String> isLeftOut) {
    Map<String, Map<String, Long>> groups = new TreeMap<>();
    for (CounterGroup group : counters) {
      if (!group.getName().equals(Workspace.Progress.class.getName())) {
        String name = group.getName().substring(group.getName().lastIndexOf('.') + 1);
        for (Counter counter : group) {
          if (!isLeftOut.test(counter.getName())) {
            add(groups, name, counter.getName(), counter.getValue());
          }
        }
      }
    }
    return new JobCounters(groups);
  }

  public JobCounters plus(JobCounters other) {
    Map<String, Map<String, Long>> sums = new TreeMap<>();
    for (JobCounters part : List.of(this, other)) {
      part.groups.forEach(
          (group, values) -> values.forEach((name, value) -> add(sums, group, name, value)));
    }
    return new JobCounters(sums);
  }

  private static void add(
      Map<String, Map<String, Long>> groups, String group, String name, long value) {
    groups.computeIfAbsent(group, absent -> new TreeMap<>()).merge(name, value, Long::sum);
  }
}
