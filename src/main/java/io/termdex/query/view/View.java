package io.termdex.query.view;

import io.termdex.Page;
import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.Sources;
import io.termdex.segment.Documents;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.jspecify.annotations.Nullable;

/**
 * The index as one request sees it. A first page reads the newest generation. A later page reads
 * the generation that its cursor names, so that all pages agree.
 *
 * @param query the parameters that decide the list's entries and order; a cursor is valid only with
 *     the same ones
 * @param bookmark the last entry of the previous page, or null on the first page
 */
public record View(
    Snapshot snapshot,
    Documents documents,
    Scope scope,
    Deadline deadline,
    List<?> query,
    int limit,
    @Nullable Bookmark bookmark)
    implements Closeable {

  public static View open(
      Indexes indexes, QueryLimits limits, Selection selection, Object... parameters)
      throws IOException {
    List<Object> query = new ArrayList<>(List.of(parameters));
    query.add(selection.index());
    query.addAll(selection.sourcePrefixes());
    query.add(selection.filters());
    Cursor cursor = selection.cursor() == null ? null : Cursor.decode(selection.cursor(), query);
    Deadline deadline = new Deadline(limits.time());
    Snapshot snapshot =
        cursor == null
            ? indexes.acquire(selection.index())
            : indexes.acquire(selection.index(), cursor.index(), cursor.generation());
    Scope scope;
    try {
      scope =
          new Scope(
              snapshot.reader(), new Sources(selection.sourcePrefixes(), List.of()), deadline);
    } catch (IOException | RuntimeException e) {
      snapshot.close();
      throw e;
    }
    return new View(
        snapshot,
        new Documents(snapshot.reader()),
        scope,
        deadline,
        query,
        selection.limit(),
        cursor == null ? null : cursor.bookmark());
  }

  public IndexReader reader() {
    return snapshot.reader();
  }

  public List<LeafReaderContext> segments() {
    return reader().leaves();
  }

  public LeafReaderContext segmentOf(int document) {
    return segments().get(ReaderUtil.subIndex(document, segments()));
  }

  public long generation() {
    return snapshot.manifest().generation();
  }

  public Analysis analysis() {
    return snapshot.manifest().settings().analysis();
  }

  public boolean storesText() {
    return snapshot.manifest().settings().storeText();
  }

  public static RefusedException textNotStored() {
    return new RefusedException(
        RefusedException.Kind.CONFLICT,
        "text_not_stored",
        "The index was created with storeText=false, so it has no text to show. Add the documents"
            + " to an index that stores text.");
  }

  /**
   * Returns the docID within a segment at which this page starts: the first one after the bookmark.
   */
  public int resumeAt(LeafReaderContext segment) {
    long first = bookmark == null ? 0 : bookmark.document() + 1L - segment.docBase;
    return (int) Math.max(0, Math.min(first, segment.reader().maxDoc()));
  }

  /**
   * Makes a page, with a cursor if there is more. Callers look for one entry more than the limit:
   * if they find it, the list goes on.
   */
  public <T> Page<T> page(List<T> found, Function<T, Bookmark> bookmarkOf) {
    if (found.size() <= limit) {
      return new Page<>(found, null);
    }
    return new Page<>(found.subList(0, limit), cursorAt(bookmarkOf.apply(found.get(limit - 1))));
  }

  public String cursorAt(Bookmark place) {
    return new Cursor(snapshot.manifest().uuid(), generation(), place).encode(query);
  }

  @Override
  public void close() throws IOException {
    snapshot.close();
  }
}
