package io.termdex.benchmark.sides;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The packaged service. */
public final class Termdex implements AutoCloseable {
  public static final Path JAR = Project.file("target/termdex.jar");
  private static final String READINESS = "/actuator/health/readiness";

  private final AtomicInteger indexes = new AtomicInteger();
  private final Server server;

  private Termdex(Server server) {
    this.server = server;
  }

  public static Termdex start(Jvm jvm, Path jar, Map<String, String> settings)
      throws IOException, InterruptedException {
    String probe = settings.containsKey("termdex.read-only") ? READINESS : "/indexes";
    return new Termdex(Server.start(jvm, port -> arguments(jar, port, settings), probe));
  }

  private static List<String> arguments(Path jar, int port, Map<String, String> settings) {
    List<String> arguments = new ArrayList<>(List.of("-jar", jar.toString()));
    arguments.add("--server.port=" + port);
    arguments.add("--spring.main.banner-mode=off");
    arguments.add("--logging.threshold.console=WARN");
    settings.forEach((name, value) -> arguments.add("--" + name + "=" + value));
    return arguments;
  }

  @CanIgnoreReturnValue
  public TermdexIndex newIndex(boolean storeText) throws IOException, InterruptedException {
    return newIndex("standard", storeText);
  }

  public TermdexIndex newIndex(String analyzer, boolean storeText)
      throws IOException, InterruptedException {
    String name = "index" + indexes.incrementAndGet();
    server.send("PUT", "/indexes/" + name, Map.of("analyzer", analyzer, "storeText", storeText));
    return index(name);
  }

  public TermdexIndex index(String name) {
    return new TermdexIndex(server, name);
  }

  @Override
  public void close() {
    server.close();
  }
}
