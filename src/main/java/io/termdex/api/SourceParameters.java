package io.termdex.api;

import static java.util.Objects.requireNonNullElse;

import io.termdex.index.Sources;
import io.termdex.source.fs.SelectedNames;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code sourcePrefix} and {@code sourceGlob}, which questions and deletes share. */
public final class SourceParameters {
  private SourceParameters() {}

  /** Refuses a malformed glob. */
  public static Sources sources(
      SelectedNames names, @Nullable List<String> prefixes, @Nullable List<String> globs)
      throws IOException {
    List<String> typed = requireNonNullElse(prefixes, List.of());
    Map<String, String> otherSpellings = new HashMap<>();
    for (String prefix : typed) {
      names.otherSpelling(prefix).ifPresent(other -> otherSpellings.put(prefix, other));
    }
    return new Sources(typed, names.of(requireNonNullElse(globs, List.of())), otherSpellings);
  }
}
