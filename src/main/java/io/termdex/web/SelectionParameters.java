package io.termdex.web;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.index.IndexName;
import io.termdex.job.IndexingService;
import io.termdex.query.Selection;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** The parameters that lookups, listings and searches share. */
record SelectionParameters(
    @Parameter(description = "The index to read", schema = @Schema(defaultValue = "default"))
        @Nullable String index,
    @Parameter(description = "Only documents whose source starts with one of these")
        @Nullable List<String> sourcePrefix,
    @Parameter(description = "Most entries on a page: 100 unless given, for a search 10")
        @Nullable Integer limit,
    @Parameter(description = "The `next` of the page before") @Nullable String cursor) {

  Selection selection(IndexingService indexing, int defaultLimit) {
    return new Selection(
        index == null ? IndexName.DEFAULT : new IndexName(index),
        sourcePrefix == null ? List.of() : indexing.spellings(sourcePrefix),
        Objects.requireNonNullElse(limit, defaultLimit),
        cursor);
  }

  /**
   * Spring's own binding would parse the annotations above anew, for a third of a lookup's time.
   */
  static final class Resolver implements HandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
      return parameter.getParameterType() == SelectionParameters.class;
    }

    @Override
    public SelectionParameters resolveArgument(
        MethodParameter parameter,
        @Nullable ModelAndViewContainer model,
        NativeWebRequest request,
        @Nullable WebDataBinderFactory binders) {
      String[] prefixes = request.getParameterValues("sourcePrefix");
      String limit = request.getParameter("limit");
      return new SelectionParameters(
          request.getParameter("index"),
          prefixes == null ? null : List.of(prefixes),
          limit == null ? null : PageLimit.checked(NumberUtils.toInt(limit, 0)),
          request.getParameter("cursor"));
    }
  }
}
