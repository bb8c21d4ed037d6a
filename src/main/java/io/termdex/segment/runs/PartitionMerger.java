package io.termdex.segment.runs;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.analysis.Joiners;
import io.termdex.segment.postings.LiveNumbering;
import io.termdex.segment.postings.Partition;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.runs.Occurrence.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Merges partitions, term by term. It copies the runs of a segment that has no deletions. It
 * encodes the others again, and also those of small segments, whose many short runs would be slow
 * to read.
 */
public final class PartitionMerger implements PartitionWriter.Source {
  /**
   * Runs are copied from a segment with at least this many tokens. They are then about as long as
   * those of a mapper with little memory.
   */
  private static final long TOKENS_WORTH_COPYING = 256 * 1024;

  private static final int BUFFERED_OCCURRENCES = 8 * RunEncoder.MAX_OCCURRENCES;

  /**
   * One segment's partition.
   *
   * @param numbering the docIDs that its live documents get
   */
  public record Input(Partition partition, LiveNumbering numbering, long segmentTokens) {}

  /** Steps through one input's terms in the current field. */
  private static final class TermCursor implements Comparable<TermCursor> {
    final int order;
    final Input input;
    final TermsEnum terms;
    final @Nullable BlockCursor runs;
    BytesRef term = new BytesRef();
    @Nullable PostingsEnum postings;

    TermCursor(int order, Input input, TermsEnum terms) {
      this.order = order;
      this.input = input;
      this.terms = terms;
      this.runs =
          input.partition instanceof PartitionReader reader && input.numbering.keepsAll()
              ? reader.newCursor()
              : null;
    }

    @Override
    public int compareTo(TermCursor other) {
      int byTerm = term.compareTo(other.term);
      return byTerm != 0 ? byTerm : order - other.order;
    }
  }

  private final List<Input> inputs;
  private final Predicate<BytesRef> isWanted;
  private final Runnable heartbeat;
  private final PartitionWriter writer;
  private final Iterator<PostingsField> fields = List.of(PostingsField.values()).iterator();
  private final Queue<TermCursor> ahead = new PriorityQueue<>();
  private final List<TermCursor> holders = new ArrayList<>();
  private PostingsField field = PostingsField.ID;

  private final long[] occurrences = new long[BUFFERED_OCCURRENCES];
  private final RunEncoder encoder;
  private Origin origin = new Origin(0, 0, false);
  private int buffered;
  private int lastDocument;

  /**
   * Merges these partitions, which are in the order of their documents.
   *
   * @param isWanted tells the terms that belong in the new partition
   * @param heartbeat runs for each term and each run, and may throw to stop the work
   */
  public PartitionMerger(
      List<Input> inputs,
      Predicate<BytesRef> isWanted,
      Runnable heartbeat,
      PartitionWriter writer) {
    this.writer = writer;
    this.encoder = new RunEncoder((run, length) -> writer.append(0, run));
    this.inputs = inputs;
    this.isWanted = isWanted;
    this.heartbeat = heartbeat;
  }

  @Override
  public boolean writeNextTerm() throws IOException {
    if (!findNextTerm()) {
      return false;
    }

    writer.startTerm(field, holders.get(0).term);
    lastDocument = -1;
    for (TermCursor holder : holders) {
      if (holder.runs != null
          && (holders.size() == 1 || holder.input.segmentTokens >= TOKENS_WORTH_COPYING)) {
        flush();
        copy(holder, holder.runs);
      } else {
        encodeAgain(holder);
      }
    }
    flush();
    return true;
  }

  private boolean findNextTerm() throws IOException {
    for (TermCursor holder : holders) {
      moveOn(holder);
    }
    holders.clear();
    while (ahead.isEmpty() && fields.hasNext()) {
      field = fields.next();
      for (int order = 0; order < inputs.size(); order++) {
        Input input = inputs.get(order);
        moveOn(new TermCursor(order, input, input.partition.terms(field).iterator()));
      }
    }
    while (!ahead.isEmpty()
        && (holders.isEmpty() || ahead.element().term.bytesEquals(holders.get(0).term))) {
      holders.add(ahead.remove());
    }
    return !holders.isEmpty();
  }

  private void moveOn(TermCursor cursor) throws IOException {
    for (BytesRef term = cursor.terms.next(); term != null; term = cursor.terms.next()) {
      heartbeat.run();
      if (isWanted.test(term)) {
        cursor.term = term;
        ahead.add(cursor);
        return;
      }
    }
  }

  private void copy(TermCursor holder, BlockCursor runs) throws IOException {
    for (runs.start((TermEntry) holder.terms.termState()); runs.nextRun(); ) {
      heartbeat.run();
      int bodyAt = runs.showBody(Integer.MAX_VALUE);
      writer.append(holder.input.numbering.of(runs.first), runs.header, runs.window, bodyAt);
    }
  }

  private void encodeAgain(TermCursor holder) throws IOException {
    LiveNumbering numbering = holder.input.numbering;
    PostingsEnum postings =
        holder.terms.postings(
            holder.postings, field.hasPositions() ? PostingsEnum.PAYLOADS : PostingsEnum.NONE);
    holder.postings = postings;
    for (int old = postings.nextDoc(); old != NO_MORE_DOCS; old = postings.nextDoc()) {
      if (!numbering.keeps(old)) {
        heartbeat.run();
        continue;
      }
      int document = numbering.of(old);
      if (!field.hasPositions()) {
        add(document, 0, null);
        continue;
      }
      for (int left = postings.freq(); left > 0; left--) {
        add(document, postings.nextPosition(), postings.getPayload());
      }
    }
  }

  private void add(int document, int position, @Nullable BytesRef joiner) throws IOException {
    if (buffered == occurrences.length || (buffered > 0 && !origin.reaches(document, position))) {
      flush();
      heartbeat.run();
    }
    if (buffered == 0) {
      origin = Origin.at(document, position, lastDocument);
    }
    int code =
        joiner == null ? Joiners.NONE : Joiners.code(joiner.bytes, joiner.offset, joiner.length);
    occurrences[buffered++] = Occurrence.of(origin.baseOf(document), position, code);
    lastDocument = document;
  }

  private void flush() throws IOException {
    if (buffered > 0) {
      encoder.takeFrom(occurrences, origin);
      encoder.encode(field, 0, buffered);
      buffered = 0;
    }
  }
}
