package io.termdex.settings;

import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where Iceberg's tables are looked up.
 *
 * @param catalogs The settings of each REST catalog, such as uri, warehouse and credential.
 */
@ConfigurationProperties("termdex.iceberg")
public record IcebergProperties(@DefaultValue Map<String, Map<String, String>> catalogs) {
  /** Leaves out the settings, some of which are secrets. */
  @Override
  public String toString() {
    return "Iceberg catalogs " + catalogs.keySet();
  }
}
