package io.termdex.job.queue;

import io.termdex.input.Input;
import io.termdex.job.store.JobRequest;
import java.util.List;

/**
 * The kinds of batch. Each has workers of its own, so that a short one never waits behind long
 * ones.
 */
public enum Workload {
  /** Deletions and small uploads. */
  QUICK,
  LARGE_UPLOAD,
  IMPORT,
  COMPACTION;

  private static final long MAX_QUICK_WEIGHT = 8L << 20;

  public static Workload of(List<ActiveJob> batch) {
    long weight = 0;
    for (ActiveJob job : batch) {
      JobRequest request = job.record().request();
      if (request instanceof JobRequest.Compact) {
        return COMPACTION;
      }
      if (request instanceof JobRequest.Add add) {
        if (!(add.input() instanceof Input.Sent sent)) {
          return IMPORT;
        }
        weight += sent.weight();
      }
    }
    return weight <= MAX_QUICK_WEIGHT ? QUICK : LARGE_UPLOAD;
  }
}
