package io.termdex.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.termdex.testing.Api;
import io.termdex.testing.MockAws;
import io.termdex.testing.MockAws.Refusal;
import io.termdex.testing.Reply;
import io.termdex.testing.Service;
import io.termdex.testing.TestS3;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import tools.jackson.databind.JsonNode;

class S3FaultIT {
  private static final Refusal WRONG_KEY =
      new Refusal(
          403,
          "InvalidAccessKeyId",
          "The AWS Access Key Id you provided does not exist in our records.");
  private static final Refusal ARCHIVED =
      new Refusal(
          403, "InvalidObjectState", "The operation is not valid for the object's storage class");
  private static final Refusal DENIED = new Refusal(403, "AccessDenied", "Access Denied");
  private static final Map<String, Long> BOTH =
      Map.of("s3a://faults/in/a.txt", 1L, "s3a://faults/in/b.txt", 1L);

  @TempDir static Path root;
  private static MockAws aws;
  private static Service service;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    aws = new MockAws();
    aws.write("in/a.txt", "word".getBytes(UTF_8));
    aws.write("in/b.txt", "word".getBytes(UTF_8));
    service =
        Service.start(
            root,
            ArrayUtils.addAll(
                aws.settings(),
                "termdex.allowed-paths=s3a://faults/,s3a://keyless/",
                "termdex.hadoop.properties.fs.s3a.bucket.keyless.aws.credentials.provider="
                    + "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider"));
    api = service.api();
  }

  @AfterEach
  void mend() {
    aws.refuseNothing();
  }

  @AfterAll
  static void stop() {
    service.close();
    aws.close();
  }

  static Stream<Arguments> ofAllObjects() {
    return Stream.of(
        Arguments.of("s3_bad_credentials", WRONG_KEY),
        fault(
            "s3_bad_credentials",
            403,
            "SignatureDoesNotMatch",
            "The request signature we calculated does not match the signature you provided."),
        fault("s3_expired_token", 400, "ExpiredToken", "The provided token has expired."),
        fault(
            "s3_clock_skew",
            403,
            "RequestTimeTooSkewed",
            "The difference between the request time and the current time is too large."),
        fault("s3_no_bucket", 404, "NoSuchBucket", "The specified bucket does not exist"),
        fault(
            "s3_wrong_region",
            301,
            "PermanentRedirect",
            "The bucket you are attempting to access must be addressed using the specified endpoint."),
        fault(
            "s3_wrong_region",
            400,
            "AuthorizationHeaderMalformed",
            "The authorization header is malformed; the region 'us-east-1' is wrong; expecting 'eu-west-1'"));
  }

  private static Arguments fault(String expected, int status, String code, String message) {
    return Arguments.of(expected, new Refusal(status, code, message));
  }

  @ParameterizedTest
  @MethodSource("ofAllObjects")
  void aRequestAndAJobNameTheCause(String code, Refusal refusal) {
    aws.refuse(".*", refusal);
    for (String path : List.of("", "in", "in/a.txt", "in/*.txt")) {
      ask("s3a://faults/" + path).problem(503, code);
    }

    aws.refuse("GET /faults/in/b.txt", refusal);
    JsonNode job = api.finished(ask("s3a://faults/in"));

    assertThat(job.at("/error/code").asString()).as("%s", job).isEqualTo(code);
    assertThat(job.at("/error/detail").asString()).doesNotContain("Exception", code);
  }

  @ParameterizedTest
  @MethodSource("ofAllObjects")
  void aMirrorNamesTheCauseAndKeepsItsDocuments(String code, Refusal refusal) {
    String index = UUID.randomUUID().toString();
    String mirror = "/indexes/" + index + "/mirrors/s3";
    api.put(mirror + "?wait=true", Map.of("paths", List.of("s3a://faults/in"))).expect(201);

    aws.refuse(".*", refusal);
    JsonNode passed = api.post(mirror + "/run?wait=true").json();

    assertThat(passed.at("/error/code").asString()).as("%s", passed).isEqualTo(code);
    assertThat(api.counts(index, "word")).isEqualTo(BOTH);
  }

  @ParameterizedTest
  @MethodSource("ofAllObjects")
  void theSdksOwnExceptionIsUnderstoodAndSoIsItsTrace(String code, Refusal refusal) {
    aws.refuse(".*", refusal);
    try (S3Client client = client()) {
      var ofGet = new IOException(catchThrowable(() -> get(client)));
      var ofHead =
          new IOException(
              catchThrowable(() -> client.headObject(head -> head.bucket("faults").key("a"))));

      assertThat(S3Fault.of(ofGet).map(S3Fault::code)).contains(code);
      assertThat(S3Fault.inTrace(ExceptionUtils.getStackTrace(ofGet)).map(S3Fault::code))
          .contains(code);
      // A HEAD's 404 is taken for a missing object.
      assertThat(S3Fault.of(ofHead, () -> get(client)).map(S3Fault::code).orElse("s3_no_bucket"))
          .isEqualTo(code);
    }
  }

  @Test
  void anArchivedOrForbiddenObjectIsSkippedAlone() {
    Map.of("s3_archived", ARCHIVED, "permission_denied", DENIED)
        .forEach(
            (code, refusal) -> {
              aws.refuse("GET /faults/in/b.txt", refusal);
              JsonNode job = api.finished(ask("s3a://faults/in"));
              assertThat(job.at("/skipped/0/code").asString()).as("%s", job).isEqualTo(code);
              assertThat(job.at("/result/documents").asInt()).isEqualTo(1);
            });
  }

  @Test
  void aTableIsNotBlamedForAWrongKey() {
    aws.write("delta/_delta_log/00000000000000000000.json", "{}".getBytes(UTF_8));
    aws.write("iceberg/metadata/v1.metadata.json", "{}".getBytes(UTF_8));
    aws.refuse("GET /faults/.*json", WRONG_KEY);

    ask("s3a://faults/delta").problem(503, "s3_bad_credentials");
    ask("s3a://faults/iceberg/metadata/v1.metadata.json").problem(503, "s3_bad_credentials");
  }

  @Test
  void aForbiddenHeadIsOnlyALackOfAccess() {
    aws.refuse("HEAD /faults/in/b.txt", DENIED);
    JsonNode job = api.finished(ask("s3a://faults/in"));
    assertThat(job.at("/skipped/0/code").asString()).isEqualTo("permission_denied");

    aws.refuse(".*", DENIED);
    ask("s3a://faults/in").problem(400, "no_files");
  }

  @Test
  void noCredentialsAreToldFromWrongOnes() {
    ask("s3a://keyless/in").problem(503, "s3_no_credentials");
  }

  @Test
  void onlyTheRegionIsTakenFromTheServersWords() {
    String words = TestS3.SECRET_KEY + "; the region 'us-east-1' is wrong; expecting 'eu-west-1'";
    aws.refuse(".*", new Refusal(400, "AuthorizationHeaderMalformed", words));

    assertThat(ask("s3a://faults/in").text())
        .doesNotContain(TestS3.SECRET_KEY)
        .contains(
            "s3a://faults: The bucket is in another region. Check fs.s3a.endpoint, and set fs.s3a.endpoint.region to the bucket's. S3 says that it is eu-west-1.");
  }

  @Test
  void aFileThatIsNamedLikeAnErrorIsNoFault() {
    assertThat(S3Fault.of(new IOException("/logs/Access Denied):ExpiredToken"))).isEmpty();
  }

  private static Reply ask(String path) {
    return api.post(
        "/documents?wait=true&index=" + UUID.randomUUID(), Map.of("paths", List.of(path)));
  }

  private static void get(S3Client client) {
    client.getObjectAsBytes(get -> get.bucket("faults").key("a"));
  }

  private static S3Client client() {
    return S3Client.builder()
        .endpointOverride(URI.create(aws.endpoint()))
        .region(Region.US_EAST_1)
        .forcePathStyle(true)
        .overrideConfiguration(client -> client.retryStrategy(retries -> retries.maxAttempts(1)))
        .credentialsProvider(() -> AwsBasicCredentials.create(TestS3.ACCESS_KEY, TestS3.SECRET_KEY))
        .build();
  }
}
