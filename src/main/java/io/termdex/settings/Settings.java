package io.termdex.settings;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.env.Environment;

/** All settings of the engine. docs/configuration.md lists them. */
public record Settings(
    StorageProperties storage,
    HadoopProperties hadoop,
    YarnProperties yarn,
    JobProperties jobs,
    JobLimits limits,
    QueryProperties query,
    CleanupProperties cleanup,
    PathProperties paths,
    IcebergProperties iceberg) {

  /**
   * Takes values by their names, such as {@code termdex.storage-root}. The others keep their
   * defaults.
   */
  public static Settings of(Map<String, ?> values) {
    return of(new Binder(new MapConfigurationPropertySource(values)));
  }

  /** Takes them from all the places where the service looks. */
  public static Settings of(Environment environment) {
    return of(Binder.get(environment));
  }

  private static Settings of(Binder values) {
    return new Settings(
        bind(values, StorageProperties.class),
        bind(values, HadoopProperties.class),
        bind(values, YarnProperties.class),
        bind(values, JobProperties.class),
        bind(values, JobLimits.class),
        bind(values, QueryProperties.class),
        bind(values, CleanupProperties.class),
        bind(values, PathProperties.class),
        bind(values, IcebergProperties.class));
  }

  private static <T> T bind(Binder values, Class<T> type) {
    return values.bindOrCreate(type.getAnnotation(ConfigurationProperties.class).value(), type);
  }

  /** The same, with more folders that imports may read. */
  public Settings alsoAllowing(List<String> folders) {
    var allowed =
        new PathProperties(Stream.concat(paths.allowedPaths().stream(), folders.stream()).toList());
    return new Settings(storage, hadoop, yarn, jobs, limits, query, cleanup, allowed, iceberg);
  }
}
