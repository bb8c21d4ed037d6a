package io.termdex.settings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.PropertySource;

/**
 * Spring drops signs such as {@code /} from a name that is not in brackets, so Hadoop would get
 * another setting.
 */
final class HadoopNames {

  private static final Pattern WITH_DROPPED_SIGN =
      Pattern.compile("(termdex\\.hadoop\\.properties)\\.([-\\w.]*+[^\\[\\]]+)");

  private HadoopNames() {}

  static void requireKept(Environment environment) {
    if (environment instanceof ConfigurableEnvironment sources) {
      sources.getPropertySources().forEach(HadoopNames::requireKept);
    }
  }

  private static void requireKept(PropertySource<?> source) {
    if (source instanceof EnumerablePropertySource<?> listed) {
      for (String name : listed.getPropertyNames()) {
        Matcher parts = WITH_DROPPED_SIGN.matcher(name);
        if (parts.matches()) {
          throw new BadSettingException(
              name,
              null,
              "Put a name with such signs in brackets: %s[%s]."
                  .formatted(parts.group(1), parts.group(2)));
        }
      }
    }
  }
}
