package io.termdex.query.view;

import io.termdex.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a request's page starts, how long it is, and what the cursor for the next one says. */
public final class Paging {
  private final List<Object> query;
  private final int limit;
  private final @Nullable Cursor cursor;

  /**
   * @param parameters all else that decides the list's entries and their order. A cursor is valid
   *     only with the same ones
   */
  public Paging(Selection selection, Object... parameters) {
    query = new ArrayList<>(List.of(parameters));
    query.addAll(
        List.of(
            selection.indexes(), selection.sources(), selection.filters(), selection.isLenient()));
    limit = selection.limit();
    cursor = selection.cursor() == null ? null : Cursor.decode(selection.cursor(), query);
  }

  public int limit() {
    return limit;
  }

  /** How many entries to look for: if there is one more than the limit, the list goes on. */
  public int wanted() {
    return limit + 1;
  }

  /** The last entry of the page before, or null on the first page. */
  public @Nullable Bookmark bookmark() {
    return cursor == null ? null : cursor.bookmark();
  }

  /** The packed address at which a list in index order goes on. */
  public long resumeAt() {
    return cursor == null ? 0 : cursor.bookmark().address() + 1;
  }

  /** Makes a page of up to {@link #wanted} entries, with a cursor if there is more. */
  public <T> Page<T> page(View view, List<T> found, Function<T, Bookmark> bookmarkOf)
      throws IOException {
    return found.size() <= limit
        ? new Page<>(found, null)
        : new Page<>(
            found.subList(0, limit), cursorAt(view, bookmarkOf.apply(found.get(limit - 1))));
  }

  public String cursorAt(View view, Bookmark place) throws IOException {
    return new Cursor(view.generations(), view.now(), place).encode(query);
  }

  @Nullable Cursor cursor() {
    return cursor;
  }
}
