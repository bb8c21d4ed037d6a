package io.termdex.query.bind;

import static java.util.Objects.requireNonNull;

import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.query.postings.FilledGaps;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.OpenPhraseQuery;
import io.termdex.query.postings.OpenPhraseQuery.Beginning;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.syntax.Node;
import io.termdex.query.syntax.QueryText;
import io.termdex.query.syntax.Spelling;
import io.termdex.query.view.Scope;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Makes the Lucene query for each kind of word in the text. A word with no token gives null. */
final class TextQueries {
  /**
   * Only this many of the terms nearest to a fuzzy word are scored, as in Lucene. Lucene drops the
   * other terms; here they still match.
   */
  static final int RANKED_FUZZY_TERMS = FuzzyQuery.defaultMaxExpansions;

  /** A star, text with no wildcard, and perhaps another star. */
  private static final Pattern OPEN_AT_ENDS =
      Pattern.compile("\\*((?:\\\\.|[^*?\\\\])++)(\\*?)", Pattern.DOTALL);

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

  @Nullable Query phrase(Node.Word word, QueryText query) throws IOException {
    var gaps = new Gaps(word, query, scope.view());
    return phrase(Phrase.of(gaps.filledText(), scope.view().analysis()), gaps, word.distance());
  }

  private @Nullable Query phrase(Phrase filled, Gaps gaps, int slop) throws IOException {
    Phrase phrase = gaps.opened(filled);
    if (phrase.size() == 0) {
      return null;
    }
    Query anywhere = charge(phrase, slop);
    FilledGaps check = gaps.check(filled);
    return check == null ? anywhere : phrase.matching(match).queryWithin(check);
  }

  @Nullable Query prefix(Node.Word word, QueryText query) throws IOException {
    var gaps = new Gaps(word, query, scope.view());
    String text = gaps.filledText();
    Prefix prefix = Prefix.of(text, scope.view().analysis());
    if (!prefix.isOpen()) {
      return phrase(word, query);
    }
    var filled = new Phrase(prefix.tokens());
    Phrase begun = gaps.opened(filled).matching(match);
    budget.spend(begun.size());
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    any.add(
        begun.size() == 1
            ? TermSetQuery.startingWith(begun.last().term())
            : new OpenPhraseQuery(
                begun,
                Beginning.CLOSED,
                /* isEndOpen= */ true,
                gaps.check(filled),
                scope.view().memory()),
        Occur.SHOULD);
    Optional<Phrase> stemmed = prefix.stemmed(text, scope.view().analysis());
    if (stemmed.isPresent()) {
      any.add(requireNonNull(phrase(stemmed.get(), gaps, 0)), Occur.SHOULD);
    }
    return new ConstantScoreQuery(any.build());
  }

  /** A wildcard such as {@code *Service.jav*}, whose text is more than a part of one token. */
  Query acrossTokens(Node.Word word, QueryText query) {
    Analysis analysis = scope.view().analysis();
    Matcher typed = OPEN_AT_ENDS.matcher(word.text());
    if (!typed.matches()) {
      throw query.error(
          word.start(),
          "a wildcard must stay within one token, unless it is a * at the word's start or end. Write \\* for the character itself");
    }
    if (analysis.stems()) {
      throw query.error(
          word.start(),
          "under a language, whose terms are stems, a word of several tokens cannot start with *. Write its first token in full, or join the parts with AND");
    }
    String text = Prefix.STAND_IN + Spelling.unescaped(typed.group(1));
    Prefix whole =
        typed.group(2).isEmpty()
            ? new Prefix(analysis.tokens(text), false)
            : Prefix.of(text, analysis);
    List<Token> tokens = new ArrayList<>(whole.tokens());
    Token first = tokens.remove(0);
    Beginning beginning = Beginning.OPEN;
    if (first.term().length() > 1) {
      tokens.add(0, first.withTerm(first.term().substring(1)));
    } else if (tokens.isEmpty()) {
      throw query.error(
          word.start(),
          "a wildcard needs a letter or a digit beside it. Write \\* for the character itself");
    } else if (match != Match.EXACT || tokens.get(0).joiner().isEmpty()) {
      beginning = Beginning.CLOSED;
    } else if (Gaps.breaksAt(",", tokens.get(0).term(), analysis)) {
      throw query.error(
          word.start(),
          "in this script, no punctuation may follow a word's first *. Leave both out");
    } else {
      beginning = Beginning.JOINED;
    }
    budget.spend(tokens.size());
    return new OpenPhraseQuery(
        new Phrase(tokens).matching(match), beginning, whole.isOpen(), null, scope.view().memory());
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

  private Query charge(Phrase phrase, int slop) {
    budget.spend(phrase.size());
    return phrase.matching(match).query(slop);
  }
}
