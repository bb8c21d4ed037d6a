package io.termdex.query.parse;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import io.termdex.query.fields.IndexFields;
import io.termdex.query.fields.ValueCondition;
import io.termdex.query.fields.ValueRange;
import io.termdex.query.postings.Phrase;
import io.termdex.query.postings.PhraseInText;
import io.termdex.query.view.View;
import io.termdex.segment.fields.FieldValue;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Makes the Lucene query for each kind of condition on a field, in one search or filter. */
final class FieldQueries {
  private final View view;
  private final IndexFields fields;
  private final WordQueries words;
  private final boolean isFilter;

  /**
   * @param isFilter in a filter, a name before a colon must be a field. In a search it is text if
   *     it is none
   */
  FieldQueries(View view, WordQueries words, boolean isFilter) {
    this.view = view;
    this.fields = new IndexFields(view);
    this.words = words;
    this.isFilter = isFilter;
  }

  /** The field that a name means, or null if the name is text. */
  @Nullable String field(String name) throws IOException {
    return isFilter ? fields.require(name) : fields.find(name).orElse(null);
  }

  Query meeting(String field, ValueCondition condition) {
    words.budget().spend(1);
    return fields.query(field, condition);
  }

  Query range(String field, ValueRange range) throws IOException {
    FieldValue.Kind type = fields.kind(field);
    // A filter may be a deletion's, and a slip in a bound must not select every document.
    if (range.kind() == FieldValue.Kind.TEXT && (isFilter || type != FieldValue.Kind.TEXT)) {
      throw RefusedException.invalid(
          "invalid_bound",
          "A bound on '%s' is no number or time. Write one such as 9000 or 2026-12-02."
              .formatted(field));
    }
    return meeting(field, range);
  }

  Query word(String field, String text) throws IOException {
    Phrase phrase = Phrase.of(text, view.analysis());
    if (phrase.size() == 0) {
      return meeting(field, ValueCondition.equalTo(text));
    }
    Query inValue =
        meeting(field, ValueCondition.holding(text, holding(phrase, /* lastIsPrefix= */ false)));
    // Numbers and times match in other spellings too, which the text's postings would not find.
    boolean isWord = FieldValue.of(new BytesRef(text)).kind() == FieldValue.Kind.TEXT;
    if (!isWord || !fields.isText(field)) {
      return inValue;
    }
    return new BooleanQuery.Builder()
        .add(inValue, Occur.FILTER)
        .add(requireNonNull(words.phrase(text, 0)), Occur.MUST)
        .build();
  }

  Query prefix(String field, String text) throws IOException {
    Prefix prefix = Prefix.of(text, view.analysis());
    if (!prefix.isOpen()) {
      return word(field, text);
    }
    ValueCondition begun = holding(new Phrase(prefix.tokens()), /* lastIsPrefix= */ true);
    Optional<Phrase> stemmed = prefix.stemmed(text, view.analysis());
    if (stemmed.isEmpty()) {
      return meeting(field, begun);
    }
    ValueCondition whole = holding(stemmed.get(), /* lastIsPrefix= */ false);
    return meeting(field, value -> begun.test(value) || whole.test(value));
  }

  private ValueCondition holding(Phrase phrase, boolean lastIsPrefix) {
    return new PhraseInText(phrase.matching(words.match()), lastIsPrefix, view.analysis())::isIn;
  }
}
