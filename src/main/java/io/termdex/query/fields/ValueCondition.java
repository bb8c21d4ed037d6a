package io.termdex.query.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.FieldValue;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a field's values. A document meets it if any of its values does. For one thread.
 */
@FunctionalInterface
public interface ValueCondition {
  /** How many of a block's values meet a condition, as far as its summary tells. */
  enum Verdict {
    NONE,
    SOME,
    ALL
  }

  ValueCondition ANY =
      new ValueCondition() {
        @Override
        public boolean test(Value value) {
          return true;
        }

        @Override
        public Verdict on(BlockSummary block) {
          return Verdict.ALL;
        }
      };

  ValueCondition NEVER = anyOf(List.of());

  boolean test(Value value) throws IOException;

  default Verdict on(BlockSummary block) throws IOException {
    return Verdict.SOME;
  }

  /**
   * Sets the bit of each entry that meets the condition, if its integers alone can tell. Otherwise
   * it returns false, and may have set some.
   */
  default boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
    return false;
  }

  /** The whole value, byte for byte. */
  static ValueCondition equalTo(String text) {
    BytesRef wanted = new BytesRef(text);
    ValueCondition byText =
        value -> value.length() == wanted.length && wanted.bytesEquals(value.text());
    FieldValue read = FieldValue.of(wanted);
    return read.form().isPrintable()
        ? byForm(read.form()::equals, new SameIntegers(read), byText)
        : byText;
  }

  /** The whole value, in any letter case. */
  static ValueCondition equalInAnyCase(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return value -> lowerCase(value).equals(wanted);
  }

  /** Applies one condition to the values of a kind, and another to the rest. */
  static ValueCondition byKind(Kind kind, ValueCondition own, ValueCondition others) {
    return byForm(form -> form.kind() == kind, own, others);
  }

  /** Applies one condition to the values of some forms, and another to the rest. */
  static ValueCondition byForm(Predicate<Form> isOwn, ValueCondition own, ValueCondition others) {
    return new ValueCondition() {
      @Override
      public boolean test(Value value) throws IOException {
        return (isOwn.test(value.form()) ? own : others).test(value);
      }

      @Override
      public Verdict on(BlockSummary block) throws IOException {
        ValueCondition only = onlyOneFor(block);
        return only == null ? Verdict.SOME : only.on(block);
      }

      @Override
      public boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
        ValueCondition only = onlyOneFor(block.summary());
        return only != null && only.markEntries(block, entries);
      }

      private @Nullable ValueCondition onlyOneFor(BlockSummary block) throws IOException {
        if (!block.tally().mayHave(isOwn)) {
          return others;
        }
        return block.tally().mayHave(isOwn.negate()) ? null : own;
      }
    };
  }

  static ValueCondition anyOf(List<ValueCondition> conditions) {
    return conditions.size() == 1
        ? conditions.get(0)
        : new ValueCondition() {
          @Override
          public boolean test(Value value) throws IOException {
            for (ValueCondition condition : conditions) {
              if (condition.test(value)) {
                return true;
              }
            }
            return false;
          }

          @Override
          public Verdict on(BlockSummary block) throws IOException {
            Verdict most = Verdict.NONE;
            for (int at = 0; at < conditions.size() && most != Verdict.ALL; at++) {
              most = Comparators.max(most, conditions.get(at).on(block));
            }
            return most;
          }

          @Override
          public boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
            for (ValueCondition condition : conditions) {
              if (condition.on(block.summary()) != Verdict.NONE
                  && !condition.markEntries(block, entries)) {
                return false;
              }
            }
            return true;
          }
        };
  }

  static String lowerCase(Value value) throws IOException {
    BytesRef text = value.text();
    return new String(text.bytes, text.offset, text.length, UTF_8).toLowerCase(Locale.ROOT);
  }
}
