package io.termdex.hadoop;

import io.termdex.settings.BadSettingException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Fills in variables such as {@code ${hdp.version}} in the settings that start a container. A
 * vendor's scripts define them for its own clients. Left in, they break the container's shell
 * script.
 */
final class ContainerVariables {
  private static final Pattern SETTING =
      Pattern.compile("(mapred|yarn\\.app).*(classpath|opts|\\.env(\\.\\w+)?|framework\\.path)");

  /** A name with no dot is the shell's to fill in. MapReduce sets its own names later. */
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{((?!env\\.|mapred)[\\w-]+\\.[\\w.-]+)}");

  private ContainerVariables() {}

  static void fillIn(Configuration configuration) {
    for (Map.Entry<String, String> setting : configuration) {
      String key = setting.getKey();
      if (SETTING.matcher(key).matches() && VARIABLE.matcher(setting.getValue()).find()) {
        configuration.set(
            key,
            VARIABLE
                .matcher(setting.getValue())
                .replaceAll(
                    variable ->
                        Matcher.quoteReplacement(valueOf(variable.group(1), key, configuration))));
      }
    }
  }

  private static String valueOf(String variable, String usedIn, Configuration configuration) {
    String value = System.getProperty(variable, configuration.get(variable));
    if (value == null) {
      throw new BadSettingException(
          "termdex.hadoop.properties." + variable,
          null,
          "The cluster's %s uses ${%s}, which nothing defines. Set termdex.hadoop.properties.%s to the value that the cluster's own clients use."
              .formatted(usedIn, variable, variable));
    }
    return value;
  }
}
