package io.termdex.query.overlap;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.query.view.Address;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Finds the runs of n tokens or more that texts share with the documents in a scope. */
public final class OverlapFinder {
  /** An entry of the answer, without its characters. */
  private static final int BYTES_PER_ENTRY = 160;

  private final Scope scope;
  private final View view;
  private final int n;

  public OverlapFinder(Scope scope, int n) {
    this.scope = scope.remembered();
    this.view = scope.view();
    this.n = n;
  }

  public List<TextOverlap> find(List<OverlapText> texts) throws IOException {
    Analysis analysis = view.analysis();
    List<TextOverlap> found = new ArrayList<>();
    var batches =
        new Batches<Coverage>(
            view.memory(),
            batch -> {
              cover(batch);
              for (Coverage coverage : batch) {
                found.add(describe(coverage));
              }
            });
    for (OverlapText text : texts) {
      view.deadline().check();
      List<Token> tokens = analysis.tokens(text.text());
      batches.add(new Coverage(text, tokens), tokens.size());
    }
    batches.flush();
    return found;
  }

  private void cover(List<Coverage> batch) throws IOException {
    for (SegmentView segment : view.segments()) {
      view.prefetch(
          ahead ->
              batch.stream()
                  .flatMap(coverage -> coverage.tokens.stream().map(Token::term))
                  .distinct()
                  .forEach(term -> ahead.term(segment.reader(), new BytesRef(term))));
      var dictionary = new Dictionary(segment, PostingsField.TEXT);
      try (var finder = new RunFinder(scope, segment)) {
        for (Coverage coverage : batch) {
          if (coverage.tokens.size() >= n && !coverage.isHeldWhole()) {
            new RunSearch(coverage, segment, finder, dictionary).cover(n);
          }
        }
      }
    }
  }

  private TextOverlap describe(Coverage coverage) throws IOException {
    view.deadline().step();
    view.memory().draw(BYTES_PER_ENTRY);
    Address document = coverage.longestIn;
    TextOverlap.LongestRun longest = null;
    if (document != null) {
      int start = coverage.tokens.get(coverage.longestFrom).start();
      int end = coverage.tokens.get(coverage.longestFrom + coverage.longestLength - 1).end();
      String id = document.id();
      view.memory().draw((long) Character.BYTES * (end - start + id.length()));
      longest =
          new TextOverlap.LongestRun(
              coverage.longestLength,
              coverage.text.text().substring(start, end),
              document.index(),
              id);
    }
    return new TextOverlap(
        coverage.text.id(), coverage.tokens.size(), coverage.covered.cardinality(), longest);
  }
}
