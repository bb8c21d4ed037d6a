package io.termdex.query.fields;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.fields.ValueCondition.Verdict;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import java.io.IOException;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Which documents of one block meet a condition. While few are asked about, only their entries are
 * tried, each once. When many are, and it costs little, the whole block is marked at once.
 */
final class BlockMatches {
  /**
   * The whole block is marked after this many documents were asked about, if they lay close
   * together.
   */
  private static final int QUESTIONS_BEFORE_MARKING = 12;

  /** Trying one document takes about as long as marking this many. */
  private static final int MARKS_PER_QUESTION = 6;

  /** With up to this many entries, each shared by several values, it is cheap to try them all. */
  private static final int FEW_ENTRIES = 256;

  /** For up to this many entries, a pass for each is quicker than looking every value up. */
  private static final int FEW_MET = 2;

  private final ValueCondition condition;
  private final ColumnBlock block;
  private final BlockSummary summary;
  private final boolean takesEveryValue;

  /** For each entry, whether it was tried, and then whether it met the condition. */
  private final FixedBitSet tried;

  private final FixedBitSet met;
  private boolean isMarkable = true;
  private int questions;
  private int firstAsked;

  /** By document within the block. */
  private @Nullable FixedBitSet marked;

  BlockMatches(ValueCondition condition, ColumnBlock block, Verdict verdict) {
    this.condition = condition;
    this.block = block;
    summary = block.summary();
    takesEveryValue = verdict == Verdict.ALL;

    tried = new FixedBitSet(summary.entries());
    met = new FixedBitSet(summary.entries());
  }

  /** Takes over what is known of an earlier block's entries, if they are the same. */
  void learnFrom(BlockMatches earlier) throws IOException {
    if (!earlier.tried.scanIsEmpty() && block.hasEntriesOf(earlier.block)) {
      tried.or(earlier.tried);
      met.or(earlier.met);
    }
  }

  /** Documents must be asked about in ascending order. */
  boolean meets(int docId) throws IOException {
    if (questions++ == 0) {
      firstAsked = docId;
    } else if (marked == null
        && isMarkable
        && questions >= QUESTIONS_BEFORE_MARKING
        && docId - firstAsked <= questions * MARKS_PER_QUESTION) {
      tryToMark();
    }
    if (marked != null) {
      return marked.get(docId - summary.start());
    }
    for (int value = block.firstValue(docId), end = block.firstValue(docId + 1);
        value < end;
        value++) {
      if (takesEveryValue || entryMeets(block.ordinal(value))) {
        return true;
      }
    }
    return false;
  }

  /** The first docID from this one on that is not known to fail, or else the block's end. */
  int firstPossible(int docId) {
    if (marked == null) {
      return docId;
    }
    int next = marked.nextSetBit(docId - summary.start());
    return next == NO_MORE_DOCS ? summary.end() : summary.start() + next;
  }

  /** If the whole block is marked, clears the bits of the documents that fail and returns true. */
  boolean keepOnlyMarked(FixedBitSet documents) {
    if (marked != null) {
      documents.and(marked);
    }
    return marked != null;
  }

  /** As {@link ListsMatches#listFollowing}, for the documents from {@code first} on. */
  int listMarked(int first, int end, int[] docIds, int from) {
    if (marked == null) {
      return from;
    }
    long[] words = marked.getBits();
    int start = summary.start();
    int count = from;
    long wanted = -1L << (first - start);
    for (int word = (first - start) / Long.SIZE; word < words.length; word++, wanted = -1) {
      for (long bits = words[word] & wanted; bits != 0; bits &= bits - 1) {
        int docId = start + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        if (docId >= end || count == docIds.length) {
          return count;
        }
        docIds[count++] = docId;
      }
    }
    return count;
  }

  boolean entryMeets(int ordinal) throws IOException {
    if (!tried.getAndSet(ordinal) && condition.test(block.at(ordinal))) {
      met.set(ordinal);
    }
    return met.get(ordinal);
  }

  private void tryToMark() throws IOException {
    var entries = new FixedBitSet(summary.entries());
    if (takesEveryValue) {
      entries.set(0, entries.length());
    } else if (!condition.markEntries(block, entries) && !markEachOfFew(entries)) {
      isMarkable = false;
      return;
    }
    marked = documentsOf(valuesOf(entries));
  }

  private boolean markEachOfFew(FixedBitSet entries) throws IOException {
    if (entries.length() > FEW_ENTRIES || block.hasEntryForEachValue()) {
      return false;
    }
    for (int ordinal = 0; ordinal < entries.length(); ordinal++) {
      if (entryMeets(ordinal)) {
        entries.set(ordinal);
      }
    }
    return true;
  }

  private FixedBitSet valuesOf(FixedBitSet entries) throws IOException {
    if (block.hasEntryForEachValue() && entries.length() == summary.values()) {
      return entries;
    }
    var values = new FixedBitSet(summary.values());
    if (entries.cardinality() <= FEW_MET && !block.hasEntryForEachValue()) {
      var each = new BitSetIterator(entries, 0);
      for (int ordinal = each.nextDoc(); ordinal != NO_MORE_DOCS; ordinal = each.nextDoc()) {
        block.markValues(ordinal, values);
      }
    } else {
      markByOrdinal(entries.getBits(), values.getBits());
    }
    return values;
  }

  private void markByOrdinal(long[] entries, long[] values) throws IOException {
    int[] ordinals = new int[Long.SIZE];
    for (int word = 0; word < values.length; word++) {
      int length = Math.min(Long.SIZE, summary.values() - word * Long.SIZE);
      block.readOrdinals(word * Long.SIZE, length, ordinals);
      long marks = 0;
      for (int at = 0; at < length; at++) {
        marks |= ((entries[ordinals[at] >> 6] >>> ordinals[at]) & 1) << at;
      }
      values[word] = marks;
    }
  }

  private FixedBitSet documentsOf(FixedBitSet values) throws IOException {
    if (summary.isDense()) {
      return values;
    }
    var documents = new FixedBitSet(summary.end() - summary.start());
    var each = new BitSetIterator(values, 0);
    for (int value = each.nextDoc(); value != NO_MORE_DOCS; value = each.nextDoc()) {
      documents.set(block.owner(value) - summary.start());
    }
    return documents;
  }
}
