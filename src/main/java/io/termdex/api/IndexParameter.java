package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.termdex.query.view.IndexChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code index} parameter of the routes that read. */
public record IndexParameter(
    @Parameter(description = IndexParameter.DESCRIPTION) @Nullable List<String> index) {
  static final String DESCRIPTION =
      "The index to read: `default` unless given. It may repeat, and may hold `*`";

  public IndexChoice choice() {
    return index == null ? IndexChoice.DEFAULT : new IndexChoice(index);
  }
}
