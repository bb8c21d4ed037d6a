package io.termdex.web.request;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Parameter;
import io.termdex.RefusedException;
import io.termdex.api.SourceParameters;
import io.termdex.index.ValueMatch;
import io.termdex.index.draft.Selector;
import io.termdex.source.fs.SelectedNames;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters that say what to delete. */
public record DeleteParameters(
    @Parameter(description = "A document's id") @Nullable List<String> id,
    @Parameter(description = "A file that was uploaded or imported") @Nullable List<String> source,
    @Parameter(description = "The start of such files' names, as typed, such as `/logs/`")
        @Nullable List<String> sourcePrefix,
    @Parameter(
            description =
                "A glob that matches such a file's whole name or a whole folder above it, such as `/logs/*.log`")
        @Nullable List<String> sourceGlob,
    @Parameter(
            description =
                "Only documents that match all of these queries, such as `time:<2026-01-01`")
        @Nullable List<String> filter,
    @Parameter(
            description =
                "Whether a filter such as `email:anna@example.com` selects only `whole` values, in any"
                    + " letter case, or also by a `part`, as in `jo.anna@example.com`. Unless given,"
                    + " a delete that would select by a part is a 409 `selects_part`")
        @Nullable ValueMatch values) {

  public Selector selector(SelectedNames names) throws IOException {
    if (values != null && filter == null) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "'values' says how a filter matches. Add one, such as filter=email:anna@example.com, or leave 'values' out.");
    }
    if (id == null
        && source == null
        && sourcePrefix == null
        && sourceGlob == null
        && filter == null) {
      throw RefusedException.invalid(
          "missing_parameter",
          "Say what to delete with id, source, sourcePrefix, sourceGlob or filter. DELETE /indexes/{name} deletes all.");
    }
    return new Selector(
        names.of(requireNonNullElse(id, List.of())),
        names.of(requireNonNullElse(source, List.of())),
        SourceParameters.sources(names, sourcePrefix, sourceGlob),
        requireNonNullElse(filter, List.of()),
        values);
  }
}
