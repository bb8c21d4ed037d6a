package io.termdex.query.bind;

import io.termdex.RefusedException;
import io.termdex.analysis.AnalyzerName;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.postings.TermSetQuery;
import io.termdex.query.postings.ValueScanner;
import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.Node.Word.Form;
import io.termdex.query.syntax.QueryText;
import io.termdex.query.syntax.Spelling;
import io.termdex.query.view.View;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.RegexpQuery;
import org.apache.lucene.search.WildcardQuery;
import org.apache.lucene.util.Accountable;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/**
 * Turns wildcards and regular expressions into queries over terms, and into conditions on values.
 */
final class TermPatterns {
  /**
   * Each pattern holds an automaton and may read the whole dictionary, so it counts as this many.
   */
  static final int CLAUSES = 10;

  /** Lucene parses a regular expression by recursion, and so needs a bound on its length. */
  private static final int MOST_CHARACTERS = 500;

  private static final Pattern LITERAL_RUN =
      Pattern.compile("(?:\\\\.|[^*?\\\\])++", Pattern.DOTALL);
  private static final Pattern ESCAPE_OR_LETTER = Pattern.compile("\\\\.|(\\p{L})");
  private static final Pattern ESCAPE_OR_CLASS =
      Pattern.compile("\\\\.|\\[(?:\\\\.|[^\\]\\\\])*+]");
  private static final Pattern FOREIGN_SYNTAX =
      Pattern.compile("(?:^|[(|])\\^|\\$(?:$|[)|])|\\(\\?");
  private static final Pattern HUGE_REPEAT = Pattern.compile("\\{(?:[0-9]*,)?[0-9]{4}");

  private final QueryText query;
  private final View view;
  private final ClauseBudget budget;
  private final ValueScanner scanner;

  TermPatterns(QueryText query, View view, ClauseBudget budget, ValueScanner scanner) {
    this.query = query;
    this.view = view;
    this.budget = budget;
    this.scanner = scanner;
  }

  /** Returns null for a wildcard that spans tokens. */
  @Nullable Query inText(Word pattern) {
    budget.spend(CLAUSES);
    if (pattern.form() == Form.REGEX && bare(pattern).contains(" ")) {
      throw query.error(
          pattern.start(), "a regular expression matches one term, and no term holds a space");
    }
    AutomatonQuery terms = overTerms(pattern);
    if (terms == null) {
      return null;
    }
    if (pattern.form() == Form.REGEX && !canMatchATerm(terms.getAutomaton())) {
      throw query.error(
          pattern.start(),
          "a regular expression matches one term, and no term holds this punctuation. Write the word as it is, as in OrderService.load, or a phrase that ends in *");
    }
    return TermSetQuery.matching(terms);
  }

  /** Whether it accepts a text with no ASCII character that the analyzer always splits at. */
  private boolean canMatchATerm(Automaton pattern) {
    List<Automaton> inTerms =
        new ArrayList<>(List.of(Automata.makeCharRange(0x80, Character.MAX_CODE_POINT)));
    for (char character = 0; character < 0x80; character++) {
      if (Character.isLetterOrDigit(character)
          || staysInTerm(character, "a")
          || staysInTerm(character, "1")) {
        inTerms.add(Automata.makeChar(character));
      }
    }
    return !Operations.isEmpty(
        Operations.intersection(pattern, Operations.repeat(Operations.union(inTerms))));
  }

  private boolean staysInTerm(char character, String between) {
    return view.analysis().tokens(between + character + between).stream()
        .anyMatch(token -> token.term().indexOf(character) >= 0);
  }

  /**
   * A pattern may fit a whole value, as {@code *.log} does. Under {@link ValueExtent#PART} it may
   * also fit one of the value's terms.
   */
  ValueCondition inValues(Word pattern, ValueExtent extent) {
    budget.spend(CLAUSES - 1);
    AutomatonQuery terms = overTerms(pattern);
    CharacterRunAutomaton ofTerm = terms == null ? null : runner(pattern, terms);
    UnaryOperator<String> fold =
        extent == ValueExtent.WHOLE || view.analysis().name() != AnalyzerName.WHITESPACE
            ? text -> text.toLowerCase(Locale.ROOT)
            : UnaryOperator.identity();
    CharacterRunAutomaton ofValue =
        runner(pattern, compile(pattern, eachLetter(pattern.text(), fold)));
    ValueCondition whole =
        value -> {
          view.deadline().check();
          return ofValue.run(fold.apply(value.text().utf8ToString()));
        };
    return extent != ValueExtent.PART || ofTerm == null
        ? whole
        : value -> whole.test(value) || hasTerm(value.text(), ofTerm);
  }

