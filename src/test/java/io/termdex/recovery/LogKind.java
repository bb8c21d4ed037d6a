package io.termdex.recovery;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;

/** What the programs of a {@link LogFolder} write. Each event has a word that no other has. */
enum LogKind {
  /** Each file begins with the same two kilobytes, and some events have a stack trace. */
  APPLICATION("app.log") {
    @Override
    String banner() {
      return "2026-12-02 00:00:00,000 INFO Main: starting with the usual settings\n".repeat(30);
    }

    @Override
    String event(int serial, Random random) {
      return "%s %s Worker: %s\n"
              .formatted(
                  time("uuuu-MM-dd HH:mm:ss,SSS", serial), level(random), message(serial, random))
          + (random.nextInt(3) > 0 ? "" : stackTrace(random));
    }
  },

  /** Its files are short, so their first lines are often all that there is to judge them by. */
  WINDOWS("service.log") {
    @Override
    String event(int serial, Random random) {
      return "[%s] %s %s\n%s"
          .formatted(
              time("uuuu-MM-dd'T'HH:mm:ss", serial),
              level(random),
              message(serial, random),
              random.nextInt(3) > 0 ? "" : stackTrace(random))
          .replace("\n", "\r\n");
    }
  },

  ACCESS("access.log") {
    @Override
    String event(int serial, Random random) {
      return "10.0.0.%d - - [%s +0000] \"GET /a HTTP/1.1\" %d 80 \"-\" \"%s\"\n"
          .formatted(
              random.nextInt(9),
              time("dd/MMM/uuuu:HH:mm:ss", serial),
              random.nextBoolean() ? 200 : 503,
              message(serial, random));
    }
  },

  /** Ids recur, within a file and across files. */
  JSON("events.jsonl") {
    @Override
    String event(int serial, Random random) {
      return "{\"id\":\"r%d\",\"time\":\"%sZ\",\"level\":\"%s\",\"message\":\"%s\"}\n"
          .formatted(
              random.nextInt(40),
              time("uuuu-MM-dd'T'HH:mm:ss", serial),
              level(random),
              message(serial, random));
    }
  };

  /** It ends in a letter, so that half of one such word is never another. */
  static final Pattern SERIAL = Pattern.compile("\\bn[0-9]+x\\b");

  private static final List<String> LEVELS = List.of("INFO", "INFO", "WARN", "ERROR");
  private static final List<String> WORDS = List.of("reset", "größer", "日本語", "done 😀", "slow");

  final String fileName;

  LogKind(String fileName) {
    this.fileName = fileName;
  }

  String banner() {
    return "";
  }

  abstract String event(int serial, Random random);

  private static String time(String pattern, int serial) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(LocalDateTime.of(2026, 12, 2, 0, 0).plusSeconds(serial));
  }

  private static String level(Random random) {
    return LEVELS.get(random.nextInt(LEVELS.size()));
  }

  private static String message(int serial, Random random) {
    return "n" + serial + "x " + WORDS.get(random.nextInt(WORDS.size()));
  }

  private static String stackTrace(Random random) {
    return "java.io.IOException: broken\n"
        + "\tat a.Worker.run(Worker.java:17)\n".repeat(1 + random.nextInt(4))
        + (random.nextInt(4) > 0 ? "" : "\n");
  }
}
