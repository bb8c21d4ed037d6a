package io.termdex.query.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.FieldValue;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.util.BytesRef;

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
        public boolean test(BytesRef value) {
          return true;
        }

        @Override
        public Verdict on(BlockSummary block) {
          return Verdict.ALL;
        }
      };

  boolean test(BytesRef value) throws IOException;

  default Verdict on(BlockSummary block) {
    return Verdict.SOME;
  }

  /** The whole value, byte for byte. */
  static ValueCondition equalTo(String text) {
    return new BytesRef(text)::bytesEquals;
  }

  /** The whole value, in any letter case. */
  static ValueCondition equalInAnyCase(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return value -> lowerCase(value).equals(wanted);
  }

  /** Applies one condition to the values of a kind, and another to the rest. */
  static ValueCondition byKind(FieldValue.Kind kind, ValueCondition own, ValueCondition others) {
    return new ValueCondition() {
      @Override
      public boolean test(BytesRef value) throws IOException {
        return (FieldValue.of(value).kind() == kind ? own : others).test(value);
      }

      @Override
      public Verdict on(BlockSummary block) {
        return block.keys(kind).count() == block.distinct() ? own.on(block) : Verdict.SOME;
      }
    };
  }

  static ValueCondition anyOf(List<ValueCondition> conditions) {
    return conditions.size() == 1
        ? conditions.get(0)
        : new ValueCondition() {
          @Override
          public boolean test(BytesRef value) throws IOException {
            for (ValueCondition condition : conditions) {
              if (condition.test(value)) {
                return true;
              }
            }
            return false;
          }

          @Override
          public Verdict on(BlockSummary block) {
            return conditions.stream()
                .map(condition -> condition.on(block))
                .max(Comparator.naturalOrder())
                .orElse(Verdict.NONE);
          }
        };
  }

  static String lowerCase(BytesRef value) {
    return new String(value.bytes, value.offset, value.length, UTF_8).toLowerCase(Locale.ROOT);
  }
}
