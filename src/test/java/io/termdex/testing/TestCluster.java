package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.springframework.util.FileSystemUtils;

/**
 * The daemons of {@code scripts/cluster}, in a process of their own. Their logs stay under {@code
 * target/clusters} until the next run. For integration tests only.
 */
public final class TestCluster implements AutoCloseable {
  private static final int MAX_PORTS = 32;

  private static TestCluster shared;

  private final Path home;
  private final Process process;

  /** Starts a cluster with the script's options, and waits until it is ready. */
  public TestCluster(String name, String... options) throws IOException {
    home = Path.of("target", "clusters", name).toAbsolutePath();
    FileSystemUtils.deleteRecursively(home);
    // The daemons bind their ports long after the choice, while other tests take ports too.
    Files.write(
        Files.createDirectories(home).resolve("ports"),
        Stream.generate(Ports::next).limit(MAX_PORTS).map(String::valueOf).toList());
    Path output = home.resolveSibling(name + ".log");
    List<String> command = new ArrayList<>(List.of("bash", "scripts/cluster", home.toString()));
    command.add("yarn.nodemanager.env-whitelist=JAVA_HOME,PATH,JAVA_TOOL_OPTIONS");
    Collections.addAll(command, options);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_TOOL_OPTIONS", PackagedService.QUICK_JVM + " -XX:+UseSerialGC");
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    await()
        .atMost(Duration.ofMinutes(5))
        .until(() -> Files.isDirectory(confDir()) || !process.isAlive());
    if (!process.isAlive()) {
      throw new IllegalStateException("The cluster did not start:\n" + Files.readString(output));
    }
  }

  /** One cluster for all the tests of a JVM. It has the queues "default" and "indexing". */
  public static synchronized TestCluster shared() {
    try {
      if (shared == null) {
        shared =
            new TestCluster(
                "shared-" + System.getProperty("fork", "fork1"),
                "yarn.scheduler.capacity.root.queues=default,indexing",
                "yarn.scheduler.capacity.root.default.capacity=50",
                "yarn.scheduler.capacity.root.indexing.capacity=50",
                "yarn.scheduler.capacity.root.default.user-limit-factor=2",
                "yarn.scheduler.capacity.root.indexing.user-limit-factor=2");
      }
      return shared;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path home() {
    return home;
  }

  /** What {@code termdex.hadoop.conf-dir} takes. */
  public Path confDir() {
    return home.resolve("conf");
  }

  public Configuration configuration() {
    Configuration configuration = new Configuration();
    for (String site : List.of("core", "hdfs", "mapred", "yarn")) {
      configuration.addResource(
          new org.apache.hadoop.fs.Path(confDir().resolve(site + "-site.xml").toUri()));
    }
    return configuration;
  }

  public FileSystem hdfs() throws IOException {
    return FileSystem.get(configuration());
  }

  /** A place on HDFS that nothing has used. */
  public URI newFolder() {
    return URI.create(FileSystem.getDefaultUri(configuration()) + "/test/" + UUID.randomUUID());
  }

  /** Settings for a service that stores under a root, and replaces a dead writer quickly. */
  public String[] settings(URI storageRoot) {
    return new String[] {
      "termdex.hadoop.conf-dir=" + confDir(),
      "termdex.storage-root=" + storageRoot,
      "termdex.hadoop.properties.termdex.writer.lease=3s"
    };
  }

  /** Writes a file on HDFS, and returns its URI. */
  @CanIgnoreReturnValue
  public String write(URI folder, String name, String text) throws IOException {
    return write(folder, name, text.getBytes(UTF_8));
  }

  @CanIgnoreReturnValue
  public String write(URI folder, String name, byte[] bytes) throws IOException {
    String file = folder + "/" + name;
    try (OutputStream out = hdfs().create(new org.apache.hadoop.fs.Path(file))) {
      out.write(bytes);
    }
    return file;
  }

  /** The JVMs of running containers whose command line holds a text, such as a task's id. */
  public List<ProcessHandle> containers(String text) {
    return process
        .descendants()
        .filter(child -> child.info().command().orElse("").endsWith("/java"))
        .filter(child -> child.info().commandLine().orElse("").contains(text))
        .toList();
  }

  @Override
  public void close() {
    List<ProcessHandle> containers = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    containers.forEach(ProcessHandle::destroyForcibly);
  }
}
