package io.termdex.storage.remote;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Keeps keys, tokens and passwords out of a job's configuration, which Hadoop writes to job.xml and
 * to the job history. They travel in the user's {@link Credentials} instead, which Hadoop hands to
 * every job and task of that user, in this JVM or on YARN.
 */
public final class JobSecrets {
  /** The setting that says under which name the credentials hold the secrets. */
  private static final String ALIAS = "termdex.secrets-alias";

  /** Hadoop's own list of sensitive names lacks access keys and most settings for one bucket. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)^fs\\..*key$|(secret|access)[._-]?key$|(secret|password|passwd|[._-]token)$");

  private JobSecrets() {}

  /** Moves the secrets out of a configuration that jobs will be made from. */
  public static void hide(Configuration conf) {
    var redactor = new ConfigRedactor(conf);
    var secrets = new Properties();
    for (Map.Entry<String, String> setting : conf) {
      String name = setting.getKey();
      boolean isSensitive = !redactor.redact(name, "").isEmpty() || SECRET.matcher(name).find();
      // A TLS password is for this machine, and HadoopSettings has left only a reference to it.
      if (isSensitive
          && !isHadoopsDefault(conf, name)
          && !conf.getRaw(name).startsWith("${private.")) {
        secrets.setProperty(name, conf.get(name, ""));
      }
    }
    if (secrets.isEmpty()) {
      return;
    }
    String alias = "termdex-" + UUID.randomUUID();
    try {
      var text = new StringWriter();
      secrets.store(text, null);
      var credentials = new Credentials();
      credentials.addSecretKey(new Text(alias), text.toString().getBytes(StandardCharsets.UTF_8));
      UserGroupInformation.getCurrentUser().addCredentials(credentials);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // A setting that was merely unset would come back when Hadoop reloads its resources.
    secrets.stringPropertyNames().forEach(name -> conf.set(name, ""));
    conf.set(ALIAS, alias);
  }

  /** Whether a setting still has the value that comes with Hadoop. */
  public static boolean isHadoopsDefault(Configuration conf, String name) {
    return Arrays.equals(conf.getPropertySources(name), new String[] {"core-default.xml"});
  }

  /** The configuration with its secrets. The one that is given stays without them. */
  public static Configuration reveal(Configuration conf) throws IOException {
    String alias = conf.get(ALIAS);
    if (alias == null) {
      return conf;
    }
    byte[] stored =
        UserGroupInformation.getCurrentUser().getCredentials().getSecretKey(new Text(alias));
    if (stored == null) {
      throw new IOException("The job's credentials lack its secret settings. Retry the job.");
    }
    var secrets = new Properties();
    secrets.load(new StringReader(new String(stored, StandardCharsets.UTF_8)));
    var complete = new Configuration(conf);
    secrets.stringPropertyNames().forEach(name -> complete.set(name, secrets.getProperty(name)));
    return complete;
  }
}
