package io.termdex.query.fields;

import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.ValueReader;
import java.io.IOException;

/**
 * The unit in which a request reads a field whose files differ in their units. The rule is the same
 * as within one file: among kilograms, 3 lb and a bare 900 are unreadable, but 0 is not.
 *
 * @param rejectsBare false for a currency, and if the request's documents have no bare numbers
 */
record RequiredUnit(String name, boolean rejectsBare) {
  /** Whether a number has no unit and is not 0. */
  static boolean isBare(Value number) throws IOException {
    return (number.form() == Form.WIDE_NUMBER || number.major() != 0) && unitOf(number).isEmpty();
  }

  boolean rejects(Value number) throws IOException {
    String own = unitOf(number);
    return own.isEmpty() ? rejectsBare && isBare(number) : !own.equals(name);
  }

  boolean mayRejectSomeOf(BlockSummary block) throws IOException {
    return (rejectsBare && block.tally().count(Kind.NUMBER) > 0)
        || !block.tally().units().stream().allMatch(name::equals);
  }

  private static String unitOf(Value number) throws IOException {
    return number.form() == Form.SPELLED_NUMBER ? ValueReader.unitOf(number.text()) : "";
  }
}
