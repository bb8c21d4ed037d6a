package io.termdex.hadoop;

import io.termdex.settings.BadSettingException;
import io.termdex.settings.HadoopProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Logs this process in to Hadoop, with Kerberos or as the user of the operating system. */
public final class HadoopLogin {
  private HadoopLogin() {}

  public static void logIn(Configuration configuration, HadoopProperties.Kerberos kerberos)
      throws IOException {
    // Hadoop then fetches a new ticket from the keytab before the old one ends.
    configuration.setBoolean(
        CommonConfigurationKeysPublic.HADOOP_KERBEROS_KEYTAB_LOGIN_AUTORENEWAL_ENABLED, true);
    // These two keep settings of their own, which they would otherwise take from the class path.
    SecurityUtil.setConfiguration(configuration);
    UserGroupInformation.setConfiguration(configuration);
    if (kerberos.principal() != null || kerberos.keytab() != null) {
      fromKeytab(kerberos.principal(), kerberos.keytab());
    } else if (!UserGroupInformation.isSecurityEnabled()) {
      asSystemUser();
    } else if (!UserGroupInformation.getLoginUser().hasKerberosCredentials()) {
      throw refusal(
          "principal", null, "The cluster asks for Kerberos. Set a principal and its keytab.");
    }
  }

  private static void fromKeytab(@Nullable String principal, @Nullable String keytab)
      throws IOException {
    if (principal == null) {
      throw refusal("principal", null, "A keytab is set. Name the principal to log in as.");
    }
    if (keytab == null || !Files.isReadable(Path.of(keytab))) {
      throw refusal("keytab", keytab, "Name a readable keytab file for " + principal + ".");
    }
    if (!UserGroupInformation.isSecurityEnabled()) {
      throw refusal(
          "principal",
          principal,
          "Hadoop's settings do not say hadoop.security.authentication=kerberos, so the login"
              + " would not be used. Check termdex.hadoop.conf-dir.");
    }
    UserGroupInformation.loginUserFromKeytab(
        SecurityUtil.getServerPrincipal(principal, (String) null), keytab);
  }

  private static void asSystemUser() throws IOException {
    try {
      UserGroupInformation.getLoginUser();
    } catch (IOException failure) {
      if (!(failure.getCause() instanceof LoginException)) {
        throw failure;
      }
      // A container may run under a uid that has no name, and Hadoop needs one.
      UserGroupInformation.setLoginUser(
          UserGroupInformation.createRemoteUser(
              System.getenv().getOrDefault("HADOOP_USER_NAME", "termdex")));
    }
  }

  private static RuntimeException refusal(String name, @Nullable String value, String reason) {
    return new BadSettingException("termdex.hadoop.kerberos." + name, value, reason);
  }
}
