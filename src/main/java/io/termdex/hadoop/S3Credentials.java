package io.termdex.hadoop;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * Takes the last place in S3A's default chain of credentials, after the keys in the settings and in
 * the environment. It uses a web identity token, or else a profile, or else the machine's role. One
 * that is set up but fails is an error: going on to the next would act as somebody else.
 */
public final class S3Credentials implements AwsCredentialsProvider, Closeable {
  private static final String CHAIN = "fs.s3a.aws.credentials.provider";
  private static final String SOURCE = "Termdex's default";

  /**
   * The settings by which a profile gives credentials. Many a default profile has only a region.
   */
  private static final String[] OF_CREDENTIALS = {
    "aws_access_key_id", "role_arn", "credential_process", "sso_account_id", "login_session"
  };

  private @Nullable AwsCredentialsProvider chosen;

  /** Extends Hadoop's default chain, and leaves alone one that the user has set. */
  static void addToDefaultChain(Configuration conf) {
    if (hasChainFrom("core-default.xml", conf)) {
      String role = IAMInstanceCredentialsProvider.class.getName();
      conf.set(CHAIN, conf.get(CHAIN).replace(role, S3Credentials.class.getName()), SOURCE);
    }
  }

  /**
   * The settings for jobs on YARN, whose nodes have neither this class nor the service's files. A
   * task ignores an empty value in job.xml, and so takes the chain of its own Hadoop.
   */
  public static Configuration leftToNodes(Configuration conf) {
    var forNodes = new Configuration(conf);
    if (hasChainFrom(SOURCE, conf)) {
      forNodes.set(CHAIN, "");
    }
    return forNodes;
  }

  private static boolean hasChainFrom(String source, Configuration conf) {
    return Arrays.equals(conf.getPropertySources(CHAIN), new String[] {source});
  }

  @Override
  public AwsCredentials resolveCredentials() {
    return provider().resolveCredentials();
  }

  /** Chosen at first use, since one who has keys needs no client for STS. */
  private synchronized AwsCredentialsProvider provider() {
    if (chosen == null) {
      chosen = choose();
    }
    return chosen;
  }

  private static AwsCredentialsProvider choose() {
    if (SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE.getStringValue().isPresent()) {
      return WebIdentityTokenFileCredentialsProvider.create();
    }
    String name = ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
    ProfileFile files = ProfileFile.defaultProfileFile();
    if (!name.equals("default") || files.profile(name).filter(S3Credentials::hasAny).isPresent()) {
      // A tool that renews session tokens rewrites the files, which this supplier reads again.
      return ProfileCredentialsProvider.builder()
          .profileFile(ProfileFileSupplier.defaultSupplier())
          .build();
    }
    return new IAMInstanceCredentialsProvider();
  }

  private static boolean hasAny(Profile profile) {
    return Arrays.stream(OF_CREDENTIALS).anyMatch(profile.properties()::containsKey);
  }

  @Override
  public synchronized void close() throws IOException {
    if (chosen instanceof SdkAutoCloseable ofSdk) {
      ofSdk.close();
    } else if (chosen instanceof Closeable ofHadoop) {
      ofHadoop.close();
    }
  }
}
