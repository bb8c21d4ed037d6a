package io.termdex.query.rank;

import io.termdex.query.view.Address;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Counts;
import java.util.List;

/** The hits that a page of a search is cut from, and the number of all hits. */
public record Ranking(List<Hit> hits, long total) {
  public record Hit(Address document, float score) {}

  public List<Address> documents() {
    return hits.stream().map(Hit::document).toList();
  }

  public Bookmark bookmark(Hit hit) {
    return Bookmark.atDocument(Ranker.keyOf(hit.score), hit.document, new Counts(total, 0));
  }
}
