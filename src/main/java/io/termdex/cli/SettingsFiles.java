package io.termdex.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * The files that the service takes settings from. Boot's search for them takes longer than most
 * answers, so it is left out where it can find only the packaged file, which has none of the
 * engine's settings.
 */
final class SettingsFiles {
  private SettingsFiles() {}

  static void addTo(ConfigurableEnvironment environment) {
    if (mayMatter(environment, Path.of(""))) {
      ConfigDataEnvironmentPostProcessor.applyTo(environment);
    }
  }

  static boolean mayMatter(ConfigurableEnvironment environment, Path workingFolder) {
    return Stream.of(
                "config",
                "application.properties",
                "application.xml",
                "application.yaml",
                "application.yml",
                "application-default.properties",
                "application-default.xml",
                "application-default.yaml",
                "application-default.yml")
            .anyMatch(name -> Files.exists(workingFolder.resolve(name)))
        || environment.getPropertySources().stream().anyMatch(SettingsFiles::mayLeadToOne);
  }

  /** Spring's own settings name other files and profiles, and a placeholder may mean any value. */
  private static boolean mayLeadToOne(PropertySource<?> source) {
    return !(source instanceof EnumerablePropertySource<?> listed)
        || Arrays.stream(listed.getPropertyNames())
            .anyMatch(
                name ->
                    Strings.CI.startsWith(name, "spring")
                        || (Strings.CI.startsWith(name, "termdex")
                            && String.valueOf(listed.getProperty(name)).contains("${")));
  }
}
