package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code target/termdex.jar}, copied alone to a folder and run as a process of its own. It stores
 * under that folder unless told otherwise, and takes a new free port at each start.
 *
 * <pre>{@code
 * try (var service = new PackagedService(folder).jvmFlags("-Xmx512m").start()) {
 *   service.api().add("default", Upload.of("a.txt", "one"));
 *   service.kill();
 *   service.start();
 * }
 * }</pre>
 */
public final class PackagedService implements AutoCloseable {
  /** A JVM that lives for seconds does better without the optimizing compiler. */
  public static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path JAR = Path.of("target", "termdex.jar");
  private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");
  private static final String STARTED = "Started TermdexApplication";

  private final Path folder;
  private final List<String> wrapper = new ArrayList<>();
  private final List<String> jvmFlags = new ArrayList<>(List.of(QUICK_JVM));
  private final List<String> settings = new ArrayList<>();
  private String jar = JAR.getFileName().toString();
  private Path classArchive;
  private Process process;
  private int starts;

  public PackagedService(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toRealPath();
    Files.copy(JAR, this.folder.resolve(JAR.getFileName()));
    // A process that is killed leaves its temporary files, so they go where the test cleans up.
    jvmFlags.add("-Djava.io.tmpdir=" + Files.createDirectories(this.folder.resolve("tmp")));
  }

  @CanIgnoreReturnValue
  public PackagedService jvmFlags(String... flags) {
    Collections.addAll(jvmFlags, flags);
    return this;
  }

  /** A command that prepares the process and then becomes the JVM, whose command it is given. */
  @CanIgnoreReturnValue
  public PackagedService through(String... command) {
    Collections.addAll(wrapper, command);
    return this;
  }

  /** Settings such as {@code termdex.read-only=true}, for the starts from now on. */
  @CanIgnoreReturnValue
  public PackagedService settings(String... more) {
    Collections.addAll(settings, more);
    return this;
  }

  /**
   * Has the next {@link #stop} archive the classes that were loaded. That takes some ten seconds,
   * and makes each later start a third cheaper.
   */
  public void archiveClasses() throws IOException, InterruptedException {
    // The JVM archives only classes from plain jars.
    run(
        List.of(
            JAVA, QUICK_JVM, "-Djarmode=tools", "-jar", jar, "extract", "--destination", "plain"));
    jar = "plain/" + jar;
    classArchive = folder.resolve("classes.jsa");
  }

  /** Runs the {@code check} command, which must find no damage, and returns what it printed. */
  @CanIgnoreReturnValue
  public String check() throws IOException, InterruptedException {
    return run(command("check"));
  }

  /**
   * Starts the process and waits until it serves.
   *
   * @throws IllegalStateException if it exits instead; the message holds its log
   */
  @CanIgnoreReturnValue
  public PackagedService start() throws IOException {
    starts++;
    process =
        new ProcessBuilder(command())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(logFile().toFile())
            .start();
    boolean serving = false;
    try {
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> !process.isAlive() || log().contains(STARTED));
      serving = process.isAlive();
    } finally {
      if (!serving) {
        kill();
      }
    }
    if (!serving) {
      throw new IllegalStateException("The service did not start:\n" + log());
    }
    return this;
  }

  /** A client of the latest start. */
  public Api api() throws IOException {
    Matcher port = PORT.matcher(log());
    if (!port.find()) {
      throw new IllegalStateException("The log names no port:\n" + log());
    }
    return new Api(URI.create("http://127.0.0.1:" + port.group(1)));
  }

  /** Where it stores unless a setting says otherwise. */
  public Path storageRoot() {
    return folder.resolve("data");
  }

  public long pid() {
    return process.pid();
  }

  /** What the latest start has printed. */
  public String log() throws IOException {
    return new String(Files.readAllBytes(logFile()), UTF_8);
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** As {@code kill}: a graceful shutdown. */
  public void stop() {
    process.destroy();
    await().atMost(Patience.LIMIT).until(() -> !process.isAlive());
  }

  @Override
  public void close() {
    if (process != null) {
      kill();
    }
  }

  private List<String> command(String... subcommand) {
    List<String> command = new ArrayList<>(wrapper);
    command.add(JAVA);
    command.addAll(jvmFlags);
    if (classArchive != null) {
      String flag = Files.exists(classArchive) ? "SharedArchiveFile" : "ArchiveClassesAtExit";
      command.add("-XX:" + flag + "=" + classArchive);
    }
    Collections.addAll(command, "-jar", jar);
    Collections.addAll(command, subcommand);
    Collections.addAll(command, Service.arguments(storageRoot(), settings.toArray(String[]::new)));
    return command;
  }

  private String run(List<String> command) throws IOException, InterruptedException {
    Process tool =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
    assertThat(tool.waitFor()).as(output).isZero();
    return output;
  }

  private Path logFile() {
    return folder.resolve("termdex-" + starts + ".log");
  }
}
