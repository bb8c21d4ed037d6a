package io.termdex.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** S3Proxy on 127.0.0.1, in a process of its own, with one bucket and made-up keys. */
public final class TestS3 implements AutoCloseable {
  public static final String BUCKET = "s3a://corpus";
  public static final String ACCESS_KEY = "MADEUPACCESSKEY12345";
  public static final String SECRET_KEY = "madeUp/SecretKey+67890";

  /**
   * Unlike S3, S3Proxy cannot hold an object and a folder of one name. An object whose key ends
   * like this is stored under another, which shows only in the listing of the folder around it.
   */
  public static final String TWIN = "-twin";

  /** The JVM flag that keeps the AWS SDK from asking a metadata address for anything. */
  public static final String NO_METADATA = "-Daws.disableEc2Metadata=true";

  private final int port = Ports.next();
  private final S3Client client;
  private final Process process;

  public TestS3(Path folder) throws IOException {
    System.setProperty("aws.disableEc2Metadata", "true");
    Files.createDirectories(folder);
    Path properties =
        Files.write(
            folder.resolve("s3proxy.properties"),
            List.of(
                "s3proxy.endpoint=http://127.0.0.1:" + port,
                "s3proxy.authorization=aws-v4",
                "s3proxy.identity=" + ACCESS_KEY,
                "s3proxy.credential=" + SECRET_KEY,
                "s3proxy.ignore-unknown-headers=true", // It would refuse a session token.
                "s3proxy.regex-blobstore.match.twin=" + TWIN + "$",
                "s3proxy.regex-blobstore.replace.twin=" + TWIN + ".object",
                "jclouds.provider=transient",
                "jclouds.identity=none",
                "jclouds.credential=none"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Path log = folder.resolve("s3proxy.log");
    process =
        new ProcessBuilder(
                java,
                PackagedService.QUICK_JVM,
                NO_METADATA,
                "-jar",
                "target/s3proxy.jar",
                "--properties",
                properties.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    await().atMost(Patience.LIMIT).ignoreExceptions().until(() -> !process.isAlive() || accepts());
    if (!process.isAlive()) {
      throw new IllegalStateException("S3Proxy did not start:\n" + Files.readString(log));
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    client = clientOf(port);
    client.createBucket(request -> request.bucket("corpus"));
  }

  /** Settings for a service. One key is set for the bucket, and the other for all buckets. */
  public String[] settings() {
    return Stream.of(
            "endpoint=http://127.0.0.1:" + port,
            "endpoint.region=us-east-1",
            "path.style.access=true",
            "aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "bucket.corpus.access.key=" + ACCESS_KEY,
            "secret.key=" + SECRET_KEY)
        .map(setting -> "termdex.hadoop.properties.fs.s3a." + setting)
        .toArray(String[]::new);
  }

  /** The same settings, for Hadoop's client in the test's own JVM. */
  public Configuration configuration() {
    var conf = new Configuration();
    for (String setting : settings()) {
      String[] parts = setting.replace("termdex.hadoop.properties.", "").split("=", 2);
      conf.set(parts[0], parts[1]);
    }
    return conf;
  }

  /** Stores an object, and returns its URI. */
  public String write(String key, String text) {
    client.putObject(request -> request.bucket("corpus").key(key), RequestBody.fromString(text));
    return BUCKET + "/" + key;
  }

  private boolean accepts() throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    }
  }

  @Override
  public void close() {
    client.close();
    process.destroyForcibly().onExit().join();
  }

  static S3Client clientOf(int port) {
    return S3Client.builder()
        .endpointOverride(URI.create("http://127.0.0.1:" + port))
        .region(Region.US_EAST_1)
        .forcePathStyle(true)
        .credentialsProvider(() -> AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY))
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .build();
  }
}
