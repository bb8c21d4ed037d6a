package io.termdex.hadoop;

import io.termdex.settings.BadSettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.apache.hadoop.security.ssl.SSLFactory;

/**
 * Reads the files that a Hadoop client reads, with their XIncludes. All that they hold is copied
 * into each job and its history, so the files of other products, which hold passwords, are left
 * out.
 */
final class SiteFiles {
  private static final String YARN_SITE = "yarn-site.xml";

  /** In Hadoop's order: a later file wins. */
  private static final List<String> NAMES =
      List.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml", YARN_SITE);

  private SiteFiles() {}

  static Configuration read(Path folder) throws IOException {
    List<Path> files = NAMES.stream().map(folder::resolve).filter(Files::exists).toList();
    if (files.isEmpty()) {
      throw refusal(
          folder,
          "It holds none of "
              + String.join(", ", NAMES)
              + ". Name the folder of the cluster's core-site.xml, or leave the setting out to run jobs in-process.");
    }
    Configuration site = new Configuration(false);
    for (Path file : files) {
      add(file, site);
    }
    if (files.contains(folder.resolve(YARN_SITE))) {
      site.setIfUnset(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    }
    Path tls =
        folder.resolve(
            site.getTrimmed(SSLFactory.SSL_CLIENT_CONF_KEY, SSLFactory.SSL_CLIENT_CONF_DEFAULT));
    if (Files.exists(tls)) {
      addTls(tls, site);
    }
    return site;
  }

  /** Hadoop looks for this file on the class path, and failing that among its other settings. */
  private static void addTls(Path file, Configuration site) throws IOException {
    Configuration tls = new Configuration(false);
    add(file, tls);
    tls.getPropsWithPrefix("ssl.").forEach((key, value) -> site.set("ssl." + key, value));
    String key = CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH;
    Set<String> passwordStores = new LinkedHashSet<>(site.getTrimmedStringCollection(key));
    if (passwordStores.addAll(tls.getTrimmedStringCollection(key))) {
      site.set(key, String.join(",", passwordStores));
    }
  }

  private static void add(Path file, Configuration settings) throws IOException {
    try {
      settings.addResource(file.toUri().toURL());
      settings.size(); // This reads the file now, while it can be named.
    } catch (RuntimeException unreadable) {
      throw refusal(
          file,
          "Mend this file, or let the service read it and what it includes: "
              + unreadable.getMessage());
    }
  }

  private static RuntimeException refusal(Path path, String reason) {
    return new BadSettingException("termdex.hadoop.conf-dir", path, reason);
  }
}
