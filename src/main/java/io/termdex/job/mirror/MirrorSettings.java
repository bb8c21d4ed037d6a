package io.termdex.job.mirror;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import io.termdex.source.document.ReadOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;

/**
 * What a mirror reads, and how often.
 *
 * @param every the pause between passes, as it was typed, such as {@code 10m}
 * @param maxAge the age, by its modification time, at which a file is dropped; null for never
 */
public record MirrorSettings(
    List<String> paths,
    ReadOptions options,
    boolean readsHidden,
    String every,
    @Nullable String maxAge) {
  private static final Duration SHORTEST = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofDays(100 * 365);

  public void validate() {
    if (paths.isEmpty()) {
      throw RefusedException.invalid(
          "no_files", "'paths' is missing or empty. Name at least one path.");
    }
    options.validate();
    parse("every", every);
    if (maxAge != null) {
      parse("maxAge", maxAge);
    }
  }

  public MirrorSettings withPaths(List<String> others) {
    return new MirrorSettings(others, options, readsHidden, every, maxAge);
  }

  Duration pause() {
    return parse("every", every);
  }

  @Nullable Instant oldestKept(Instant now) {
    return maxAge == null ? null : now.minus(parse("maxAge", maxAge));
  }

  @CanIgnoreReturnValue
  private static Duration parse(String name, String text) {
    if (text.matches("[0-9]{1,9}[smhd]")) {
      Duration duration = DurationFormatterUtils.parse(text, DurationFormat.Style.SIMPLE);
      if (duration.compareTo(SHORTEST) >= 0 && duration.compareTo(LONGEST) <= 0) {
        return duration;
      }
    }
    throw RefusedException.invalid(
        "invalid_parameter",
        "'%s' must be a whole number and a unit, such as 30s, 10m, 12h or 30d, from a second to 100 years."
            .formatted(name));
  }
}
