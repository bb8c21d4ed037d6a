package io.termdex.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.settings.HadoopProperties;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.ssl.SSLFactory;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
  private static final HadoopProperties.Kerberos NO_LOGIN =
      new HadoopProperties.Kerberos(null, null);

  @TempDir Path folder;

  @Test
  void onlyAClientsFilesAndTheirIncludesReachAJob() throws IOException {
    write("hive-site.xml", "javax.jdo.option.ConnectionPassword", "hive-secret");
    write("ssl-server.xml", "ssl.server.keystore.password", "server-secret");
    write("mounts.xml", "included", "from-mounts");
    Files.writeString(
        folder.resolve("core-site.xml"),
        "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include href='mounts.xml'/></configuration>");

    assertThat(jobFile(load()))
        .contains("from-mounts")
        .doesNotContain("hive-secret", "server-secret");
  }

  @Test
  void theTrustStoreOpensWithAPasswordThatNoJobHolds() throws Exception {
    Path store = folder.resolve("trust.jks");
    KeyStore empty = KeyStore.getInstance("jks");
    empty.load(null, null);
    try (OutputStream out = Files.newOutputStream(store)) {
      empty.store(out, "trust-secret".toCharArray());
    }
    write("core-site.xml");
    write(
        "ssl-client.xml",
        "ssl.client.truststore.location",
        store.toString(),
        "ssl.client.truststore.password",
        "trust-secret",
        "ssl.client.keystore.keypassword",
        "key-secret");

    Configuration hadoop = load();
    openTrustStore(hadoop);
    assertThat(jobFile(hadoop)).doesNotContain("trust-secret", "key-secret");

    Configuration mistyped = load(Map.of("ssl.client.truststore.password", "wrong-secret"));
    assertThatThrownBy(() -> openTrustStore(mistyped))
        .hasMessageContaining("password was incorrect");
    assertThat(jobFile(mistyped)).doesNotContain("wrong-secret");
  }

  @Test
  void theTimelineServiceIsLeftAlone() throws IOException {
    write("yarn-site.xml", "yarn.timeline-service.enabled", "true");

    assertThat(YarnConfiguration.timelineServiceEnabled(load())).isFalse();
  }

  @Test
  void aVendorsVariableIsFilledInOrAskedFor() throws IOException {
    String key = "mapreduce.application.classpath";
    write("yarn-site.xml");
    write("mapred-site.xml", key, "${HADOOP_CONF_DIR}:/usr/hdp/${hdp.version}/*");

    assertThatThrownBy(this::load)
        .hasMessageContainingAll(key, "Set termdex.hadoop.properties.hdp.version");
    assertThat(load(Map.of("hdp.version", "3.1")).get(key))
        .isEqualTo("${HADOOP_CONF_DIR}:/usr/hdp/3.1/*");
    assertThat(HadoopSettings.usesYarn(load(Map.of("mapreduce.framework.name", "local"))))
        .isFalse();
  }

  @Test
  void aBrokenFileIsNamed() throws IOException {
    Files.writeString(folder.resolve("hdfs-site.xml"), "<configuration><property>");

    assertThatThrownBy(this::load).hasMessageContainingAll("hdfs-site.xml", "Mend this file");
  }

  @Test
  void tokensNameHostsIfTheClusterSaysSo() throws IOException {
    write("core-site.xml", "hadoop.security.token.service.use_ip", "false");
    try {
      HadoopLogin.logIn(load(), NO_LOGIN);

      assertThat(SecurityUtil.buildTokenService(new InetSocketAddress("localhost", 1)))
          .hasToString("localhost:1");
    } finally {
      SecurityUtil.setConfiguration(new Configuration());
    }
  }

  private static void openTrustStore(Configuration hadoop) throws Exception {
    SSLFactory tls = new SSLFactory(SSLFactory.Mode.CLIENT, hadoop);
    try {
      tls.init();
    } finally {
      tls.destroy();
    }
  }

  private static String jobFile(Configuration hadoop) throws IOException {
    StringWriter xml = new StringWriter();
    Job.getInstance(hadoop).getConfiguration().writeXml(xml);
    return xml.toString();
  }

  private Configuration load() throws IOException {
    return load(Map.of());
  }

  private Configuration load(Map<String, String> properties) throws IOException {
    return HadoopSettings.load(new HadoopProperties(folder.toString(), properties, NO_LOGIN));
  }

  private void write(String file, String... namesAndValues) throws IOException {
    Configuration settings = new Configuration(false);
    for (int at = 0; at < namesAndValues.length; at += 2) {
      settings.set(namesAndValues[at], namesAndValues[at + 1]);
    }
    try (OutputStream out = Files.newOutputStream(folder.resolve(file))) {
      settings.writeXml(out);
    }
  }
}
