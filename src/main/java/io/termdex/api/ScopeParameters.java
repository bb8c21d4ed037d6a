package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link SelectionParameters} of a route that has no pages. */
public record ScopeParameters(
    @Parameter(description = IndexParameter.DESCRIPTION) @Nullable List<String> index,
    @Parameter(description = SelectionParameters.SOURCE_PREFIX) @Nullable List<String> sourcePrefix,
    @Parameter(description = SelectionParameters.SOURCE_GLOB) @Nullable List<String> sourceGlob,
    @Parameter(description = SelectionParameters.FILTER) @Nullable List<String> filter,
    @Parameter(
            description =
                "Leave out the values that a range or a sort cannot read, and count them in `leftOut`, or for a stream in the header `Termdex-Left-Out`. Otherwise they are a 409")
        @Nullable Boolean lenient) {

  public Selection selection(SelectedNames names) throws IOException {
    return new SelectionParameters(index, sourcePrefix, sourceGlob, filter, lenient, null, null)
        .selection(names, PageLimit.DEFAULT);
  }
}
