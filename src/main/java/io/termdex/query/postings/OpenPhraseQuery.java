package io.termdex.query.postings;

import io.termdex.analysis.Joiners;
import io.termdex.analysis.Token;
import io.termdex.memory.Allowance;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Matches a phrase whose first token may have any beginning and whose last any ending, with a score
 * of 1. An end may stand for millions of terms, so it is never spelled out as clauses. The
 * occurrences of the rarest {@link Slot} are taken in batches, and each other slot strikes out
 * those that it does not stand beside.
 */
public final class OpenPhraseQuery extends Query {
  /** What may come before the phrase's first token. */
  public enum Beginning {
    CLOSED,
    /** More of the same token, as in {@code *Service.java}. */
    OPEN,
    /**
     * Any token that its punctuation joins it to, as in {@code *.java}. The match includes that.
     */
    JOINED
  }

  private final Phrase phrase;
  private final Beginning beginning;
  private final List<Slot> slots = new ArrayList<>();
  private final @Nullable FilledGaps gaps;
  private final Allowance memory;
  private final int capacity;

  public OpenPhraseQuery(
      Phrase phrase,
      Beginning beginning,
      boolean isEndOpen,
      @Nullable FilledGaps gaps,
      Allowance memory) {
    this(phrase, beginning, isEndOpen, gaps, memory, StartBuffer.capacityUnder(memory));
  }

  OpenPhraseQuery(
      Phrase phrase,
      Beginning beginning,
      boolean isEndOpen,
      @Nullable FilledGaps gaps,
      Allowance memory,
      int capacity) {
    this.phrase = phrase;
    this.beginning = beginning;
    this.gaps = gaps;
    this.memory = memory;
    this.capacity = capacity;
    List<Phrase.Part> parts = phrase.parts();
    Token first = phrase.tokens().get(0);
    if (beginning == Beginning.JOINED) {
      parts.add(new Phrase.Part(PostingsField.SEPARATOR, first.joiner(), 0));
    }
    for (int number = 0; number < parts.size(); number++) {
      Phrase.Part part = parts.get(number);
      if (part.joinerCode() == Joiners.NONE) {
        TermSetQuery pattern =
            pattern(
                part.term(),
                number == 0 && beginning == Beginning.OPEN,
                number == phrase.size() - 1 && isEndOpen);
        slots.add(new Slot(part, pattern, number < phrase.size() ? joinerOf(part, parts) : null));
      }
    }
    // The slot that has to read the whole dictionary comes last, where it may not be needed.
    if (beginning == Beginning.OPEN) {
      slots.add(slots.remove(0));
    }
  }

  private static @Nullable TermSetQuery pattern(
      String term, boolean isStartOpen, boolean isEndOpen) {
    if (isStartOpen) {
      return isEndOpen ? TermSetQuery.containing(term) : TermSetQuery.endingWith(term);
    }
    return isEndOpen ? TermSetQuery.startingWith(term) : null;
  }

  private static @Nullable BytesRef joinerOf(Phrase.Part token, List<Phrase.Part> parts) {
    return parts.stream()
        .filter(part -> part.offset() == token.offset() && part.joinerCode() != Joiners.NONE)
        .map(part -> new BytesRef(part.term()))
        .findFirst()
        .orElse(null);
  }

  /** Its matches in any document. */
  public Spans spans() {
    return spansAmong(start -> true);
  }

  /** Its matches in a few documents of one segment, whose docIDs ascend. */
  public OpenPhraseSpans spansIn(int[] docIds) {
    return spansAmong(start -> Arrays.binarySearch(docIds, TokenBlocks.documentOf(start)) >= 0);
  }

  private OpenPhraseSpans spansAmong(LongPredicate isWanted) {
    return new OpenPhraseSpans(this, isWanted, memory, capacity);
  }

  Span startingAt(int position) {
    Span own = phrase.startingAt(position);
    return beginning == Beginning.JOINED
        ? new Span(position - 1, own.last(), own.withSuffix())
        : own;
  }

  /** Gives the starts of the wanted occurrences, in no order. */
  void findStarts(SegmentView segment, LongPredicate isWanted, Slot.StartSink sink)
      throws IOException {
    LeafReader reader = new MeteredReader(segment);
    Slot rarest = rarestIn(reader);
    if (rarest == null) {
      return;
    }
    List<Slot> others = new ArrayList<>(slots);
    if (!rarest.hasSeparators(reader)) {
      others.remove(rarest);
    }
    TextRegion.Test test = gaps == null ? TextRegion.Test.ANYWHERE : gaps.in(segment);
    try (var batch = new StartBuffer(memory, capacity)) {
      Slot.StartSink confirmed =
          start -> {
            if (isWanted.test(start) && test.accepts(TokenBlocks.documentOf(start), (int) start)) {
              sink.accept(start);
            }
          };
      rarest.gather(
          reader,
          start -> {
            if (isWanted.test(start)) {
              batch.add(start);
              if (batch.isFull()) {
                drain(batch, others, reader, confirmed);
              }
            }
          });
      drain(batch, others, reader, confirmed);
    }
  }

  /** Returns null if nothing fills one of the slots. */
  private @Nullable Slot rarestIn(LeafReader reader) throws IOException {
    Slot rarest = null;
    long fewest = Long.MAX_VALUE;
    for (Slot slot : slots) {
      long occurrences = slot.occurrences(reader, fewest);
      if (occurrences == 0) {
        return null;
      } else if (occurrences < fewest) {
        rarest = slot;
        fewest = occurrences;
      }
    }
    return rarest;
  }

  private static void drain(
      StartBuffer batch, List<Slot> others, LeafReader reader, Slot.StartSink sink)
      throws IOException {
    batch.sort();
    for (int slot = 0; slot < others.size() && batch.count > 0; slot++) {
      batch.count = others.get(slot).keepAgreeing(reader, batch.starts, batch.count);
    }
    for (int at = 0; at < batch.count; at++) {
      sink.accept(batch.starts[at]);
    }
    batch.count = 0;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) {
    return new ConstantScoreWeight(this, boost) {
      @Override
      public @Nullable Scorer scorer(LeafReaderContext leaf) throws IOException {
        SegmentView segment = MeteredReader.segmentOf(leaf);
        segment.drawWhileRead(leaf.reader().maxDoc() / Byte.SIZE);
        var hits = new FixedBitSet(leaf.reader().maxDoc());
        findStarts(
            segment,
            start -> !hits.get(TokenBlocks.documentOf(start)),
            start -> hits.set(TokenBlocks.documentOf(start)));
        int count = hits.cardinality();
        return count == 0
            ? null
            : new ConstantScoreScorer(this, score(), scoreMode, new BitSetIterator(hits, count));
      }

      @Override
      public boolean isCacheable(LeafReaderContext leaf) {
        return false;
      }
    };
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String field) {
    return slots.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OpenPhraseQuery that
        && beginning == that.beginning
        && slots.equals(that.slots)
        && Objects.equals(gaps, that.gaps);
  }

  @Override
  public int hashCode() {
    return Objects.hash(beginning, slots, gaps);
  }
}
