package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.lucene.util.IOConsumer;

/** Prints lines as grep does, and has its exit statuses. */
final class GrepPrinter implements Printer {
  private static final Pattern FILE_AND_LINE = Pattern.compile("(.+?)(([:-])[0-9]+\\3)");
  private static final Pattern OF_A_MATCH = Pattern.compile("(.+?)(:[0-9]+:)");
  private static final String MAGENTA = "35";
  private static final String GREEN = "32";
  private static final String BOLD_RED = "1;31";

  @Override
  public int print(Parameters parameters, Shell shell, IOConsumer<Backend.Reply> asking)
      throws IOException {
    parameters.set("format", "text");
    Pattern word = spellingsOf(parameters.texts().getOrDefault("word", List.of()));
    Pattern start = parameters.has("context") ? FILE_AND_LINE : OF_A_MATCH;
    var lines =
        new TerminalLines(
            line -> {
              String shown = Shell.harmless(line);
              shell
                  .out()
                  .write(
                      (shell.showsColour() ? coloured(shown, start, word) : shown).getBytes(UTF_8));
            });
    var counted = new CountingOutputStream(shell.isTerminal() ? lines : shell.out());
    asking.accept(
        (type, leftOut) -> {
          Printer.tellLeftOut(leftOut, shell);
          return counted;
        });
    lines.close();
    return counted.getByteCount() > 0 ? 0 : 1;
  }

  @Override
  public Set<String> fixedParameters() {
    return Set.of("format", "limit", "cursor", "width");
  }

  @Override
  public int statusOfFailure() {
    return 2;
  }

  /**
   * The index has chosen the lines. This only finds what to colour in them, and misses other forms
   * of a stem.
   */
  private static Pattern spellingsOf(List<String> word) {
    String tokens =
        word.stream()
            .flatMap(text -> Arrays.stream(text.strip().split("\\s+", -1)))
            .map(Pattern::quote)
            .collect(Collectors.joining("[^\\p{L}\\p{N}]+"));
    return Pattern.compile(
        word.isEmpty() ? "(?!)" : "(?iu)(?<![a-z0-9])" + tokens + "(?![a-z0-9])");
  }

  private static String coloured(String line, Pattern fileAndLine, Pattern word) {
    Matcher start = fileAndLine.matcher(line);
    boolean hasStart = start.lookingAt();
    String text =
        word.matcher(hasStart ? line.substring(start.end()) : line)
            .replaceAll(match -> Matcher.quoteReplacement(in(BOLD_RED, match.group())));
    return hasStart ? in(MAGENTA, start.group(1)) + in(GREEN, start.group(2)) + text : text;
  }

  private static String in(String colour, String text) {
    return "\u001b[" + colour + "m" + text + "\u001b[0m";
  }
}
