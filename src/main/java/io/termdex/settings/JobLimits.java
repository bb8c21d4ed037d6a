package io.termdex.settings;

import io.termdex.source.document.ReadLimits;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The limits on jobs and on the files that they read.
 *
 * @param waitingJobs How many jobs may be queued or running before new ones get a 429.
 * @param lineSize The largest line or record that is a document.
 * @param extractionSize The largest file that goes through text extraction.
 * @param extractionTime How long the extraction of one file may take.
 * @param extractionMemory The heap of the process that extracts text.
 * @param archiveDepth How deeply archives and compressed files may nest.
 * @param expansionRatio How many times its own size a compressed file may unpack to.
 * @param expansionThreshold The unpacked size past which that ratio holds.
 */
@ConfigurationProperties("termdex.limits")
public record JobLimits(
    @DefaultValue("10000") int waitingJobs,
    @DefaultValue("64MB") DataSize lineSize,
    @DefaultValue("512MB") DataSize extractionSize,
    @DefaultValue("5m") Duration extractionTime,
    @DefaultValue("512MB") DataSize extractionMemory,
    @DefaultValue("3") int archiveDepth,
    @DefaultValue("1000") int expansionRatio,
    @DefaultValue("1GB") DataSize expansionThreshold) {

  public JobLimits {
    Assert.isTrue(lineSize.toMegabytes() <= 1024, "termdex.limits.line-size must be 1GB or less");
  }

  public ReadLimits forReading() {
    return new ReadLimits(
        (int) lineSize.toBytes(),
        extractionSize.toBytes(),
        extractionTime,
        extractionMemory.toBytes(),
        archiveDepth,
        expansionRatio,
        expansionThreshold.toBytes());
  }
}
