package io.termdex.settings;

import io.termdex.mapreduce.launch.yarn.YarnLauncher;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;

/**
 * What jobs ask of a YARN cluster.
 *
 * @param queue The queue to submit to. By default the one that the cluster's settings name.
 * @param taskMemory The memory of each container. Half is heap; the rest leaves room for the JVM
 *     that extracts text.
 * @param localBelow A job with less input than this runs in the service's own JVM, and stores on
 *     HDFS all the same.
 * @param reducers How many reducers, and so partitions, each job gets: a power of two, or 0 to go
 *     by the job's size and the cluster's.
 * @param java A Java home on the nodes, or an archive of a runtime to ship with each job. By
 *     default the cluster's Java.
 */
@ConfigurationProperties("termdex.yarn")
public record YarnProperties(
    @Nullable String queue,
    @DefaultValue("2GB") DataSize taskMemory,
    @DefaultValue("0") DataSize localBelow,
    @DefaultValue("0") int reducers,
    @Nullable String java) {

  public YarnProperties {
    Assert.isTrue(
        taskMemory.toMegabytes() >= 512, "termdex.yarn.task-memory must be 512MB or more");
    Assert.isTrue(
        reducers >= 0 && Integer.bitCount(reducers) <= 1,
        "termdex.yarn.reducers must be a power of two, or 0");
  }

  public YarnLauncher.Settings settings() {
    return new YarnLauncher.Settings(
        queue,
        Math.toIntExact(taskMemory.toMegabytes()),
        reducers,
        StringUtils.hasText(java) ? java : null);
  }
}
