package io.termdex.index;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells a deletion which documents pass its filters. The query package knows what a filter means.
 */
public interface DocumentFilter {
  /**
   * Works out what the filters mean in an index, and refuses one that is wrong.
   *
   * @param index stays open for longer than the result, which must not close it
   * @param within the only sources that matter
   * @param values null if the request did not say
   * @param asker who waits for the result
   */
  Passing bind(
      Snapshot index,
      Sources within,
      List<String> filters,
      @Nullable ValueMatch values,
      Asker asker)
      throws IOException;

  /**
   * A request, which is held to the limits of any question, or a job, which takes the time that it
   * needs.
   *
   * @param now what {@code now} means in a filter
   */
  record Asker(boolean isJob, Instant now) {
    public static Asker request() {
      return new Asker(false, Instant.now());
    }

    public static Asker job(Instant acceptedAt) {
      return new Asker(true, acceptedAt);
    }
  }

  /** Filters that are bound to an index. */
  interface Passing extends Closeable {
    /**
     * The live documents of a segment, within the sources, that pass all the filters. This call or
     * the iterator may refuse a filter that selects a document by only a part of its value.
     *
     * @param segment its place in {@link Snapshot#segments}
     * @param among the only documents to look at, all of them live; null for no such limit
     */
    DocIdSetIterator in(int segment, @Nullable BitSet among) throws IOException;
  }
}
