package io.termdex.settings;

import io.termdex.RefusedException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.BoundPropertiesTrackingBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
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
    return of(new Binder(new MapConfigurationPropertySource(values)), BindHandler.DEFAULT);
  }

  /** Takes them from all the places where the service looks. */
  public static Settings of(Environment environment) {
    HadoopNames.requireKept(environment);
    return of(Binder.get(environment), BindHandler.DEFAULT);
  }

  /**
   * The same, but refuses any of the given names that is not a setting, which catches typing
   * errors.
   */
  public static Settings of(Environment environment, List<String> givenNames) {
    HadoopNames.requireKept(environment);
    Set<ConfigurationPropertyName> taken = new HashSet<>();
    Settings settings =
        of(
            Binder.get(environment),
            new BoundPropertiesTrackingBindHandler(setting -> taken.add(setting.getName())));
    for (String name : givenNames) {
      if (!taken.contains(ConfigurationPropertyName.adapt(name, '.'))) {
        throw RefusedException.invalid(
            "unknown_setting",
            "There is no setting '%s'. Check it in docs/configuration.md.".formatted(name));
      }
    }
    return settings;
  }

  private static Settings of(Binder values, BindHandler handler) {
    return new Settings(
        bind(values, handler, StorageProperties.class),
        bind(values, handler, HadoopProperties.class),
        bind(values, handler, YarnProperties.class),
        bind(values, handler, JobProperties.class),
        bind(values, handler, JobLimits.class),
        bind(values, handler, QueryProperties.class),
        bind(values, handler, CleanupProperties.class),
        bind(values, handler, PathProperties.class),
        bind(values, handler, IcebergProperties.class));
  }

  private static <T> T bind(Binder values, BindHandler handler, Class<T> type) {
    return values.bindOrCreate(
        type.getAnnotation(ConfigurationProperties.class).value(), Bindable.of(type), handler);
  }

  /** The same, with more folders that imports may read. */
  public Settings alsoAllowing(List<String> folders) {
    var allowed =
        new PathProperties(Stream.concat(paths.allowedPaths().stream(), folders.stream()).toList());
    return new Settings(storage, hadoop, yarn, jobs, limits, query, cleanup, allowed, iceberg);
  }
}
