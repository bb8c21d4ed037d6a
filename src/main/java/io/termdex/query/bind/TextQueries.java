package io.termdex.query.bind;

import static java.util.Objects.requireNonNull;

import io.termdex.analysis.Token;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.postings.TermWalk;
import io.termdex.query.syntax.Node;
import io.termdex.query.syntax.QueryText;
import io.termdex.query.syntax.Spelling;
import io.termdex.query.view.Scope;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Makes the Lucene query for each kind of word in the text. A word with no token gives null. */
final class TextQueries {
  /**
   * Only this many of the terms nearest to a fuzzy word are scored, as in Lucene. Lucene drops the
   * other terms; here they still match.
   */
  static final int RANKED_FUZZY_TERMS = FuzzyQuery.defaultMaxExpansions;

  private final Scope scope;
  private final ClauseBudget budget;
  private final Match match;

  TextQueries(Scope scope, ClauseBudget budget, Match match) {
    this.scope = scope;
    this.match = match;
    this.budget = budget;
  }

  /** Matches any or all of the text's tokens. A token that is repeated weighs more. */
  Bound bag(String text, Occur occur) {
    List<Token> tokens = Phrase.of(text, scope.view().analysis()).matching(Match.TOKENS).tokens();
    if (tokens.isEmpty()) {
      throw Phrase.noToken();
    }
    List<Bound.Combined.Clause> clauses = new ArrayList<>();
    for (Token token : tokens) {
      String spelling = Spelling.word(text.substring(token.start(), token.end()));
      clauses.add(
          new Bound.Combined.Clause(
              new Bound.InText(charge(new Phrase(List.of(token)), 0), spelling), occur));
    }
    return requireNonNull(Bound.Combined.of(clauses));
  }

  @Nullable Query phrase(String text, int slop) {
    Phrase phrase = Phrase.of(text, scope.view().analysis());
    return phrase.size() == 0 ? null : charge(phrase, slop);
  }

  @Nullable Query prefix(String text) throws IOException {
    Prefix prefix = Prefix.of(text, scope.view().analysis());
    if (!prefix.isOpen()) {
      return phrase(text, 0);
    }
    Phrase begun = new Phrase(prefix.tokens()).matching(match);
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    if (begun.size() == 1) {
      budget.spend(1);
      any.add(TermSetQuery.startingWith(begun.last().term()), Occur.SHOULD);
    } else {
      addCompletions(begun, any);
    }
    prefix
        .stemmed(text, scope.view().analysis())
        .ifPresent(whole -> any.add(charge(whole, 0), Occur.SHOULD));
    return new ConstantScoreQuery(any.build());
  }

  @Nullable Query fuzzy(Node.Word typed, QueryText query) {
    Phrase word = Phrase.of(typed.text(), scope.view().analysis());
    if (word.size() == 0) {
      return null;
    } else if (word.size() > 1) {
      throw query.error(typed.start(), "a fuzzy word must be one token, not several");
    }
    budget.spend(RANKED_FUZZY_TERMS);
    FuzzyQuery nearest =
        new FuzzyQuery(
            new Term(PostingsField.TEXT.luceneName(), word.last().term()), typed.distance());

    return new BooleanQuery.Builder()
        .add(TermSetQuery.near(nearest), Occur.FILTER)
        .add(nearest, Occur.SHOULD)
        .build();
  }

  /**
   * Completes the phrase with each term that has the prefix, and adds only the completions that
   * occur in the index.
   */
  private void addCompletions(Phrase begun, BooleanQuery.Builder any) throws IOException {
    BytesRef start = new BytesRef(begun.last().term());
    Scope asked = scope.remembered();
    TermWalk walk = new TermWalk(asked, start, start);
    while (walk.next()) {
      Phrase completed = begun.endingIn(walk.term().utf8ToString());
      if (asked.hasAny(completed)) {
        any.add(charge(completed, 0), Occur.SHOULD);
      }
    }
  }

  private Query charge(Phrase phrase, int slop) {
    budget.spend(phrase.size());
    return phrase.matching(match).query(slop);
  }
}
