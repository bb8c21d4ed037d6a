package io.termdex.table;

import com.google.common.base.Throwables;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.SupportsDistributedScanPlanning;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.auth.OAuth2Properties;
import org.apache.iceberg.util.EnvironmentUtil;
import org.jspecify.annotations.Nullable;

/**
 * One REST catalog. It is asked for a table's metadata and nothing else: the table that the library
 * makes of its reply is never scanned, so the catalog has no say in how files are reached.
 */
final class IcebergCatalog implements Closeable {
  /** By itself the library waits for three minutes, and tries six times. */
  private static final Map<String, String> PATIENCE =
      Map.of(
          "rest.client.connection-timeout-ms", "10000",
          "rest.client.socket-timeout-ms", "30000",
          "rest.client.max-retries", "1");

  private static final List<String> OF_OAUTH =
      List.of(
          OAuth2Properties.OAUTH2_SERVER_URI,
          OAuth2Properties.TOKEN_REFRESH_ENABLED,
          OAuth2Properties.TOKEN_EXCHANGE_ENABLED);

  private static final Pattern SECRET_SETTING =
      Pattern.compile("(?i)^header\\.|credential|(token|secret|password|key)$");

  /** Hiding a shorter text would give it away, by the gaps that it leaves in other words. */
  private static final int SHORTEST_SECRET = 4;

  private static final int LONGEST_REASON = 300;

  private final String name;
  private final Map<String, String> settings = new HashMap<>(PATIENCE);
  private @Nullable RESTCatalog connected;

  IcebergCatalog(String name, Map<String, String> given) {
    this.name = name;
    EnvironmentUtil.resolveAll(given)
        .forEach((key, value) -> settings.put(withHyphens(key), value));
    settings.put(RESTCatalogProperties.METRICS_REPORTING_ENABLED, "false");
    settings.put(RESTCatalogProperties.SNAPSHOT_LOADING_MODE, "all");
  }

  /**
   * Restores the hyphens in a known setting's name, since an environment variable cannot have any.
   */
  private static String withHyphens(String key) {
    return Stream.concat(PATIENCE.keySet().stream(), OF_OAUTH.stream())
        .filter(known -> known.replace("-", "").equals(key) || known.replace('-', '.').equals(key))
        .findFirst()
        .orElse(key);
  }

  TableMetadata load(TableIdentifier id, AllowedFiles files) throws IOException {
    if (!settings.containsKey(CatalogProperties.URI)) {
      throw refusal("has no address. Set " + setting("uri") + ".");
    }
    Table table;
    try {
      table = loadTable(id, files);
    } catch (RuntimeException e) {
      throw explain(e, id);
    }
    if (table instanceof SupportsDistributedScanPlanning plans
        && !plans.allowDistributedPlanning()) {
      throw refusal("lets " + id + " be read only through its own planning, which Termdex lacks.");
    }
    if (!(table instanceof BaseTable stored)) {
      throw refusal("has no table " + id + ". That is a view of another table's metadata.");
    }
    return stored.operations().current();
  }

  private Table loadTable(TableIdentifier id, AllowedFiles files) {
    RESTCatalog earlier = current();
    if (earlier != null) {
      try {
        return earlier.loadTable(id);
      } catch (NotAuthorizedException e) {
        // Its token may have run out while the catalog was down, and the credential gets a new one.
        disconnect(earlier);
      }
    }
    return keep(connect(files)).loadTable(id);
  }

  private synchronized @Nullable RESTCatalog current() {
    return connected;
  }

  /** Connecting takes no lock, so that callers do not queue for a catalog that hangs. */
  private synchronized RESTCatalog keep(RESTCatalog fresh) {
    if (connected == null) {
      connected = fresh;
    } else {
      IOUtils.closeQuietly(fresh);
    }
    return connected;
  }

  private synchronized void disconnect(RESTCatalog stale) {
    if (connected == stale) {
      close();
    }
  }

  private RESTCatalog connect(AllowedFiles files) {
    var catalog =
        new RESTCatalog(this::client) {
          @Override
          protected RESTSessionCatalog newSessionCatalog(
              Function<Map<String, String>, RESTClient> clients) {
            return new RESTSessionCatalog(clients, (session, unused) -> new IcebergFileIo(files));
          }
        };
    try {
      catalog.initialize(name, settings);
      return catalog;
    } catch (RuntimeException e) {
      IOUtils.closeQuietly(catalog);
      throw e;
    }
  }

  /** A catalog may override settings, but not the client's time-outs, proxy or TLS. */
  private RESTClient client(Map<String, String> merged) {
    return HTTPClient.builder(settings)
        .uri(merged.get(CatalogProperties.URI))
        .withHeaders(RESTUtil.configHeaders(merged))
        .build();
  }

  /** The failure is not kept as a cause, since a catalog's reply may repeat a secret. */
  private UnreadableException explain(RuntimeException failure, TableIdentifier id) {
    if (failure instanceof NoSuchTableException || failure instanceof NoSuchNamespaceException) {
      return refusal("has no table " + id + ".");
    }
    if (failure instanceof NotAuthorizedException) {
      return refusal(
          "does not accept Termdex's credentials. Check %s or %s."
              .formatted(setting("credential"), setting("token")));
    }
    if (failure instanceof ForbiddenException) {
      return refusal("does not let Termdex read " + id + ". Grant it read access.");
    }
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof SocketTimeoutException) {
      return refusal("did not answer in time. Check " + setting("uri") + ", or try again later.");
    }
    String reason = withoutSecrets(String.valueOf(cause.getMessage()));
    return refusal(
        "could not be asked for %s (%s). Check %s."
            .formatted(id, StringUtils.abbreviate(reason, LONGEST_REASON), setting("*")));
  }

  private String withoutSecrets(String text) {
    List<String> secrets =
        settings.entrySet().stream()
            .flatMap(setting -> secretsIn(setting.getKey(), setting.getValue()))
            .filter(secret -> secret.length() >= SHORTEST_SECRET)
            .flatMap(secret -> Stream.of(secret, URLEncoder.encode(secret, StandardCharsets.UTF_8)))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    String shown = text.replaceAll("(?i)(?<=//)[^/@\\s]+(?=@)|(?<=Bearer |Basic )\\S{12,}", "***");
    for (String secret : secrets) {
      shown = shown.replace(secret, "***");
    }
    return shown;
  }

  /** The secret may follow a client's id, or a word such as {@code Bearer}. */
  private static Stream<String> secretsIn(String setting, String value) {
    return SECRET_SETTING.matcher(setting).find()
        ? Stream.of(value, value.replaceFirst("^[^: ]*[: ]", ""))
        : Stream.empty();
  }

  private String setting(String key) {
    return "termdex.iceberg.catalogs." + name + "." + key;
  }

  private UnreadableException refusal(String what) {
    return UnreadableException.ofTable("The Iceberg catalog " + name + " " + what);
  }

  @Override
  public synchronized void close() {
    IOUtils.closeQuietly(connected);
    connected = null;
  }
}
