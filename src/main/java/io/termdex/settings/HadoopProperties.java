package io.termdex.settings;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which Hadoop to use.
 *
 * @param confDir The folder of the cluster's *-site.xml files. With none, jobs run in-process.
 * @param properties Single Hadoop settings, which win over the files.
 */
@ConfigurationProperties("termdex.hadoop")
public record HadoopProperties(
    @Nullable String confDir,
    @DefaultValue Map<String, String> properties,
    @DefaultValue Kerberos kerberos) {

  /**
   * How to log in to a secured cluster.
   *
   * @param principal The Kerberos principal to log in as; _HOST stands for this machine's name.
   * @param keytab The file that holds the principal's key.
   */
  public record Kerberos(@Nullable String principal, @Nullable String keytab) {}
}
