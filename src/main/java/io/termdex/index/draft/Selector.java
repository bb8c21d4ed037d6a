package io.termdex.index.draft;

import io.termdex.index.Sources;
import io.termdex.index.ValueMatch;
import io.termdex.segment.documents.DocumentFile;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The documents that have any of these ids or sources, or a source that fits any of these prefixes
 * or globs, and that pass all the filters. With filters alone it is all that pass them.
 *
 * @param sourcesLike the prefixes and globs; {@link Sources#ALL} if there are none
 * @param values null if the request did not say
 */
public record Selector(
    List<String> ids,
    List<String> sources,
    Sources sourcesLike,
    List<String> filters,
    @Nullable ValueMatch values) {
  public Selector(List<String> ids, List<String> sources, List<String> sourcePrefixes) {
    this(ids, sources, new Sources(sourcePrefixes, List.of()), List.of(), null);
  }

  /**
   * Sources among which all selected documents lie. With ids or exact sources, that is simply all.
   */
  Sources coveringSources() {
    return ids.isEmpty() && sources.isEmpty() ? sourcesLike : Sources.ALL;
  }

  boolean namesNothing() {
    return ids.isEmpty() && sources.isEmpty() && sourcesLike.isAll();
  }

  /** Tells the sources of which it selects every document. */
  Predicate<String> wholeSources() {
    if (!filters.isEmpty()) {
      return source -> false;
    }
    Predicate<String> named = Set.copyOf(sources)::contains;
    return sourcesLike.isAll() ? named : named.or(sourcesLike.matcher());
  }

  /**
   * Whether it may match a document of a file, or of an entry of an archive, that has no id of its
   * own.
   */
  public boolean mayMatch(String source, String file) {
    // An entry whose name did not decode is known here by its percent-encoding, and in ids by its
    // text.
    boolean undecodedName = !file.equals(source) && file.contains("%");
    return namesNothing()
        || sources.contains(source)
        // A delete that 2.0.0 ran may have taken its prefix for a glob.
        || sourcesLike.spellings().stream().anyMatch(prefix -> Sources.mayStartWith(source, prefix))
        || (!sourcesLike.globs().isEmpty() && sourcesLike.matcher().test(source))
        || (undecodedName && ids.stream().anyMatch(id -> id.startsWith(source + "!/")))
        || ids.stream()
            .anyMatch(
                id ->
                    id.equals(file)
                        || DocumentFile.isNumberedIn(id, file)
                        || id.startsWith(file + DocumentFile.MAIL_MARK)
                        || id.startsWith(file + "!/"));
  }
}
