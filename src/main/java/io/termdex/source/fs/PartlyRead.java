package io.termdex.source.fs;

import io.termdex.source.document.Origin;
import java.util.Map;
import java.util.Set;

/**
 * The files within a source of which an earlier job skipped only some lines or rows, by their
 * {@link Origin#rawName raw names}. A retry reads such a file again, and adds only what is missing.
 *
 * @param firstSkipped the number of the first line that was skipped in each
 * @param inUtf8 those that were read with no charset given. Their lines of valid UTF-8 must come
 *     out as before, since a skipped row needs its header and a skipped event its other lines
 */
public record PartlyRead(Map<String, Long> firstSkipped, Set<String> inUtf8) {
  public static final PartlyRead NONE = new PartlyRead(Map.of(), Set.of());

  /** For a source of which the index has no good lines, so that it is read as any new file is. */
  public PartlyRead withNoLinesStored() {
    return new PartlyRead(Map.of(), inUtf8);
  }
}
