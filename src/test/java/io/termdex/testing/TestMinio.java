package io.termdex.testing;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.springframework.util.FileSystemUtils;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/**
 * MinIO on 127.0.0.1, with made-up keys. Unlike {@link TestS3}, it honours conditional writes, so
 * it can hold a storage root. The program {@code minio} must be on the PATH.
 */
public final class TestMinio implements AutoCloseable {

  private static TestMinio shared;

  private final int port = Ports.next();
  private final Path folder = Files.createTempDirectory("termdex-minio");
  private final Process process;
  private final S3Client client;

  /** Skips the test where there is no MinIO, except in CI. */
  public TestMinio() throws IOException {
    assumeTrue(
        Programs.onPath("minio").isPresent() || "true".equals(System.getenv("CI")),
        "No minio on PATH");
    System.setProperty("aws.disableEc2Metadata", "true");
    Path log = folder.resolve("log");
    var command =
        new ProcessBuilder(
            "minio",
            "server",
            "--address",
            "127.0.0.1:" + port,
            "--console-address",
            "127.0.0.1:" + Ports.next(),
            "--certs-dir",
            folder + "/certs",
            folder + "/data");
    command
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER",
                TestS3.ACCESS_KEY,
                "MINIO_ROOT_PASSWORD",
                TestS3.SECRET_KEY,
                "MINIO_BROWSER",
                "off",
                "MINIO_UPDATE",
                "off",
                "MINIO_CALLHOME_ENABLE",
                "off"));
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    client = TestS3.clientOf(port);
    await()
        .atMost(Patience.LIMIT)
        .ignoreExceptions()
        .until(() -> !process.isAlive() || client.listBuckets() != null);
    if (!process.isAlive()) {
      throw new IllegalStateException("MinIO did not start:\n" + Files.readString(log));
    }
  }

  /** The one that the tests of this JVM share. */
  public static synchronized TestMinio shared() throws IOException {
    if (shared == null) {
      shared = new TestMinio();
    }
    return shared;
  }

  /**
   * A root in a new bucket. Hadoop keeps one client for each bucket, so each root may have its own
   * relay.
   */
  public URI newRoot() {
    String bucket = UUID.randomUUID().toString();
    client.createBucket(request -> request.bucket(bucket));
    // MinIO lists the unfinished uploads of all buckets together, so the keys must differ too.
    return URI.create("s3a://" + bucket + "/" + bucket);
  }

  /**
   * Settings for a service that finds the bucket at this port: the server's, or that of a relay to
   * it.
   */
  public static String[] settings(int port) {
    return properties(port).entrySet().stream()
        .map(setting -> "termdex.hadoop.properties." + setting)
        .toArray(String[]::new);
  }

  /** The same for this JVM. Each use gets a client of its own, as a process would have. */
  public static Configuration configuration(int port) {
    var configuration = new Configuration();
    properties(port).forEach(configuration::set);
    configuration.setBoolean("fs.s3a.impl.disable.cache", true);
    return configuration;
  }

  private static Map<String, String> properties(int port) {
    return Map.of(
        "fs.s3a.endpoint",
        "http://127.0.0.1:" + port,
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key",
        TestS3.ACCESS_KEY,
        "fs.s3a.secret.key",
        TestS3.SECRET_KEY);
  }

  public int port() {
    return port;
  }

  public S3Client client() {
    return client;
  }

  /** The tag of each object under a root, by its path there. */
  public Map<String, String> objects(URI root) {
    Map<String, String> tags = new TreeMap<>();
    client
        .listObjectsV2Paginator(request -> request.bucket(root.getHost()).prefix(prefix(root)))
        .contents()
        .forEach(object -> tags.put(object.key().substring(prefix(root).length()), object.eTag()));
    return tags;
  }

  /** The keys of the uploads in parts that are unfinished under a root. */
  public List<String> unfinished(URI root) {
    return client.listMultipartUploads(request -> request.bucket(root.getHost())).uploads().stream()
        .map(MultipartUpload::key)
        .filter(key -> key.startsWith(prefix(root)))
        .toList();
  }

  /** What the keys under a root start with. */
  public static String prefix(URI root) {
    return root.getPath().substring(1) + "/";
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    FileSystemUtils.deleteRecursively(folder.toFile());
  }
}
