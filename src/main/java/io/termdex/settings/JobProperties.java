package io.termdex.settings;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * How jobs are run and kept.
 *
 * @param concurrency How many imports can run at once. Uploads, deletions and compaction have
 *     workers of their own.
 * @param segmentSize Input beyond this size is built as several segments, one Hadoop job each.
 * @param compactedSize Compaction merges no more than this many bytes of index into one segment.
 * @param retention How long a job's record, and the uploads that a retry needs, are kept.
 */
@ConfigurationProperties("termdex.jobs")
public record JobProperties(
    @DefaultValue("2") int concurrency,
    @DefaultValue("4GB") DataSize segmentSize,
    @DefaultValue("4GB") DataSize compactedSize,
    @DefaultValue("30d") Duration retention) {

  public JobProperties {
    Assert.isTrue(concurrency > 0, "termdex.jobs.concurrency must be 1 or more");
    Assert.isTrue(segmentSize.toKilobytes() > 0, "termdex.jobs.segment-size must be 1KB or more");
    Assert.isTrue(
        compactedSize.toKilobytes() > 0, "termdex.jobs.compacted-size must be 1KB or more");
  }
}
