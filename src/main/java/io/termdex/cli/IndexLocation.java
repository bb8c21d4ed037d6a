package io.termdex.cli;

import io.termdex.RefusedException;
import io.termdex.engine.Termdex;
import io.termdex.settings.BadSettingException;
import io.termdex.settings.Settings;
import io.termdex.storage.StorageLockedException;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.env.StandardEnvironment;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Where a command finds its indexes: under a storage root, or in a running service. */
final class IndexLocation {
  private static final Pattern SETTING = Pattern.compile("(?s)--[a-z][\\w-]*\\.[^=]+=.*");

  /** A command may be given all of a service's settings, and has no use for these. */
  private static final Pattern OF_THE_SERVICE_ALONE =
      Pattern.compile(
          "(?i)^(spring|server|management|logging|termdex\\.(api.?keys|cors|limits\\.(upload|json|wait.?time)))");

  private static final String ROOT = "--root";
  private static final String SERVER = "--server";

  private final @Nullable String root;
  private final @Nullable URI server;
  private final List<String> settings;

  IndexLocation(CommandSpec given, List<String> settings) {
    this.root = given.findOption(ROOT).getValue();
    this.server = given.findOption(SERVER).getValue();
    this.settings = settings;
    if (server != null && (root != null || !settings.isEmpty())) {
      throw new ParameterException(
          given.commandLine(), "A service has its own root and settings. Give those, or --server.");
    }
    if (server != null
        && (!String.valueOf(server.getScheme()).matches("https?") || server.getHost() == null)) {
      throw new ParameterException(
          given.commandLine(), "--server takes a URL, such as http://localhost:8080.");
    }
  }

  static boolean isSetting(String argument) {
    return SETTING.matcher(argument).matches();
  }

  static void describe(CommandSpec command) {
    command.addOption(
        OptionSpec.builder(ROOT)
            .type(String.class)
            .paramLabel("FOLDER")
            .description("The storage root: termdex.storage-root, which is ./data unless set")
            .build());
    command.addOption(
        OptionSpec.builder(SERVER)
            .type(URI.class)
            .paramLabel("URL")
            .description(
                "Ask a running service instead. Its key goes in the variable "
                    + RemoteBackend.KEY_VARIABLE)
            .build());
  }

  boolean isServer() {
    return server != null;
  }

  /** For questions. It takes no lock, so it works beside a writer. */
  Backend forReading() throws IOException {
    return server != null ? new RemoteBackend(server) : new LocalBackend(openToRead());
  }

  Termdex openToRead() throws IOException {
    // What goes wrong in a question is thrown, and setting up a log takes longer than most answers.
    System.setProperty("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    Settings read = settings(/* isReadOnly= */ true);
    Termdex engine = Termdex.open(read);
    if (!engine.storage().exists("")) {
      engine.close();
      throw new BadSettingException(
          "termdex.storage-root",
          read.storage().storageRoot(),
          "There is nothing there. Make an index with 'termdex index', or give --root or --server.");
    }
    return engine;
  }

  /** For an import, which may read what its user can on these file systems. */
  Backend forWriting(List<String> fileSystems, Shell shell) throws IOException {
    if (server != null) {
      return new RemoteBackend(server);
    }
    Warnings.sendTo(shell);
    try {
      return LocalBackend.writing(
          Termdex.open(settings(/* isReadOnly= */ false).alsoAllowing(fileSystems)));
    } catch (BadSettingException unusable) {
      if (unusable.getCause() instanceof StorageLockedException) {
        throw new RefusedException(
            RefusedException.Kind.CONFLICT,
            "root_locked",
            "Another Termdex writes to this root. If it is a service, give its URL in --server.");
      }
      throw unusable;
    }
  }

  /** Reads the arguments, the environment and the files, as the service does. */
  private Settings settings(boolean isReadOnly) {
    Map<String, Object> fixed = new HashMap<>(Map.of("termdex.read-only", isReadOnly));
    if (root != null) {
      fixed.put("termdex.storage-root", root);
    }
    var environment = new StandardEnvironment();
    environment
        .getPropertySources()
        .addFirst(new SimpleCommandLinePropertySource(settings.toArray(String[]::new)));
    environment.getPropertySources().addFirst(new MapPropertySource("options", fixed));
    SettingsFiles.addTo(environment);
    return Settings.of(
        environment,
        settings.stream()
            .map(setting -> setting.substring("--".length(), setting.indexOf('=')))
            .filter(OF_THE_SERVICE_ALONE.asPredicate().negate())
            .toList());
  }
}
