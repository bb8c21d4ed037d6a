package io.termdex.job.store;

import io.termdex.job.view.JobId;
import io.termdex.mapreduce.launch.JobCounters;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The progress of a batch's Hadoop jobs, one for each segment. It holds all that a restart needs to
 * go on.
 *
 * @param jobs the jobs that are built together
 * @param root where the storage root was at the time. Plans name uploads by their full URIs, so
 *     they do not hold in a root that has been moved or restored elsewhere. Formats 1 and 2 did not
 *     store it.
 * @param folder where the plans are, one for each segment to build
 * @param segments the name of each segment that has been started, which is also its Hadoop job's
 * @param finished how many of the first of those are complete and synced
 * @param crashes how often the service has died since a segment was last started for the first time
 * @param counters the sum over the Hadoop jobs of the finished segments
 */
public record Build(
    List<JobId> jobs,
    @Nullable URI root,
    String folder,
    int planCount,
    List<String> segments,
    int finished,
    int crashes,
    JobCounters counters) {

  public String plan(int number) {
    return plan(folder, number);
  }

  public static String plan(String folder, int number) {
    return folder + "/plan-" + number + ".json";
  }

  /** The changes of its jobs, other than the files to read, which are in the plans. */
  public static String changes(String folder) {
    return folder + "/changes.zst";
  }

  /** The segments whose Hadoop jobs may still be running. */
  public List<String> unfinished() {
    return segments.subList(finished, segments.size());
  }

  /** Starts the next segment, or starts one again under a new name. */
  public Build starting(int number, String name, int nowFinished, JobCounters ofFinished) {
    List<String> started = new ArrayList<>(segments);
    boolean isNext = number == started.size();
    if (isNext) {
      started.add(name);
    } else {
      started.set(number, name);
    }
    return new Build(
        jobs, root, folder, planCount, started, nowFinished, isNext ? 0 : crashes, ofFinished);
  }

  public Build afterCrash() {
    return new Build(jobs, root, folder, planCount, segments, finished, crashes + 1, counters);
  }
}
