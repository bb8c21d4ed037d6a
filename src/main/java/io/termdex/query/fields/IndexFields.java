package io.termdex.query.fields;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.view.Address;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.FieldsWriter;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Units;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** What the documents of a view have stored of their fields. For one thread. */
public final class IndexFields {
  private final View view;
  private final Map<String, Census> censuses = new HashMap<>();
  private final Map<String, Kind> types = new HashMap<>();
  private @Nullable NavigableSet<String> names;

  public IndexFields(View view) {
    this.view = view;
  }

  /** The names of the stored fields, in order. Some may be left over from deleted documents. */
  public NavigableSet<String> names() throws IOException {
    if (names == null) {
      view.prefetch(ahead -> view.segments().forEach(segment -> ahead.columns(segment.reader())));
      names = new TreeSet<>();
      for (SegmentView segment : view.segments()) {
        names.addAll(segment.columns().names());
      }
      names.removeIf(FieldsWriter::isHidden);
    }
    return names;
  }

  /** The documents that have a value of the field which meets the condition. */
  public static Criterion meeting(String name, ValueCondition condition) {
    return segment ->
        segment.columns().names().contains(name)
            ? () -> TwoPhaseIterator.asDocIdSetIterator(new ColumnMatches(segment, name, condition))
            : null;
  }

  /** How many documents in a scope have the field. */
  public static long documentCount(Scope scope, String name) throws IOException {
    long[] count = {0};
    scope.walk(
        meeting(name, ValueCondition.ANY),
        hits -> {
          count[0] +=
              scope.takesAllOf(hits.segment())
                  ? blocks(hits.segment(), name).stream().mapToLong(BlockSummary::documents).sum()
                  : hits.totals().documents();
          return true;
        });
    return count[0];
  }

  public Census census(String name) throws IOException {
    Census census = censuses.get(name);
    if (census == null) {
      census = new Census();
      for (SegmentView segment : view.segments()) {
        for (BlockSummary block : blocks(segment, name)) {
          view.deadline().check();
          census.add(block);
        }
      }
      censuses.put(name, census);
    }
    return census;
  }

  /** Whether any block of a field passes a test. Those of deleted documents count too. */
  public boolean anyBlock(String name, IOFunction<BlockSummary, Boolean> test) throws IOException {
    for (SegmentView segment : view.segments()) {
      for (BlockSummary block : blocks(segment, name)) {
        view.deadline().step();
        if (test.apply(block)) {
          return true;
        }
      }
    }
    return false;
  }

  /** What most of a field's values are. See {@link FieldType}. */
  public Kind type(String name) throws IOException {
    Kind type = types.get(name);
    if (type == null) {
      type = FieldType.of(view, name, census(name));
      types.put(name, type);
    }
    return type;
  }

  /** Whether some number could be a time since 1970. A 0 beside it is then an unreadable time. */
  public boolean hasEpochs(String name) throws IOException {
    return hasValue(name, EpochTimes.within(null, null));
  }

  /** Whether it has numbers, and all of them could be times since 1970. */
  public boolean hasOnlyEpochs(String name) throws IOException {
    return hasEpochs(name) && !hasValue(name, EpochTimes.otherNumbers());
  }

  /** Whether a document that is not deleted has a value that meets the condition. */
  public boolean hasValue(String name, ValueCondition condition) throws IOException {
    return Scope.of(view).hasAny(meeting(name, condition));
  }

  /**
   * Reads a field as numbers or as times. If its files have different units, the first that the
   * scope has is the {@link RequiredUnit}.
   */
  public Measure measure(Scope scope, String name, Kind kind, UnreadableValues unreadable)
      throws IOException {
    return new Measure(name, kind, kind == Kind.NUMBER ? unitIn(scope, name) : null, unreadable);
  }

  /** Returns null if the numbers in scope can be compared without a look at their units. */
  private @Nullable RequiredUnit unitIn(Scope scope, String name) throws IOException {
    Census census = census(name);
    boolean hasBareNumbers =
        (census.mixesUnits() || census.hasUnitOtherThanCurrency())
            && scope.hasAny(segment -> meeting(name, new BareNumbers(segment)).in(segment));
    if (!census.mixesUnits() && !hasBareNumbers) {
      return null;
    }
    ValueCondition withUnit =
        ValueCondition.byForm(
            form -> form == Form.SPELLED_NUMBER,
            value -> !ValueReader.unitOf(value.text()).isEmpty(),
            ValueCondition.NEVER);
    return first(scope, name, withUnit)
        .map(ValueReader::unitOf)
        .map(unit -> new RequiredUnit(unit, hasBareNumbers && !Units.isCurrency(unit)))
        .orElse(null);
  }

  /**
   * Finds a time that names no zone and was not read as UTC, because its file was added with {@code
   * zone}. That option holds for a whole file, so only one time of each file is looked at.
   *
   * @param among the times to look at
   */
  public static Optional<FieldValue> timeReadInZone(Scope scope, String name, ValueCondition among)
      throws IOException {
    List<FieldValue> found = new ArrayList<>();
    scope.walk(
        meeting(name, among),
        hits -> {
          SegmentView segment = hits.segment();
          for (int docId = hits.next();
              docId != NO_MORE_DOCS;
              docId = hits.advance(segment.documents().stretchEnd(docId))) {
            Value time = firstValue(segment.address(docId), name, among);
            if (ValueReader.differsFromUtc(time.text(), time.major())) {
              found.add(
                  new FieldValue(time.form(), time.major(), time.minor(), time.text()).copy());
              return false;
            }
          }
          return true;
        });
    return found.stream().findFirst();
  }

  /** One of the field's values of this type, to show in a message. */
  public Optional<String> example(String name, Kind type) throws IOException {
    return first(Scope.of(view), name, value -> value.form().type() == type)
        .map(BytesRef::utf8ToString);
  }

  private static Optional<BytesRef> first(Scope scope, String name, ValueCondition condition)
      throws IOException {
    List<BytesRef> found = new ArrayList<>();
    scope.walk(
        meeting(name, condition),
        hits -> {
          int docId = hits.next();
          if (docId != NO_MORE_DOCS) {
            found.add(firstValue(hits.segment().address(docId), name, condition).text());
          }
          return found.isEmpty();
        });
    return found.stream().findFirst();
  }

  /** The document must have a value that meets the condition. */
  private static Value firstValue(Address document, String name, ValueCondition condition)
      throws IOException {
    ColumnBlock block = requireNonNull(document.segment().column(name).blockOf(document.docId()));
    int value = block.firstValue(document.docId());
    while (!condition.test(block.at(block.ordinal(value)))) {
      value++;
    }
    return block.at(block.ordinal(value));
  }

  private static List<BlockSummary> blocks(SegmentView segment, String name) throws IOException {
    return segment.columns().column(name).blocks();
  }
}
