package io.termdex.query.fields;

import io.termdex.query.postings.ValueScanner;
import io.termdex.query.view.Deadline;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.Value;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Any of many conditions, such as a thousand ids, at about the cost of one. A value is looked up by
 * its text, its number and its terms, and only the conditions that are found so are tried on it.
 */
public final class ValueList implements ValueCondition {
  /**
   * A condition, and what a value needs for a chance to meet it: to be this text in any letter
   * case, or this number, or to have all these terms. With none of them, any value has a chance.
   */
  public record Item(
      ValueCondition condition,
      @Nullable String text,
      @Nullable Double number,
      List<String> terms) {
    public static Item of(ValueCondition condition) {
      return new Item(condition, null, null, List.of());
    }
  }

  /** Up to this many conditions, a pass over a block for each is quicker than the lookups. */
  private static final int MOST_MARKED = 32;

  private final Map<String, List<ValueCondition>> byText = new HashMap<>();
  private final Map<Double, List<ValueCondition>> byNumber = new HashMap<>();
  private final Map<BytesRef, List<ValueCondition>> byTerm = new HashMap<>();
  private final List<ValueCondition> alwaysTried = new ArrayList<>();
  private final ValueCondition all;
  private final boolean isShort;
  private final ValueScanner scanner;
  private final Deadline deadline;

  public ValueList(List<Item> items, ValueScanner scanner, Deadline deadline) {
    this.all = ValueCondition.anyOf(items.stream().map(Item::condition).toList());
    this.isShort = items.size() <= MOST_MARKED;
    this.scanner = scanner;
    this.deadline = deadline;
    Map<String, Integer> uses = new HashMap<>();
    items.forEach(item -> item.terms.forEach(term -> uses.merge(term, 1, Integer::sum)));
    for (Item item : items) {
      if (item.text == null && item.number == null && item.terms.isEmpty()) {
        alwaysTried.add(item.condition);
      }
      if (item.text != null) {
        file(byText, item.text.toLowerCase(Locale.ROOT), item);
      }
      if (item.number != null) {
        file(byNumber, withoutSignOfZero(item.number), item);
      }
      // A list of URLs shares "https", so each goes under the term that the fewest others have.
      item.terms.stream()
          .min(Comparator.comparing(uses::get))
          .ifPresent(term -> file(byTerm, new BytesRef(term), item));
    }
  }

  @Override
  public boolean test(Value value) throws IOException {
    if (meetsAny(value, alwaysTried)
        || (!byText.isEmpty() && meetsAny(value, byText.get(ValueCondition.lowerCase(value))))) {
      return true;
    }
    if (!byNumber.isEmpty()
        && value.form().kind() == Kind.NUMBER
        && meetsAny(value, byNumber.get(withoutSignOfZero(value.number().doubleValue())))) {
      return true;
    }
    if (byTerm.isEmpty()) {
      return false;
    }
    // The conditions are tried after the scan, since they need the scanner too.
    Set<ValueCondition> found = new HashSet<>();
    scanner.visitTerms(value.text(), term -> found.addAll(byTerm.getOrDefault(term, List.of())));
    return meetsAny(value, found);
  }

  @Override
  public Verdict on(BlockSummary block) throws IOException {
    return all.on(block);
  }

  @Override
  public boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
    return isShort && all.markEntries(block, entries);
  }

  private boolean meetsAny(Value value, @Nullable Collection<ValueCondition> conditions)
      throws IOException {
    if (conditions != null) {
      for (ValueCondition condition : conditions) {
        deadline.step();
        if (condition.test(value)) {
          return true;
        }
      }
    }
    return false;
  }

  private static <K> void file(Map<K, List<ValueCondition>> index, K key, Item item) {
    index.computeIfAbsent(key, absent -> new ArrayList<>()).add(item.condition);
  }

  /** As keys of a map, 0.0 and -0.0 would differ. */
  private static double withoutSignOfZero(double number) {
    return number == 0 ? 0 : number;
  }
}
