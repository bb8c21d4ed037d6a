package io.termdex.benchmark.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Made-up log files in a folder for each day, with lines of about 75 bytes. */
public final class LogLines {
  private static final LocalDate FIRST_DAY = LocalDate.of(2026, 11, 1);
  private static final DateTimeFormatter TO_THE_MILLISECOND =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS");
  private static final int DAYS = 30;
  private static final int FILE_BYTES = 8 << 20;
  private static final int LINES_PER_SECOND = 10;
  private static final String[] ACTIONS = {
    "read block", "wrote order", "opened session", "closed report", "copied image"
  };
  private static final String[] WORDS = {"slow", "timeout", "corrupt"};
  private static final int[] ONE_LINE_IN = {10, 1_000, 100_000};

  private final SplittableRandom random = new SplittableRandom(1);
  private final Map<String, Long> linesByWord = new TreeMap<>();
  private long lines;
  private long bytes;

  @CanIgnoreReturnValue
  public static LogLines writeBytes(Path folder, long bytes) throws IOException {
    LogLines logs = new LogLines();
    logs.write(folder, () -> logs.bytes, bytes);
    return logs;
  }

  public static void writeLines(Path folder, long lines) throws IOException {
    LogLines logs = new LogLines();
    logs.write(folder, logs::lines, lines);
  }

  /** Adds lines of the present time to one file, until it has gained so many bytes. */
  public void appendBytes(Path file, long gained) throws IOException {
    for (long wanted = bytes + gained; bytes < wanted; ) {
      appendLines(file, 1000);
    }
  }

  /** Adds lines of the present time to one file, in one write. */
  public void appendLines(Path file, int count) throws IOException {
    StringBuilder text = new StringBuilder();
    String stamp = LocalDateTime.now(ZoneOffset.UTC).format(TO_THE_MILLISECOND);
    for (int line = 0; line < count; line++) {
      appendLine(text, stamp);
    }
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  public long lines() {
    return lines;
  }

  /** The number of lines that hold each of a few words, from common to very rare. */
  public Map<String, Long> linesByWord() {
    return linesByWord;
  }

  private void write(Path folder, LongSupplier written, long wanted) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int day = 0; day < DAYS; day++) {
      LocalDate date = FIRST_DAY.plusDays(day);
      Path daily = Files.createDirectories(folder.resolve(date.toString()));
      long untilTonight = wanted * (day + 1) / DAYS;
      for (int file = 0; written.getAsLong() < untilTonight; file++) {
        text.setLength(0);
        for (var time = date.atStartOfDay();
            text.length() < FILE_BYTES && written.getAsLong() < untilTonight;
            time = time.plusSeconds(1)) {
          String stamp = time.toString();
          for (int line = 0;
              line < LINES_PER_SECOND && written.getAsLong() < untilTonight;
              line++) {
            appendLine(text, stamp);
          }
        }
        Files.writeString(daily.resolve(file + ".log"), text);
      }
    }
  }

  private void appendLine(StringBuilder text, String stamp) {
    int start = text.length();
    text.append(stamp)
        .append(" INFO node")
        .append(random.nextInt(200))
        .append(' ')
        .append(ACTIONS[random.nextInt(ACTIONS.length)])
        .append(' ')
        .append(random.nextInt(1_000_000))
        .append(" for user")
        .append(random.nextInt(50_000))
        .append(" in ")
        .append(random.nextInt(2_000))
        .append(" ms");
    for (int word = 0; word < WORDS.length; word++) {
      if (random.nextInt(ONE_LINE_IN[word]) == 0) {
        text.append(' ').append(WORDS[word]);
        linesByWord.merge(WORDS[word], 1L, Long::sum);
      }
    }
    text.append('\n');
    lines++;
    bytes += text.length() - start;
  }
}
