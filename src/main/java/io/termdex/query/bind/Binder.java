package io.termdex.query.bind;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import io.termdex.analysis.Analysis;
import io.termdex.analysis.Token;
import io.termdex.query.bind.Bound.Combined;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.Measure;
import io.termdex.query.fields.SortOrder;
import io.termdex.query.fields.UnreadableValues;
import io.termdex.query.fields.ValueRange;
import io.termdex.query.postings.ExactPhraseQuery;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.ValueScanner;
import io.termdex.query.syntax.Node;
import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.Parser;
import io.termdex.query.syntax.QueryTree;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Settles what the words, queries and filters of one request mean, or refuses them. */
public final class Binder {
  /** Larger boosts could make scores overflow. */
  private static final int MOST_BOOST = 1_000_000;

  private final Scope scope;
  private final QueryLimits limits;
  private final IndexFields fields;
  private final ValueScanner scanner;
  private final UnreadableValues unreadableValues;

  /**
   * @param scope the documents that the request is about. A field is refused as not stored only if
   *     one of these lacks its values
   */
  public Binder(Scope scope, QueryLimits limits, UnreadableValues.Policy policy) {
    this(
        scope,
        limits,
        new UnreadableValues(policy),
        new IndexFields(scope.view()),
        new ValueScanner(scope.view()));
  }

  private Binder(
      Scope scope,
      QueryLimits limits,
      UnreadableValues unreadableValues,
      IndexFields fields,
      ValueScanner scanner) {
    this.unreadableValues = unreadableValues;
    this.scope = scope;
    this.limits = limits;
    this.fields = fields;
    this.scanner = scanner;
  }

  /** A binder for the rest of a request, once its filters have narrowed the scope. */
  public Binder within(Scope narrower) {
    return new Binder(narrower, limits, unreadableValues, fields, scanner);
  }

  public IndexFields fields() {
    return fields;
  }

  Scope scope() {
    return scope;
  }

  /** The field that a parameter such as {@code by} names. */
  public String field(String typed) throws IOException {
    return new FieldNames(scope, fields, Purpose.FILTER).require(typed);
  }

  /** Reads a field, as {@link #field} names it, as numbers or as times. */
  public Measure measure(String field, Kind kind) throws IOException {
    return fields.measure(scope, field, kind, unreadableValues);
  }

  /** The order that {@code sortBy} means. A {@code -} before the field's name reverses it. */
  public SortOrder order(String sortBy) throws IOException {
    boolean isDescending = sortBy.startsWith("-");
    String field = field(isDescending ? sortBy.substring(1) : sortBy);
    Kind kind = fields.type(field);
    // Times since 1970 may come in several units, and beside times that are spelled out.
    if (kind == Kind.NUMBER
        && fields.hasValue(field, new ValueRange(Kind.TIME, null, null))
        && fields.hasOnlyEpochs(field)) {
      kind = Kind.TIME;
    }
    return new SortOrder(field, isDescending, kind == Kind.TEXT ? null : measure(field, kind));
  }

  /** How many unreadable values the request has left out so far. Null unless it is lenient. */
  public @Nullable Long leftOut() {
    return unreadableValues.leftOut();
  }

  /** Refuses a question about all fields if some documents have none stored. */
  public void requireFields() throws IOException {
    new FieldNames(scope, fields, Purpose.FILTER).requireAllHaveFields();
  }

  /**
   * The tokens of a word that is looked up. A stem may not survive being analyzed again, so a word
   * that finds nothing in its ordinary meaning is taken as a listed term, if it is one.
   */
  public Phrase word(String word, Match match) throws IOException {
    Analysis analysis = scope.view().analysis();
    Phrase phrase =
        match == Match.TERM ? Phrase.ofTerm(word) : Phrase.of(word, analysis).matching(match);
    prefetch(phrase.terms()::stream);
    if (analysis.stems()
        && !phrase.terms().equals(List.of(word))
        && new BytesRef(word).length <= Token.MAX_BYTES
        && scope.hasAny(Phrase.ofTerm(word))
        && !(phrase.size() > 0 && scope.hasAny(phrase))) {
      phrase = Phrase.ofTerm(word);
    }
    if (phrase.size() == 0) {
      throw Phrase.noToken();
    }
    newBudget().count(phrase.size());
    return phrase;
  }

