package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.termdex.index.Sources;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters that lookups, listings and searches share. */
public record SelectionParameters(
    @Parameter(description = IndexParameter.DESCRIPTION) @Nullable List<String> index,
    @Parameter(description = SOURCE_PREFIX) @Nullable List<String> sourcePrefix,
    @Parameter(description = SOURCE_GLOB) @Nullable List<String> sourceGlob,
    @Parameter(description = FILTER) @Nullable List<String> filter,
    @Parameter(
            description =
                "Leave out the values that a range, a sort, an interval or a statistic cannot read, and count them in `leftOut`, or for CSV and text in the header `Termdex-Left-Out`. Otherwise they are a 409")
        @Nullable Boolean lenient,
    @Parameter(description = "Most entries on a page: 100 unless given, for a search 10")
        @Nullable Integer limit,
    @Parameter(description = "The `next` of the page before") @Nullable String cursor) {
  public static final String LEFT_OUT_HEADER = "Termdex-Left-Out";

  public static final String SOURCE_PREFIX =
      "Only documents whose source starts with one of these, as typed";
  public static final String SOURCE_GLOB =
      "Or whose source, or a folder above it, fits one of these globs";
  public static final String FILTER =
      "Only documents that match all of these queries, such as `level:error AND time:>now-15m`";

  public Selection selection(SelectedNames names, int defaultLimit) throws IOException {
    return new Selection(
        new IndexParameter(index).choice(),
        sourcePrefix == null && sourceGlob == null
            ? Sources.ALL
            : SourceParameters.sources(names, sourcePrefix, sourceGlob),
        filter == null ? List.of() : filter,
        Boolean.TRUE.equals(lenient),
        List.of(),
        limit == null ? defaultLimit : PageLimit.checked(limit),
        cursor);
  }
}
