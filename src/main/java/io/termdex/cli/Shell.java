package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** The streams of a command, and whether a person is looking at them. */
final class Shell {
  private static final int BUFFER_BYTES = 64 * 1024;

  /** All control characters but tabs and line ends. They are how a text could steer a terminal. */
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]");

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean isTerminal;
  private final BooleanSupplier isErrTerminal;
  private volatile boolean hasLostItsReader;

  Shell(
      InputStream in,
      OutputStream out,
      PrintStream err,
      boolean isTerminal,
      BooleanSupplier isErrTerminal) {
    this.in = in;
    this.err = err;
    this.isTerminal = isTerminal;
    this.isErrTerminal = isErrTerminal;
    var watched =
        new ProxyOutputStream(out) {
          @Override
          protected void handleIOException(IOException failure) throws IOException {
            // The JDK has no type for this. Any other failure, such as a full disk, must be
            // reported.
            hasLostItsReader =
                String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
            throw failure;
          }
        };
    this.out = new BufferedOutputStream(watched, BUFFER_BYTES);
  }

  /** It does not use {@code System.out}, which hides failures. */
  static Shell ofThisProcess() {
    return new Shell(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        isTerminal(1),
        () -> isTerminal(2));
  }

  /** Escapes the control characters of a user's text, as in {@code \x1b}. */
  static String harmless(String text) {
    return CONTROLS
        .matcher(text)
        .replaceAll(control -> "\\\\x%02x".formatted((int) control.group().charAt(0)));
  }

  InputStream in() {
    return in;
  }

  /**
   * Takes bytes as they are. On a terminal, users' text must go through {@link #harmless} first.
   */
  OutputStream out() {
    return out;
  }

  PrintStream err() {
    return err;
  }

  boolean isTerminal() {
    return isTerminal;
  }

  boolean showsProgress() {
    return isTerminal && isErrTerminal.getAsBoolean();
  }

  boolean showsColour() {
    return isTerminal && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }

  boolean hasLostItsReader() {
    return hasLostItsReader;
  }

  /** Prints a line of the answer. */
  void print(String line) throws IOException {
    out.write(((isTerminal ? harmless(line) : line) + "\n").getBytes(UTF_8));
  }

  /** Prints a line that is not part of the answer. */
  void tell(@Nullable String line) {
    err.println(harmless(String.valueOf(line)));
  }

  /**
   * Java 17 can only tell whether the input and the output are both terminals, so this runs {@code
   * test -t}, unless bin/termdex has passed the answer in a property.
   */
  private static boolean isTerminal(int descriptor) {
    String said = System.getProperty("launcher.terminal." + descriptor);
    if (said != null) {
      return Boolean.parseBoolean(said);
    }
    try {
      return new ProcessBuilder("test", "-t", Integer.toString(descriptor))
              .inheritIO()
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException notOnThisSystem) {
      return hasConsole();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal in Java 17.
  private static boolean hasConsole() {
    return System.console() != null;
  }
}
