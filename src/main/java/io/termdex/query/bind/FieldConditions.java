package io.termdex.query.bind;

import static java.util.Objects.requireNonNull;

import io.termdex.query.bind.Bound.InField;
import io.termdex.query.fields.AddressRange;
import io.termdex.query.fields.Codes;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.Unreadable;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.fields.ValueList;
import io.termdex.query.fields.ValueRange;
import io.termdex.query.postings.Match;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.ValueScanner;
import io.termdex.query.syntax.Node;
import io.termdex.query.syntax.Node.Word;
import io.termdex.query.syntax.Spelling;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.FieldValue;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Settles what a word, a pattern or a comparison means in one field. */
record FieldConditions(
    View view,
    IndexFields fields,
    Ranges ranges,
    TermPatterns patterns,
    ValueScanner scanner,
    ClauseBudget budget,
    Match match,
    ValueExtent extent) {
  /** Reading a field of so few entries costs less than the postings of a word that is common. */
  private static final int FEW_ENTRIES = 64;

  private static final int COMMON_ONE_IN = 200;

  private static final Pattern LEADING_ZERO = Pattern.compile("[-+]?0[0-9eE].*");
  private static final Pattern LIKE_A_SUBNET =
      Pattern.compile("(?:[0-9]+(?:\\.[0-9]+){3}|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)/[0-9]*");

  /** Digits mixed with other characters, as in 10KB, $5, 5xx or 2026-2-1. */
  private static final Pattern MISSPELT_VALUE = Pattern.compile("(?![0-9]+$)[^\\p{L}0-9]*+[0-9].*");

  /**
   * How a word compares with the values that are text.
   *
   * @param phrase the word's tokens, if such a value must hold them
   */
  private record AmongText(ValueCondition condition, @Nullable Phrase phrase) {}

  InField bind(String field, Node node) throws IOException {
    budget.spend(1);
    String label = Spelling.word(field) + ":";
    if (node instanceof Node.Range range) {
      return comparing(field, ranges.between(field, range), label + range.typed());
    } else if (node instanceof Node.Equal equal) {
      var test =
          new ValueList.Item(ValueCondition.equalTo(equal.value()), equal.value(), null, List.of());
      return new InField(field, test, label + "=" + Spelling.word(equal.value()));
    } else if (node instanceof Node.Unequal unequal) {
      InField equal = word(field, unequal.value(), ValueExtent.WHOLE);
      ValueList.Item test = equal.test();
      byte[] address = AddressRange.parse(unequal.value().text());
      if (address != null && unequal.value().form() == Word.Form.BARE) {
        // An address with a port is still that address.
        test = ValueList.Item.of(AddressRange.at(address).orElse(test.condition()));
      }
      return new InField(
          field, test, true, null, equal.unreadable(), label + "!=" + spell(unequal.value()));
    }
    Word word = (Word) node;
    return switch (word.form()) {
      case PREFIX -> plain(field, prefix(word.text()), label + word.spelling());
      case WILDCARD, REGEX ->
          plain(field, patterns.inValues(word, extent), label + word.spelling());
      default -> word(field, word, extent);
    };
  }

  /**
   * A number, a time or an address is compared as such with the values of its own kind. With any
   * other value, a word is compared as text.
   */
  private InField word(String field, Word word, ValueExtent wanted) throws IOException {
    String text = word.text();
    boolean isBare = word.form() == Word.Form.BARE;
    String spelling = Spelling.word(field) + ":" + spell(word);
    Ranges.Comparison during = ranges.during(field, text);
    if (during != null
        && (fields.type(field) != Kind.TEXT || fields.census(field).has(Kind.TIME))) {
      // The field's numbers may be times too, so only text is left to compare as text.
      ValueCondition amongText = amongText(field, text, wanted, Kind.TIME).condition;
      var either =
          ValueCondition.anyOf(
              List.of(during.condition(), Ranges.writtenAs(text), onlyText(amongText)));
      return comparing(field, new Ranges.Comparison(either, during.unreadable()), spelling);
    }
    FieldValue value = FieldValue.of(new BytesRef(text));
    if (value.kind() == Kind.NUMBER) {
      return number(field, word, value, wanted, spelling);
    }
    AmongText amongText = amongText(field, text, wanted, null);
    AddressRange addresses = isBare ? addresses(field, text) : null;
    if (addresses != null) {
      ValueCondition either = addresses.orElse(amongText.condition);
      return text.contains("/") && fields.census(field).isMostlyAddresses()
          ? comparing(field, ranges.compared(either, AddressRange.unreadableIn(field)), spelling)
          : plain(field, either, spelling);
    }
    refuseMisspeltValue(field, word, amongText.condition);
    ValueCondition condition =
        value.form() == Form.ADDRESS
            ? ValueCondition.byForm(
                Form.ADDRESS::equals,
                AddressRange.at(requireNonNull(AddressRange.parse(text))),
                amongText.condition)
            : amongText.condition;
    return new InField(
        field,
        item(condition, text, null, amongText),
        false,
        lead(field, amongText.phrase, wanted),
        null,
        spelling);
  }

  private InField number(
      String field, Word word, FieldValue value, ValueExtent wanted, String spelling)
      throws IOException {
    String text = word.text();
    // In a field of times, 12 could be a day or an hour, and !=2026 would match every document.
    if (fields.type(field) == Kind.TIME && !fields.hasValue(field, ValueRange.at(value))) {
      throw ranges.unsuited(field, text);
    }
    boolean isAmongText = fields.type(field) == Kind.TEXT;
    boolean isAsWritten =
        word.form() != Word.Form.BARE
            || LEADING_ZERO.matcher(text).matches()
            || (isAmongText && Codes.isCode(value));
    ValueCondition equal = isAsWritten ? ValueCondition.equalTo(text) : ValueRange.at(value);
    AmongText others = amongText(field, text, wanted, Kind.NUMBER);
    ValueCondition amongNumbers =
        isAmongText
            ? stored -> (Codes.isCode(stored) ? others.condition : equal).test(stored)
            : equal;
    ValueCondition rest = others.condition;
    Unreadable undecided = null;
    if (fields.type(field) == Kind.NUMBER) {
      // 1,250 is one number under either decimal mark, so n:250 must not find it by a token.
      ValueCondition same = ValueCondition.equalTo(text);
      rest = ValueCondition.byForm(Form.UNDECIDED_NUMBER::equals, same, rest);
      undecided = isAsWritten ? null : undecidedLike(field, value, same);
    }
    ValueCondition either = ValueCondition.byKind(Kind.NUMBER, amongNumbers, rest);
    ValueList.Item test = item(either, text, value.number().doubleValue(), others);
    return new InField(field, test, false, null, undecided, spelling);
  }

  /** The values that are this number under just one decimal mark, or null if the field has none. */
  private @Nullable Unreadable undecidedLike(String field, FieldValue number, ValueCondition same)
      throws IOException {
    ValueCondition mayBe =
        ValueCondition.byForm(
            Form.UNDECIDED_NUMBER::equals,
            value -> !same.test(value) && ValueReader.mayBe(value.text(), number.number()),
            ValueCondition.NEVER);
    return fields.census(field).hasUndecidedNumbers() && fields.hasValue(field, mayBe)
        ? new Unreadable(field, "a number, and may be " + number.text().utf8ToString(), mayBe)
        : null;
  }

  /** Postings can find a phrase's documents if every value of the field is in their text too. */
  private Bound.@Nullable Lead lead(String field, @Nullable Phrase phrase, ValueExtent wanted)
      throws IOException {
    if (phrase == null || fields.anyBlock(field, block -> !block.isText())) {
      return null;
    }
    return new Bound.Lead(
        phrase,
        wanted == ValueExtent.PART && fields.anyBlock(field, BlockSummary::hasPositions),
        !fields.anyBlock(field, block -> block.entries() > FEW_ENTRIES) && isCommon(phrase));
  }

  private boolean isCommon(Phrase phrase) throws IOException {
    var last = new BytesRef(phrase.last().term());
    long withIt = 0;
    long documents = 0;
    for (SegmentView segment : view.segments()) {
      TermsEnum terms = segment.terms();
      withIt += terms.seekExact(last) ? terms.docFreq() : 0;
      documents += segment.reader().maxDoc();
    }
    return withIt > documents / COMMON_ONE_IN;
  }

  /**
   * @param comparedOtherwise the kind of values that the word is not compared with as text
   */
  private AmongText amongText(
      String field, String text, ValueExtent wanted, @Nullable Kind comparedOtherwise)
      throws IOException {
    ValueCondition whole = ValueCondition.equalInAnyCase(text);
    // With no such value the analyzer is not needed, and so indexes may differ in theirs.
    if (wanted == ValueExtent.WHOLE
        || (comparedOtherwise != null && fields.census(field).hasOnly(comparedOtherwise))) {
      return new AmongText(whole, null);
    }
    Phrase phrase = Phrase.of(text, view.analysis()).matching(match);
    return phrase.size() == 0
        ? new AmongText(ValueCondition.equalTo(text), null)
        : new AmongText(wanted.choose(holding(phrase, /* lastIsPrefix= */ false), whole), phrase);
  }

  /** An address of IPv4 has one spelling, so it stays a word, which postings can find. */
  private @Nullable AddressRange addresses(String field, String text) throws IOException {
    byte[] address = text.contains(":") ? AddressRange.parse(text) : null;
    if (address != null) {
      return AddressRange.at(address);
    }
    AddressRange subnet = AddressRange.ofSubnet(text);
    if (subnet == null ? LIKE_A_SUBNET.matcher(text).matches() : fields.type(field) != Kind.TEXT) {
      throw ranges.unsuited(field, text);
    }
    return subnet;
  }

  /** Among numbers or times, {@code 10KB} or {@code yesterday} is a slip unless a value has it. */
  private void refuseMisspeltValue(String field, Word word, ValueCondition amongText)
      throws IOException {
    String text = word.text();
    if (!MISSPELT_VALUE.matcher(text).matches() && !Ranges.isTimeInWords(text)) {
      return;
    }
    Kind type = fields.type(field);
    // Quotation marks ask for text, except among times, where any value with a space needs them.
    if (word.form() != Word.Form.BARE && type != Kind.TIME) {
      return;
    }
    // As text, status:500+ would find the number 500. So only values that are text can excuse it.
    ValueCondition meant = type == Kind.NUMBER ? onlyText(amongText) : amongText;
    if (type != Kind.TEXT && !fields.hasValue(field, meant)) {
      throw ranges.unsuited(field, text);
    }
  }

  private ValueCondition prefix(String text) {
    String start = text.toLowerCase(Locale.ROOT);
    ValueCondition whole = value -> ValueCondition.lowerCase(value).startsWith(start);
    if (extent == ValueExtent.WHOLE) {
      return whole;
    }
    Prefix prefix = Prefix.of(text, view.analysis());
    if (prefix.tokens().isEmpty()) {
      return whole;
    }
    List<ValueCondition> inPart = new ArrayList<>();
    inPart.add(holding(new Phrase(prefix.tokens()).matching(match), prefix.isOpen()));
    prefix
        .stemmed(text, view.analysis())
        .ifPresent(stems -> inPart.add(holding(stems.matching(match), /* lastIsPrefix= */ false)));
    return extent.choose(ValueCondition.anyOf(inPart), whole);
  }

  private ValueCondition holding(Phrase phrase, boolean lastIsPrefix) {
    var wanted = new ValueScanner.Wanted(phrase, lastIsPrefix);
    return value -> scanner.holds(value.text(), wanted);
  }

  /** Applies a condition to the values that are neither numbers nor times. */
  private static ValueCondition onlyText(ValueCondition condition) {
    return ValueCondition.byKind(Kind.TEXT, condition, ValueCondition.NEVER);
  }

  private static ValueList.Item item(
      ValueCondition condition, String text, @Nullable Double number, AmongText amongText) {
    return amongText.phrase == null
        ? new ValueList.Item(condition, text, number, List.of())
        : new ValueList.Item(condition, null, number, amongText.phrase.terms());
  }

  /** Quotation marks would turn a number or an address into text, so a bare one stays bare. */
  private static String spell(Word word) {
    boolean mustStayBare =
        word.form() == Word.Form.BARE
            && (FieldValue.of(new BytesRef(word.text())).kind() == Kind.NUMBER
                || Ranges.isAddress(word.text()));
    return mustStayBare ? word.text() : word.spelling();
  }

  private static InField plain(String field, ValueCondition condition, String spelling) {
    return new InField(field, ValueList.Item.of(condition), spelling);
  }

  private static InField comparing(String field, Ranges.Comparison comparison, String spelling) {
    var test = ValueList.Item.of(comparison.condition());
    return new InField(field, test, false, null, comparison.unreadable(), spelling);
  }
}
