package io.termdex.input;

import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What an earlier job skipped under its paths: files, or folders that could not be listed then. */
final class RetriedFiles {
  private final Map<String, InputFolder.File> byName = new HashMap<>();
  private final Set<String> notFound = new TreeSet<>();

  RetriedFiles(List<InputFolder.File> files) {
    files.forEach(file -> byName.put(file.name(), file));
    notFound.addAll(byName.keySet());
  }

  /**
   * Returns the file or folder that makes a listed source wanted, if any, and notes it as found.
   */
  InputFolder.@Nullable File find(String source) {
    for (int end = source.length(); end > 0; end = source.lastIndexOf('/', end - 1)) {
      InputFolder.File match = byName.get(source.substring(0, end));
      if (match != null) {
        notFound.remove(match.name());
        return match;
      }
    }
    return null;
  }

  Set<String> names() {
    return byName.keySet();
  }

  List<Skip> vanished() {
    return notFound.stream()
        .map(
            name ->
                new Skip(
                    new Origin(name, name),
                    0,
                    "vanished",
                    "It is no longer under the job's paths."))
        .toList();
  }
}
