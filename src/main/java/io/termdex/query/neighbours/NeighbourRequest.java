package io.termdex.query.neighbours;

import static java.util.Objects.requireNonNullElse;

import io.termdex.RefusedException;
import io.termdex.analysis.TermWindow;
import org.jspecify.annotations.Nullable;

/**
 * Which neighbours to count, and their order.
 *
 * @param before how many tokens before the phrase are looked at
 * @param isWindow whether each word counts alone; otherwise the tokens make one text
 */
public record NeighbourRequest(int before, int after, boolean isWindow, boolean isByLogDice) {
  public static final String BY_COUNT = "count";
  public static final String BY_LOG_DICE = "logDice";

  private static final int MOST_WIDTH = 5;

  public enum Side {
    AFTER,
    BEFORE
  }

  public static NeighbourRequest parse(
      @Nullable Side side, @Nullable Integer width, @Nullable Integer window, String sort) {
    boolean isByLogDice = BY_LOG_DICE.equalsIgnoreCase(sort);
    if (!isByLogDice && !BY_COUNT.equalsIgnoreCase(sort)) {
      throw RefusedException.invalid("invalid_parameter", "'sort' must be count or logDice.");
    }
    if (window != null) {
      if (side != null || width != null) {
        throw RefusedException.invalid(
            "conflicting_options",
            "'window' counts single words on both sides, so it takes no 'side' or 'width'.");
      }
      int reach = checked("window", window, TermWindow.MOST_REACH);
      return new NeighbourRequest(reach, reach, /* isWindow= */ true, isByLogDice);
    }
    if (isByLogDice) {
      throw RefusedException.invalid(
          "conflicting_options", "Only the words in a window have a logDice. Add window=5.");
    }
    int tokens = checked("width", requireNonNullElse(width, 1), MOST_WIDTH);
    int before = side == Side.BEFORE ? tokens : 0;
    return new NeighbourRequest(
        before, tokens - before, /* isWindow= */ false, /* isByLogDice= */ false);
  }

  private static int checked(String name, int tokens, int most) {
    if (tokens < 1 || tokens > most) {
      throw RefusedException.invalid(
          "invalid_parameter", "'%s' must lie from 1 to %d.".formatted(name, most));
    }
    return tokens;
  }
}