  public BoundQuery query(String text, QueryOptions options) throws IOException {
    if (options.match() == Match.TERM) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "match=term is for looking up one listed term. Search with match=exact or match=tokens.");
    }
    ClauseBudget budget = newBudget();
    Bound bound;
    if (options.syntax() == QueryOptions.Syntax.PLAIN) {
      Occur occur = options.operator() == Parser.Operator.AND ? Occur.MUST : Occur.SHOULD;
      bound = new TextQueries(scope, budget, options.match()).bag(text, occur);
    } else {
      QueryTree tree = Parser.parseQuery(text, options.operator(), limits.depth());
      bound = new Binding(tree, Purpose.SEARCH, ValueExtent.PART, options.match(), budget).whole();
    }
    Bound settled = settle(bound);
    return new BoundQuery(
        prefetched(builder(budget, /* isScored= */ true).build(settled)),
        () -> builder(newBudget(), /* isScored= */ false).build(settled),
        bound.spelling());
  }

  /** The documents that pass all the filters. */
  public Query filter(List<String> filters, Purpose purpose, ValueExtent extent)
      throws IOException {
    ClauseBudget budget = newBudget();
    List<Combined.Clause> all = new ArrayList<>();
    for (String filter : filters) {
      QueryTree tree = Parser.parseFilter(filter, limits.depth());
      Bound bound = new Binding(tree, purpose, extent, Match.EXACT, budget).whole();
      all.add(new Combined.Clause(bound, Occur.MUST));
    }
    return prefetched(
        builder(budget, /* isScored= */ false).build(settle(requireNonNull(Combined.of(all)))));
  }

  private Query prefetched(Query query) throws IOException {
    prefetch(
        () -> {
          Stream.Builder<String> terms = Stream.builder();
          query.visit(
              new QueryVisitor() {
                @Override
                public void consumeTerms(Query leaf, Term... found) {
                  Arrays.stream(found).map(Term::text).forEach(terms);
                }

                @Override
                public void visitLeaf(Query leaf) {
                  if (leaf instanceof ExactPhraseQuery exact) {
                    exact.phrase().terms().forEach(terms);
                  }
                }
              });
          return terms.build();
        });
    return query;
  }

  private void prefetch(Supplier<Stream<String>> terms) throws IOException {
    View view = scope.view();
    view.prefetch(
        ahead ->
            terms
                .get()
                .distinct()
                .map(BytesRef::new)
                .forEach(
                    term ->
                        view.segments().forEach(segment -> ahead.term(segment.reader(), term))));
  }

  private Bound settle(Bound bound) throws IOException {
    return new Doubts(scope, unreadableValues, () -> builder(newBudget(), /* isScored= */ false))
        .settle(bound);
  }

  private QueryBuilder builder(ClauseBudget budget, boolean isScored) {
    return new QueryBuilder(scanner, budget, scope.view().deadline(), isScored);
  }

  private ClauseBudget newBudget() {
    return new ClauseBudget(limits, scope.view().memory());
  }

  /** One walk down the tree of one query. A part with no token, such as a stop word, is null. */
  private final class Binding {
    private final QueryTree tree;
    private final Purpose purpose;
    private final FieldNames names;
    private final Slips slips;
    private final TextQueries text;
    private final TermPatterns patterns;
    private final FieldConditions conditions;

    Binding(QueryTree tree, Purpose purpose, ValueExtent extent, Match match, ClauseBudget budget) {
      this.tree = tree;
      this.purpose = purpose;
      names = new FieldNames(scope, fields, purpose);
      slips = new Slips(tree.text(), names, purpose);
      text = new TextQueries(scope, budget, match);
      patterns = new TermPatterns(tree.text(), scope.view(), budget, scanner);
      var ranges = new Ranges(Binder.this, scope.view().now(), purpose);
      conditions =
          new FieldConditions(
              scope.view(), fields, ranges, patterns, scanner, budget, match, extent);
    }

    Bound whole() throws IOException {
      Bound bound = bind(tree.root(), null);
      if (bound == null) {
        throw Phrase.noToken();
      }
      return bound;
    }

    /**
     * @param field the field that the node applies to, or null for the text
     */
    private @Nullable Bound bind(Node node, @Nullable String field) throws IOException {
      scope.view().deadline().step();
      if (node instanceof Node.Group group) {
        slips.check(group, field);
        return bind(group.meaning(), field);
      } else if (node instanceof Node.Combination combination) {
        return combine(combination, field);
      } else if (node instanceof Node.Boost boost) {
        return boost(boost, field);
      } else if (node instanceof Node.Condition condition) {
        return condition(condition, field);
      } else if (node instanceof Node.Mistake mistake) {
        throw mistake.refusal().get();
      } else if (field == null) {
        return inText((Word) node);
      } else if (node instanceof Word word
          && (word.form() == Word.Form.FUZZY || word.distance() > 0)) {
        throw tree.text().error(word.start(), "~ cannot be used in a field");
      } else if (node instanceof Word word && !word.gaps().isEmpty()) {
        throw tree.text()
            .error(
                word.start(),
                "a lone * cannot be used in a field. Leave the field's name out to look in all the text, or write \\* for the character itself");
      }
      return conditions.bind(field, node);
    }

    private @Nullable Bound combine(Node.Combination combination, @Nullable String field)
        throws IOException {
      List<Combined.Clause> clauses = new ArrayList<>();
      for (Node.Combination.Clause clause : combination.clauses()) {
        Bound part = bind(clause.node(), field);
        if (part != null) {
          clauses.add(new Combined.Clause(part, clause.occur()));
        }
      }
      return Combined.of(clauses);
    }

    private @Nullable Bound boost(Node.Boost boost, @Nullable String field) throws IOException {
      Bound operand = bind(boost.operand(), field);
      Bound boosted = operand == null ? null : new Bound.Boosted(operand, boost.factor());
      if (boosted != null && boosted.boost() > MOST_BOOST) {
        throw tree.text()
            .error(
                boost.start(), "a word's boosts may multiply to %d at most".formatted(MOST_BOOST));
      }
      return boosted;
    }

    private @Nullable Bound condition(Node.Condition condition, @Nullable String outer)
        throws IOException {
      // In a list such as ip:(::1 fe80::1) or time:(2026-12-02T09:00), a colon follows no name.
      if (outer != null
          && condition.asText() instanceof Word value
          && Ranges.isTimeOrAddress(value.text())) {
        return bind(value, outer);
      }
      String field =
          purpose == Purpose.SEARCH
              ? names.find(condition.name())
              : names.require(condition.name());
      return field == null ? bind(condition.asText(), outer) : bind(condition.operand(), field);
    }

    private @Nullable Bound inText(Word word) throws IOException {
      Query query =
          switch (word.form()) {
            case BARE, QUOTED -> text.phrase(word, tree.text());
            case PREFIX -> text.prefix(word, tree.text());
            case WILDCARD, REGEX -> {
              Query ofOneTerm = patterns.inText(word);
              yield ofOneTerm != null ? ofOneTerm : text.acrossTokens(word, tree.text());
            }
            case FUZZY -> text.fuzzy(word, tree.text());
          };
      if (query == null && purpose != Purpose.SEARCH) {
        throw RefusedException.invalid(
            "no_token",
            "The index's analyzer finds no token in %s, so a filter cannot look for it. Leave it out. The operators are AND, OR and NOT."
                .formatted(word.spelling()));
      }
      return query == null ? null : new Bound.InText(query, word.spelling());
    }
  }
}
