package io.termdex.table;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.TableVersion;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.catalog.TableIdentifier;

/** The REST catalogs of Iceberg that the settings name. None is called before it is needed. */
public final class IcebergCatalogs implements Closeable {
  private static final Pattern TABLE =
      Pattern.compile("iceberg://([^/]++)/([^/]++(?:/[^/]++)++)/?");

  /** A name that is set in the environment has no letter case. */
  private final Map<String, IcebergCatalog> catalogs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public IcebergCatalogs(Map<String, Map<String, String>> settingsByCatalog) {
    settingsByCatalog.forEach(
        (name, settings) -> catalogs.put(name, new IcebergCatalog(name, settings)));
  }

  /** The current version of {@code iceberg://CATALOG/db/table}. A namespace may be nested. */
  public TableVersion open(String uri, AllowedFiles files) throws IOException {
    Matcher parts = TABLE.matcher(uri);
    if (!parts.matches() || uri.chars().anyMatch(Character::isISOControl)) {
      throw UnreadableException.ofTable("Name a catalog's table as iceberg://CATALOG/db/table.");
    }
    String[] names = parts.group(2).split("/", -1);
    // The names become parts of a URL, where these two would lead elsewhere.
    if (Arrays.stream(names).anyMatch(name -> name.equals(".") || name.equals(".."))) {
      throw UnreadableException.ofTable("No namespace or table of a catalog is called . or ..");
    }
    return IcebergVersion.of(named(parts.group(1)).load(TableIdentifier.of(names), files), files);
  }

  private IcebergCatalog named(String name) throws UnreadableException {
    IcebergCatalog catalog = catalogs.get(name);
    if (catalog == null) {
      String others = catalogs.isEmpty() ? "" : ", or name one of " + catalogs.keySet();
      throw UnreadableException.ofTable(
          "There is no Iceberg catalog %s. Set termdex.iceberg.catalogs.%s.uri%s."
              .formatted(name, name, others));
    }
    return catalog;
  }

  @Override
  public void close() {
    catalogs.values().forEach(IcebergCatalog::close);
  }
}
