package io.termdex.query;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.Page;
import io.termdex.RefusedException;
import io.termdex.analysis.Token;
import io.termdex.index.Indexes;
import io.termdex.query.CommonestTerms.Counted;
import io.termdex.query.bind.Binder;
import io.termdex.query.bind.Prefix;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.overlap.PhraseCounter;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.TermWalk;
import io.termdex.query.view.Bookmark;
import io.termdex.query.view.Counts;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.Selection;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Lists the dictionary: the terms that a live document holds, with their counts. */
public final class TermListing {
  public enum Order {
    TERM,
    COUNT
  }

  /** The counts of a term of the dictionary, or else of a word that was asked for. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record TermEntry(
      @Nullable String term, @Nullable String word, long documentCount, long totalCount) {}

  public record TermPage(
      List<TermEntry> terms,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long leftOut,
      @Nullable String next) {}

  /** A word's counts, and its entry in the answer. */
  private static final int BYTES_PER_WORD = 80;

  private static final Set<String> NEVER_INDEXED = Set.of("no_token", "token_too_long");

  private final Indexes indexes;
  private final QueryLimits limits;

  public TermListing(Indexes indexes, QueryLimits limits) {
    this.indexes = indexes;
    this.limits = limits;
  }

  /** Lists the terms that start with a prefix, which is folded as the index's terms are. */
  public TermPage list(Selection selection, String prefix, Order order) throws IOException {
    try (Question question = Question.open(indexes, limits, selection, "terms", prefix, order)) {
      BytesRef folded = new BytesRef(fold(prefix, question.view()));
      List<Counted> found =
          order == Order.TERM ? inByteOrder(question, folded) : byCount(question, folded);
      Page<Counted> page =
          question.page(
              found,
              last -> Bookmark.atTerm(last.counts().occurrences(), last.term().utf8ToString()));
      return new TermPage(
          page.items().stream().map(TermListing::entryOf).toList(),
          question.leftOut(),
          page.next());
    }
  }

  /** Streams all pages of {@link #list}. The time limit applies to the search for each next row. */
  public void writeTable(Selection selection, String prefix, Order order, Download download)
      throws IOException {
    try (Question question = Question.open(indexes, limits, selection)) {
      BytesRef folded = new BytesRef(fold(prefix, question.view()));
      var table =
          new TermTable(question.scope().remembered(), folded, download.start(question.leftOut()));
      if (order == Order.TERM) {
        table.writeInByteOrder();
      } else {
        table.writeByCount();
      }
    }
  }

  /** Writes what {@link #count} answers as a table. */
  public void writeTable(Selection selection, List<String> words, Match match, Download download)
      throws IOException {
    TermPage counted = count(selection, words, match);
    var csv = new CsvWriter(download.start(counted.leftOut));
    csv.row(List.of("word", "documentCount", "totalCount"));
    for (TermEntry entry : counted.terms) {
      csv.text(requireNonNull(entry.word));
      csv.number(entry.documentCount);
      csv.number(entry.totalCount);
      csv.endRow();
    }
    csv.finish();
  }

  /**
   * Counts each word as a lookup would, all in one generation. One that no index holds, such as a
   * stop word, gets zeros.
   */
  public TermPage count(Selection selection, List<String> words, Match match) throws IOException {
    try (Question question = Question.open(indexes, limits, selection)) {
      question.view().memory().draw((long) words.size() * BYTES_PER_WORD);
      Scope scope = question.scope().remembered();
      Binder binder = question.binder().within(scope);
      var counter = new PhraseCounter(scope, words.size());
      for (int number = 0; number < words.size(); number++) {
        question.view().deadline().check();
        try {
          counter.add(number, binder.word(words.get(number), match));
        } catch (RefusedException e) {
          if (!NEVER_INDEXED.contains(e.code())) {
            throw new RefusedException(
                e.kind(), e.code(), "Word %d: %s".formatted(number + 1, e.getMessage()));
          }
        }
      }
      List<TermEntry> counted = new ArrayList<>();
      for (Counts counts : counter.finish()) {
        String word = words.get(counted.size());
        counted.add(new TermEntry(null, word, counts.documents(), counts.occurrences()));
      }
      return new TermPage(counted, question.leftOut(), null);
    }
  }

  /**
   * Folds the prefix as the analyzer folds terms. A prefix that is not the start of a single token,
   * such as {@code tcp/}, is used as typed. So is one whose stem starts no term, since stemming the
   * start of a stem can change it again.
   */
  private static String fold(String prefix, View view) throws IOException {
    List<Token> tokens = Prefix.of(prefix, view.analysis()).tokens();
    boolean isOneToken = tokens.size() == 1 && tokens.get(0).end() == prefix.length();
    if (!isOneToken) {
      return prefix;
    }
    BytesRef folded = new BytesRef(tokens.get(0).term());
    boolean isLost =
        view.analysis().stems() && !new TermWalk(Scope.of(view), folded, folded).next();
    return isLost ? prefix : folded.utf8ToString();
  }

  private static List<Counted> inByteOrder(Question question, BytesRef prefix) throws IOException {
    int wanted = question.paging().wanted();
    Bookmark bookmark = question.paging().bookmark();
    TermWalk walk =
        new TermWalk(
            question.scope(),
            prefix,
            bookmark == null ? prefix : new BytesRef(bookmark.term() + "\0"));
    List<Counted> found = new ArrayList<>();
    while (found.size() < wanted && walk.next()) {
      Counts counts = walk.counts();
      if (counts.documents() > 0) {
        found.add(new Counted(BytesRef.deepCopyOf(walk.term()), counts));
      }
    }
    return found;
  }

  /**
   * Reads every term with the prefix, and keeps the most frequent of those that no earlier page
   * listed.
   */
  private static List<Counted> byCount(Question question, BytesRef prefix) throws IOException {
    int wanted = question.paging().wanted();
    Bookmark bookmark = question.paging().bookmark();
    Counted listed =
        bookmark == null
            ? null
            : new Counted(new BytesRef(bookmark.term()), new Counts(0, bookmark.key()));
    var commonest = new CommonestTerms(wanted);
    TermWalk walk = new TermWalk(question.scope(), prefix, prefix);
    while (walk.next()) {
      if (commonest.mayTake(walk.mostOccurrences())) {
        var counted = new Counted(walk.term(), walk.counts());
        if (listed == null || CommonestTerms.ORDER.compare(counted, listed) > 0) {
          commonest.offer(counted);
        }
      }
    }
    return commonest.sorted();
  }

  private static TermEntry entryOf(Counted counted) {
    Counts counts = counted.counts();
    return new TermEntry(
        counted.term().utf8ToString(), null, counts.documents(), counts.occurrences());
  }
}
