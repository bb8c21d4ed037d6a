package io.termdex.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Tells HotSpot's optimizing compiler what not to spend time on. On two cores it has one thread,
 * and a first build runs slow code until that thread gets to its loops. The directives change only
 * what is compiled and inlined, never what the code does.
 */
public final class CompilerDirectives {
  private static final String NAME = "compiler-directives.json";

  private CompilerDirectives() {}

  /**
   * Does what {@code jcmd PID Compiler.directives_add} does, and returns the JVM's answer.
   *
   * @throws JMException on a JVM that has no such command
   */
  public static String add(Path scratch) throws IOException, JMException {
    Path file = scratch.resolve(NAME);
    try (InputStream packed = CompilerDirectives.class.getResourceAsStream("/" + NAME)) {
      Files.copy(requireNonNull(packed), file);
      return (String)
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "compilerDirectivesAdd",
                  new Object[] {new String[] {'"' + file.toString() + '"'}},
                  new String[] {String[].class.getName()});
    } finally {
      Files.deleteIfExists(file);
    }
  }
}
