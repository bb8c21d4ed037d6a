package io.termdex.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.termdex.settings.HadoopProperties;
import io.termdex.storage.remote.S3Fault;
import io.termdex.testing.MockAws;
import io.termdex.testing.TestS3;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SDK reads each of its variables from a system property too, which a test can set. */
class S3CredentialsIT {
  private static final String CHAIN = "fs.s3a.aws.credentials.provider";
  private static final String ROLE = "arn:aws:iam::000000000000:role/made-up";
  private static final String KEYS =
      "aws_access_key_id=%s\naws_secret_access_key=%s\n"
          .formatted(TestS3.ACCESS_KEY, TestS3.SECRET_KEY);
  private static final String WRONG_KEYS = "aws_access_key_id=WRONG\naws_secret_access_key=wrong\n";

  private static TestS3 s3;
  private static MockAws sts;
  @TempDir Path home;
  private final Map<String, String> settings = new HashMap<>();
  private Properties before;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    s3 = new TestS3(folder);
    s3.write("a.txt", "word");
    sts = new MockAws();
  }

  @AfterAll
  static void stop() {
    sts.close();
    s3.close();
  }

  @BeforeEach
  void keepToThisMachine() {
    before = (Properties) System.getProperties().clone();
    System.setProperty("aws.endpointUrlSts", sts.endpoint());
    System.setProperty("aws.region", "us-east-1");
    System.setProperty("aws.configFile", home.resolve("config").toString());
    System.setProperty("aws.sharedCredentialsFile", home.resolve("credentials").toString());
    settings.putAll(s3.configuration().getValByRegex("^fs\\.s3a\\.(endpoint|path\\.style)"));
  }

  @AfterEach
  void restore() {
    System.setProperties(before);
    sts.refuseNothing();
  }

  @Test
  void keysInTheSettingsComeFirst() throws IOException {
    Files.writeString(home.resolve("credentials"), "[default]\n" + WRONG_KEYS);
    settings.put("fs.s3a.access.key", TestS3.ACCESS_KEY);
    settings.put("fs.s3a.secret.key", TestS3.SECRET_KEY);

    assertThat(list()).isEqualTo("a.txt");
  }

  @Test
  void theDefaultProfileIsUsed() throws IOException {
    Files.writeString(home.resolve("credentials"), "[default]\n" + KEYS);

    assertThat(list()).isEqualTo("a.txt");
  }

  @Test
  void aNamedProfileMayBeInTheConfigFile() throws IOException {
    Files.writeString(home.resolve("credentials"), "[default]\n" + WRONG_KEYS);
    Files.writeString(home.resolve("config"), "[profile logs]\n" + KEYS);
    assertThat(fault()).isEqualTo("s3_bad_credentials");

    System.setProperty("aws.profile", "logs");
    assertThat(list()).isEqualTo("a.txt");
  }

  @Test
  void aWebIdentityTokenIsExchangedForKeys() throws IOException {
    Files.writeString(home.resolve("credentials"), "[default]\n" + WRONG_KEYS);
    useWebIdentity();

    assertThat(list()).isEqualTo("a.txt");
    assertThat(sts.formOfSts()).contains("RoleArn=" + ROLE, "WebIdentityToken=made-up-token");
  }

  @Test
  void aRefusedTokenDoesNotFallBackToOtherKeys() throws IOException {
    Files.writeString(home.resolve("credentials"), "[default]\n" + KEYS);
    useWebIdentity();
    sts.refuse(
        ".*",
        new MockAws.Refusal(
            403, "AccessDenied", "Not authorized to perform sts:AssumeRoleWithWebIdentity"));

    assertThat(fault()).isEqualTo("s3_role_refused");
  }

  @Test
  void theMachinesRoleIsAskedLast() throws IOException {
    Files.writeString(home.resolve("config"), "[default]\nregion=us-east-1\n");

    assertThat(fault()).isEqualTo("s3_no_credentials");

    String keys =
        "{\"AccessKeyId\":\"%s\",\"SecretAccessKey\":\"%s\",\"Expiration\":\"2099-01-01T00:00:00Z\"}"
            .formatted(TestS3.ACCESS_KEY, TestS3.SECRET_KEY);
    sts.write("role", keys.getBytes(StandardCharsets.UTF_8));
    System.setProperty("aws.containerCredentialsFullUri", sts.endpoint() + "/container/role");
    assertThat(list()).isEqualTo("a.txt");
  }

  @Test
  void nodesGetOnlyAChainThatTheUserHasSet() throws IOException {
    assertThat(S3Credentials.leftToNodes(load()).get(CHAIN)).isEmpty();

    settings.put(CHAIN, "org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider");
    assertThat(S3Credentials.leftToNodes(load()).get(CHAIN)).isEqualTo(settings.get(CHAIN));
  }

  private void useWebIdentity() throws IOException {
    Path token = Files.writeString(home.resolve("token"), "made-up-token");
    System.setProperty("aws.webIdentityTokenFile", token.toString());
    System.setProperty("aws.roleArn", ROLE);
  }

  private Configuration load() throws IOException {
    return HadoopSettings.load(new HadoopProperties(null, settings, null));
  }

  private String list() throws IOException {
    try (FileSystem files = FileSystem.newInstance(URI.create(TestS3.BUCKET), load())) {
      return files.listStatus(new org.apache.hadoop.fs.Path("/"))[0].getPath().getName();
    }
  }

  private String fault() {
    return S3Fault.of(catchThrowable(this::list)).orElseThrow().code();
  }
}
