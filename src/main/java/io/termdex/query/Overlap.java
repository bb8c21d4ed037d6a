package io.termdex.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.RefusedException;
import io.termdex.index.Indexes;
import io.termdex.query.overlap.OverlapFinder;
import io.termdex.query.overlap.OverlapText;
import io.termdex.query.overlap.TextOverlap;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says how much of each of many texts the index holds, word for word. */
public final class Overlap {
  public static final int DEFAULT_N = 8;
  public static final int MOST_N = 1000;

  /** The texts, and the fewest tokens in a row that count. */
  public record Request(List<OverlapText> texts, int n) {
    public Request {
      if (n < 1 || n > MOST_N) {
        throw RefusedException.invalid(
            "invalid_parameter", "'n' must be a whole number from 1 to %d.".formatted(MOST_N));
      }
    }
  }

  public record Overlaps(
      List<TextOverlap> texts, @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut) {}

  private final Indexes indexes;
  private final QueryLimits limits;

  public Overlap(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  public Overlaps find(Selection selection, Request request) throws IOException {
    try (Question question = Question.open(indexes, limits, selection)) {
      List<TextOverlap> found = new OverlapFinder(question.scope(), request.n).find(request.texts);
      return new Overlaps(found, question.leftOut());
    }
  }
}
