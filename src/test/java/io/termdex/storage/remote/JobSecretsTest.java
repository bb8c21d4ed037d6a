package io.termdex.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobSecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.s3a.access.key",
        "fs.s3a.secret.key",
        "fs.s3a.session.token",
        "fs.s3a.proxy.password",
        "fs.s3a.bucket.a.b.access.key",
        "fs.s3a.bucket.a.encryption.key",
        "fs.azure.account.key.a",
        "javax.jdo.option.ConnectionPassword"
      })
  void aSecretLeavesTheConfigurationAndComesBackForReading(String name) throws IOException {
    var site = new Configuration(false);
    site.set(name, " made=up\\ü");
    var conf = new Configuration();
    conf.addResource(site);

    JobSecrets.hide(conf);
    conf.reloadConfiguration();

    assertThat(JobSecrets.reveal(conf).get(name)).isEqualTo(" made=up\\ü");
    var xml = new StringWriter();
    conf.writeXml(xml);
    assertThat(xml.toString()).doesNotContain("made=up");
  }

  @Test
  void hadoopsDefaultsHoldNoSecret() throws IOException {
    Configuration conf = new org.apache.hadoop.mapred.JobConf();
    JobSecrets.hide(conf);
    assertThat(JobSecrets.reveal(conf)).isSameAs(conf);
  }
}
