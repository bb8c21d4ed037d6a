package io.termdex.testing;

import io.termdex.app.TermdexApplication;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * The service within this JVM, on a free port. Starting one takes seconds, so tests that need no
 * settings of their own use the {@link SharedService}.
 */
public final class Service implements AutoCloseable {
  private final ConfigurableApplicationContext context;

  private Service(ConfigurableApplicationContext context) {
    this.context = context;
  }

  /** Starts with settings such as {@code termdex.read-only=true}. */
  public static Service start(Path storageRoot, String... settings) {
    return new Service(
        SpringApplication.run(TermdexApplication.class, arguments(storageRoot, settings)));
  }

  public Api api() {
    return api("local.server.port");
  }

  /** The port that {@code management.server.port=0} got. */
  public Api managementApi() {
    return api("local.management.port");
  }

  public ConfigurableApplicationContext context() {
    return context;
  }

  /** The stored format of each of an index's segments, in order. */
  public List<Integer> segmentFormats(String index) throws IOException {
    return context().getBean(Indexes.class).get(new IndexName(index)).manifest().segments().stream()
        .map(segment -> segment.info().format())
        .toList();
  }

  @Override
  public void close() {
    context.close();
  }

  private Api api(String portProperty) {
    return new Api(
        URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty(portProperty)));
  }

  /** A later setting replaces an earlier one, where Boot would join the two. */
  static String[] arguments(Path storageRoot, String... settings) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("server.port", "0");
    values.put("termdex.storage-root", storageRoot.toString());
    for (String setting : settings) {
      String[] nameAndValue = setting.split("=", 2);
      values.put(nameAndValue[0], nameAndValue[1]);
    }
    return values.entrySet().stream().map(entry -> "--" + entry).toArray(String[]::new);
  }
}
