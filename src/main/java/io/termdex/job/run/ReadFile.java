package io.termdex.job.run;

import io.termdex.input.Change;
import io.termdex.job.store.SkipLog;
import io.termdex.mapreduce.report.SegmentOutput.SliceOutcome;
import io.termdex.mapreduce.report.SkipReader;
import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file whose slices have all been read.
 *
 * @param start the number of its first document
 * @param end the number after its last document
 */
record ReadFile(InputFile file, List<SliceOutcome> slices, long start, long end) {
  /**
   * What reading a file left out.
   *
   * @param ids of its entries and lines that were skipped
   * @param first the first skip, if there is any
   * @param mayPass whether the same bytes might be read at another time
   */
  record LeftOut(Set<String> ids, @Nullable Skip first, boolean mayPass) {}

  @Nullable Checkpoint checkpoint() {
    return slices.get(slices.size() - 1).checkpoint();
  }

  /** Whether a skipped line may only be half written, so that a later import reads it again. */
  boolean isUnfinished(Skip skip) {
    Checkpoint checkpoint = checkpoint();
    return checkpoint != null
        && checkpoint.resume() != null
        && skip.line() > checkpoint.resume().linesBefore();
  }

  boolean isReadable() {
    return slices.stream().allMatch(SliceOutcome::readable);
  }

  /**
   * Of a file that is unreadable as a whole, one cause is enough, though each slice may give it.
   */
  LeftOut logSkips(SkipReader skips, SkipLog log, Change.Rules rules) throws IOException {
    boolean isReadable = isReadable();
    Set<String> ids = new HashSet<>();
    List<Skip> first = new ArrayList<>(1);
    boolean[] mayPass = {false};
    for (SliceOutcome slice : slices) {
      if (isReadable) {
        log.addUnlisted(slice.skips().unlisted());
      }
      skips.forEach(
          slice,
          skip -> {
            mayPass[0] |= skip.mayPass();
            Origin origin = skip.origin();
            if (isReadable
                || (first.isEmpty() && skip.line() == 0 && origin.file().equals(file.source()))) {
              log.add(skip);
              boolean isWhole = skip.line() == 0 || !rules.filesAreSources();
              ids.add(origin.rawName() + (isWhole ? "" : origin.numberMark() + skip.line()));
              if (first.isEmpty()) {
                first.add(skip);
              }
            }
          });
    }
    return new LeftOut(ids, first.isEmpty() ? null : first.get(0), mayPass[0]);
  }
}
