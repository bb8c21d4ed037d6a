package io.termdex.source;

import io.termdex.source.fs.PathLister;
import io.termdex.table.IcebergCatalogs;
import io.termdex.table.Tables;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Makes listers as a service with no catalogs does. */
public final class Listers {
  private Listers() {}

  public static PathLister of(Configuration conf, List<String> allowedPaths, URI storageRoot) {
    return new PathLister(
        conf, allowedPaths, storageRoot, new Tables(new IcebergCatalogs(Map.of())));
  }
}
