package io.termdex.source.log;

import java.util.Locale;
import java.util.Set;

/** What a file's name says about whether it is a log. */
public final class LogNames {
  /** Code, prose, tables and subtitles. They are not looked into, which keeps their builds fast. */
  private static final Set<String> OTHER_KINDS =
      Set.of(
          ("c h s cc cpp hpp cs go java kt scala js jsx ts tsx py rb rs php pl pm lua swift sh bat"
                  + " sql css dts dtsi mk cmake po md markdown rst adoc org tex patch diff yaml yml"
                  + " toml ini cfg conf properties env csv tsv tab srt vtt sub sbv ass lrc ics ipynb")
              .split(" "));

  private static final Set<String> LOG_WORDS =
      Set.of("log", "logs", "out", "err", "stdout", "stderr", "syslog", "messages");

  private LogNames() {}

  static boolean isOfOtherKind(String extension) {
    return OTHER_KINDS.contains(extension);
  }

  /** Whether a word of the name says so, as in {@code app.log.1} and {@code access_log}. */
  public static boolean isOfLog(String name) {
    int start = name.lastIndexOf('/') + 1;
    for (int at = start; at <= name.length(); at++) {
      if (at == name.length() || !Scan.isLetter(name.charAt(at))) {
        if (LOG_WORDS.contains(name.substring(start, at).toLowerCase(Locale.ROOT))) {
          return true;
        }
        start = at + 1;
      }
    }
    return false;
  }
}
