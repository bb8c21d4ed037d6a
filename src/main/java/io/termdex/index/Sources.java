package io.termdex.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.termdex.RefusedException;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * The sources that start with any of some prefixes or fit any of some globs. With neither, it is
 * all sources.
 *
 * @param prefixes each is taken as typed, whatever characters it holds
 * @param globs see {@link SourceGlob}. A malformed one is refused at once
 * @param otherSpellings for a prefix that is a path, how the sources read from there start, such as
 *     {@code hdfs://nn:8020/logs/} for {@code /logs/}. It selects those too
 */
public record Sources(
    List<String> prefixes, List<String> globs, Map<String, String> otherSpellings) {
  public static final Sources ALL = new Sources(List.of(), List.of());

  public Sources {
    prefixes = List.copyOf(prefixes);
    globs = List.copyOf(globs);
    otherSpellings = Collections.unmodifiableMap(new TreeMap<>(otherSpellings));
    for (String glob : globs) {
      var unused = new SourceGlob(glob);
    }
  }

  public Sources(List<String> prefixes, List<String> globs) {
    this(prefixes, globs, Map.of());
  }

  /**
   * Whether a source starts with a text, if each name in the text may be meant as typed or as a
   * glob. It errs towards yes, so use it only where a wrong yes does no harm.
   */
  public static boolean mayStartWith(String source, String text) {
    return SourceGlob.mayStartWith(source, text);
  }

  @JsonIgnore
  public boolean isAll() {
    return prefixes.isEmpty() && globs.isEmpty();
  }

  /** A generous estimate of the memory that it takes while in use. */
  public long heapBytes() {
    return spellings().stream().mapToLong(prefix -> 128 + 4L * prefix.length()).sum()
        + globs.stream().mapToLong(SourceGlob::heapBytes).sum();
  }

  /** Every prefix, in each of its spellings. */
  public List<String> spellings() {
    return Stream.concat(prefixes.stream(), otherSpellings.values().stream()).toList();
  }

  /** Tells whether a source is one of these. Keep it for many sources: it compiles the globs. */
  public Predicate<String> matcher() {
    List<Predicate<String>> tests = new ArrayList<>();
    spellings().forEach(prefix -> tests.add(source -> source.startsWith(prefix)));
    globs.forEach(glob -> tests.add(new SourceGlob(glob)::selects));
    return source -> isAll() || tests.stream().anyMatch(test -> test.test(source));
  }

  /**
   * Visits a segment's documents that come from these sources, deleted ones included. They come in
   * no set order, and once for each prefix or glob that they fit.
   *
   * @param onSource runs for each source that is looked at
   */
  public void visit(LiveSegmentReader segment, Runnable onSource, DocumentFinder.Visitor visitor)
      throws IOException {
    for (String prefix : isAll() ? List.of("") : spellings()) {
      visit(new Walk(segment, prefix), source -> true, onSource, visitor);
    }
    for (String text : globs) {
      SourceGlob glob = new SourceGlob(text);
      visit(
          new Walk(segment, glob.start()),
          source -> glob.selects(source.utf8ToString()),
          onSource,
          visitor);
    }
  }

  /** Refuses a prefix that was most likely meant as a glob, and would select nothing. */
  public void check(List<LiveSegmentReader> segments) throws IOException {
    for (String prefix : prefixes) {
      String otherSpelling = otherSpellings.get(prefix);
      if (SourceGlob.hasWildcard(prefix)
          && !anyStartsWith(segments, prefix)
          && (otherSpelling == null || !anyStartsWith(segments, otherSpelling))) {
        throw RefusedException.invalid(
            "invalid_parameter",
            ("No source in the index starts with '%1$s' now, and sourcePrefix is taken as typed."
                    + " For a glob, write sourceGlob=%1$s, which must match a whole file name or folder.")
                .formatted(prefix));
      }
    }
  }

  private static void visit(
      Walk sources, Predicate<BytesRef> fits, Runnable onSource, DocumentFinder.Visitor visitor)
      throws IOException {
    for (BytesRef source = sources.next(); source != null; source = sources.next()) {
      onSource.run();
      if (fits.test(source)) {
        for (PostingsEnum documents = sources.documents(); documents.nextDoc() != NO_MORE_DOCS; ) {
          visitor.visit(documents.docID());
        }
      }
    }
  }

  /** Deleted documents do not count, or else a compaction would change the answer. */
  private static boolean anyStartsWith(List<LiveSegmentReader> segments, String prefix)
      throws IOException {
    for (LiveSegmentReader segment : segments) {
      Bits live = segment.getLiveDocs();
      for (Walk sources = new Walk(segment, prefix); sources.next() != null; ) {
        for (PostingsEnum documents = sources.documents(); documents.nextDoc() != NO_MORE_DOCS; ) {
          if (live == null || live.get(documents.docID())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** The sources of one segment that start with a prefix. */
  private static final class Walk {
    private final TermsEnum sources;
    private final BytesRef prefix;
    private boolean hasStarted;
    private @Nullable PostingsEnum reusable;

    Walk(LiveSegmentReader segment, String prefix) throws IOException {
      this.sources = DocumentFinder.names(segment, PostingsField.SOURCE);
      this.prefix = new BytesRef(prefix);
    }

    @Nullable BytesRef next() throws IOException {
      BytesRef source;
      if (hasStarted) {
        source = sources.next();
      } else {
        hasStarted = true;
        source = sources.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : sources.term();
      }
      return source != null && StringHelper.startsWith(source, prefix) ? source : null;
    }

    PostingsEnum documents() throws IOException {
      reusable = sources.postings(reusable, PostingsEnum.NONE);
      return reusable;
    }
  }
}
