package io.termdex.query.fields;

import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.Tally;
import io.termdex.value.Form;
import io.termdex.value.Kind;
import io.termdex.value.Units;
import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the summaries of a field's blocks tell of its values, deleted documents' included. */
public final class Census {
  /** How many of the blocks' entries count as each {@link Form#type type}. */
  final Map<Kind, Long> entries = new EnumMap<>(Kind.class);

  /** An upper bound on the values that are numbers or times. */
  long mostNotText;

  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Set<String> units = new HashSet<>();
  private long addresses;
  private boolean hasUndecidedNumbers;

  Census() {}

  public boolean has(Kind kind) {
    return kinds.contains(kind);
  }

  public boolean hasOnly(Kind kind) {
    return kinds.equals(Set.of(kind));
  }

  public boolean hasUndecidedNumbers() {
    return hasUndecidedNumbers;
  }

  public boolean isMostlyAddresses() {
    return 2 * addresses > entries.getOrDefault(Kind.TEXT, 0L);
  }

  /** Whether some number has a unit such as kg, which bare numbers cannot be assumed to share. */
  boolean hasUnitOtherThanCurrency() {
    return units.stream().anyMatch(unit -> !Units.isCurrency(unit));
  }

  boolean mixesUnits() {
    return units.size() > 1;
  }

  void add(BlockSummary block) throws IOException {
    Tally tally = block.tally();
    int texts = 0;
    for (Form form : Form.ALL) {
      int count = tally.count(form);
      if (count > 0) {
        kinds.add(form.kind());
        entries.merge(form.type(), (long) count, Long::sum);
        texts += form.type() == Kind.TEXT ? count : 0;
      }
    }
    mostNotText += texts == block.entries() ? 0 : block.values() - texts;
    hasUndecidedNumbers |= tally.count(Form.UNDECIDED_NUMBER) > 0;
    addresses += tally.count(Form.ADDRESS);
    if (!mixesUnits()) {
      units.addAll(tally.units());
    }
  }
}