  private boolean hasTerm(BytesRef value, CharacterRunAutomaton wanted) throws IOException {
    boolean[] isFound = {false};
    scanner.visitTerms(value, term -> isFound[0] |= wanted.run(term.utf8ToString()));
    return isFound[0];
  }

  /** Folds the pattern as terms are folded. Returns null for a wildcard that spans tokens. */
  private @Nullable AutomatonQuery overTerms(Word pattern) {
    if (pattern.text().length() > MOST_CHARACTERS) {
      throw tooComplex();
    }
    if (pattern.form() == Form.REGEX) {
      if (FOREIGN_SYNTAX.matcher(bare(pattern)).find()) {
        throw query.error(
            pattern.start(),
            "a regular expression always matches a whole term, and takes no ^, $ or (?");
      }
      // Lucene would fill the heap with the copies before it counted them.
      if (HUGE_REPEAT.matcher(bare(pattern)).find()) {
        throw tooComplex();
      }
      return compile(pattern, eachLetter(pattern.text(), this::foldLetter));
    }
    StringBuilder folded = new StringBuilder();
    Matcher literal = LITERAL_RUN.matcher(pattern.text());
    while (literal.find()) {
      String term = fold(Spelling.unescaped(literal.group()));
      // In a script where each character is a token, nothing can precede one within its term.
      if (term == null || view.analysis().tokens("q" + term + "q").size() != 1) {
        return null;
      }
      literal.appendReplacement(folded, Matcher.quoteReplacement(Spelling.escaped(term)));
    }
    return compile(pattern, literal.appendTail(folded).toString());
  }

  /** Returns null unless the text can stand within one token. */
  private @Nullable String fold(String text) {
    Prefix prefix = Prefix.of(text, view.analysis());
    boolean isOneToken =
        prefix.isOpen() && prefix.tokens().size() == 1 && prefix.tokens().get(0).start() == 0;
    return isOneToken ? prefix.tokens().get(0).term() : null;
  }

  private String foldLetter(String letter) {
    String term = fold(letter);
    if (term == null) {
      return letter;
    }
    return term.codePointCount(0, term.length()) == 1 ? term : "(" + term + ")";
  }

  /** Leaves escapes alone, since {@code \D} is not {@code \d}. */
  private static String eachLetter(String pattern, UnaryOperator<String> change) {
    return ESCAPE_OR_LETTER
        .matcher(pattern)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null ? found.group() : change.apply(found.group())));
  }

  /** A regular expression without its escapes and character classes. */
  private static String bare(Word regex) {
    return ESCAPE_OR_CLASS.matcher(regex.text()).replaceAll("_");
  }

  private AutomatonQuery compile(Word pattern, String folded) {
    Term term = new Term(PostingsField.TEXT.luceneName(), folded);
    return withinLimits(
        pattern,
        () -> pattern.form() == Form.REGEX ? new RegexpQuery(term) : new WildcardQuery(term));
  }

  private CharacterRunAutomaton runner(Word pattern, AutomatonQuery compiled) {
    return withinLimits(pattern, () -> new CharacterRunAutomaton(compiled.getAutomaton()));
  }

  private <T extends Accountable> T withinLimits(Word pattern, Supplier<T> compiler) {
    view.deadline().check();
    try {
      T compiled = compiler.get();
      view.memory().draw(compiled.ramBytesUsed());
      return compiled;
    } catch (TooComplexToDeterminizeException e) {
      throw tooComplex();
    } catch (IllegalArgumentException e) {
      throw query.error(
          pattern.start(), "this pattern cannot be used (%s)".formatted(e.getMessage()));
    }
  }

  private static RefusedException tooComplex() {
    return RefusedException.invalid(
        "pattern_too_complex",
        "A wildcard or a regular expression has more than %d characters, or takes too much work to compile. Shorten it, or use fewer wildcards and smaller repeats."
            .formatted(MOST_CHARACTERS));
  }
}
