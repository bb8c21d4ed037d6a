package io.termdex.query.fields;

import com.google.common.hash.Hashing;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.fields.Column;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Decides what most of a field's values are. Distinct values decide, so that a frequent "-" does
 * not turn a field of sizes into text. If those are mostly text, all values decide, so that a few
 * odd words do not either.
 */
final class FieldType {
  /** Up to this many values of a kind are told apart. Past that, each entry counts as distinct. */
  private static final int MOST_TOLD_APART = 1024;

  private final Map<Kind, Set<Long>> fingerprints = new EnumMap<>(Kind.class);
  private final Map<Kind, Long> distinct = new EnumMap<>(Kind.class);
  private final Map<Kind, Long> all = new EnumMap<>(Kind.class);

  private FieldType() {}

  /** The summaries mostly settle it. Only if they leave a doubt are values read. */
  static Kind of(View view, String name, Census census) throws IOException {
    Kind likely = commonest(census.entries, Kind.TEXT);
    long lead = census.entries.getOrDefault(likely, 0L);
    long rivals =
        likely == Kind.TEXT
            ? census.mostNotText
            : census.entries.values().stream().mapToLong(count -> count).sum() - lead;
    long deleted =
        view.segments().stream().mapToLong(segment -> segment.reader().numDeletedDocs()).sum();
    boolean isAhead = lead - deleted > rivals;
    if (rivals == 0 || (isAhead && likely != Kind.TEXT)) {
      return likely;
    }
    // The same "-" is an entry of every block, so text wins only if enough of its entries differ.
    long enoughTexts = isAhead ? Math.min(rivals + 1, MOST_TOLD_APART) : Long.MAX_VALUE;
    var counts = new FieldType();
    for (SegmentView segment : view.segments()) {
      Column column = segment.column(name);
      for (int number = 0; number < column.blocks().size(); number++) {
        view.deadline().check();
        counts.add(column.block(number), segment.reader().getLiveDocs());
        if (counts.distinct.getOrDefault(Kind.TEXT, 0L) >= enoughTexts) {
          return Kind.TEXT;
        }
      }
    }
    Kind type = commonest(counts.distinct, likely);
    return type == Kind.TEXT ? commonest(counts.all, likely) : type;
  }

  private void add(ColumnBlock block, @Nullable Bits live) throws IOException {
    int[] uses = new int[block.summary().entries()];
    int[] ordinals = new int[block.summary().values()];
    block.readOrdinals(0, ordinals.length, ordinals);
    for (int value = 0; value < ordinals.length; value++) {
      uses[ordinals[value]] += live == null || live.get(block.owner(value)) ? 1 : 0;
    }
    for (int ordinal = 0; ordinal < uses.length; ordinal++) {
      if (uses[ordinal] > 0) {
        Kind type = block.form(ordinal).type();
        Set<Long> met = fingerprints.computeIfAbsent(type, kind -> new HashSet<>());
        if (met.size() == MOST_TOLD_APART || met.add(fingerprint(block.entry(ordinal)))) {
          distinct.merge(type, 1L, Long::sum);
        }
        all.merge(type, (long) uses[ordinal], Long::sum);
      }
    }
  }

  private static long fingerprint(BytesRef text) {
    return Hashing.farmHashFingerprint64().hashBytes(text.bytes, text.offset, text.length).asLong();
  }

  private static Kind commonest(Map<Kind, Long> counts, Kind ifNone) {
    return counts.isEmpty()
        ? ifNone
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
