package io.termdex.recovery;

import io.termdex.input.Input;
import io.termdex.job.store.JobRequest;

/** The kinds of work that a kill may cut off. */
enum Work {
  UPLOAD,
  IMPORT,
  DELETE,
  MIRROR_PASS,
  /** A pass over a log that has grown and a table that has a new version. */
  LIVE_PASS,
  COMPACTION,
  AUTOMATIC_COMPACTION;

  static Work of(JobRequest request) {
    if (request instanceof JobRequest.Compact compact) {
      return compact.all() ? COMPACTION : AUTOMATIC_COMPACTION;
    }
    if (!(request instanceof JobRequest.Add add)) {
      return DELETE;
    }
    if (add.input() instanceof Input.Pass pass) {
      return pass.mirror().equals(LiveSources.MIRROR_NAME) ? LIVE_PASS : MIRROR_PASS;
    }
    return add.input() instanceof Input.Sent ? UPLOAD : IMPORT;
  }
}
