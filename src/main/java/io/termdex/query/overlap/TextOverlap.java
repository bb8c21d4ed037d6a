package io.termdex.query.overlap;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * How much of a text the index holds.
 *
 * @param covered how many of its tokens lie in a run of n that a document holds
 */
public record TextOverlap(String id, int tokenCount, int covered, @Nullable LongestRun longest) {
  /** The run as the text spells it, and the first document that holds it. */
  public record LongestRun(
      int tokens,
      String text,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String index,
      String document) {}
}
