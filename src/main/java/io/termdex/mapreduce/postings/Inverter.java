package io.termdex.mapreduce.postings;

import io.termdex.analysis.Joiners;
import io.termdex.analysis.TokenBatch;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.runs.Occurrence;
import io.termdex.segment.runs.Occurrence.Origin;
import io.termdex.segment.runs.RunEncoder;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The combiner's buffer. It takes occurrences in the order of the text, and gives them back grouped
 * by term. Each is kept with its term's number, so that a counting sort can group them without
 * comparing any.
 */
public final class Inverter {
  /** Takes a term's occurrences, which lie from {@code from} to before {@code to}. */
  @FunctionalInterface
  public interface TermVisitor {
    void visit(PostingsField field, BytesRef term, int from, int to) throws IOException;
  }

  /** A term's number, and the occurrence before and after sorting. */
  private static final int BYTES_PER_OCCURRENCE = Integer.BYTES + 2 * Long.BYTES;

  /** Text seldom has a token in fewer bytes than this. */
  private static final int TEXT_BYTES_PER_TOKEN = 4;

  /**
   * A larger buffer would give fewer runs, but its sort would lose more time to cache misses than
   * that saves.
   */
  private static final int MOST_OCCURRENCES = 4 << 20;

  private static final int FETCHED_TOGETHER = 128;
  private static final int MOST_TERMS = (1 << TermOrder.NUMBER_BITS) - 4 * TokenBatch.CAPACITY;

  /**
   * In-process, a thread runs one mapper of a job after another, and ends with the job. The mappers
   * share one inverter, since allocating its large arrays again would start a garbage collection
   * each time.
   */
  private static final ThreadLocal<@Nullable Inverter> LEFT_BY_LAST_MAPPER = new ThreadLocal<>();

  private final TermHash terms = new TermHash();
  private final TermOrder order = new TermOrder();
  private final int capacity;
  private final long mostTermBytes;

  private int[] termNumbers;
  private long[] occurrences;
  private long[] sorted = {};

  /** For each term, where its next occurrence goes in {@link #sorted}. */
  private int[] places = {};

  /** The fields of the next few terms in the order, and where their occurrences end. */
  private final int[] fields = new int[FETCHED_TOGETHER];

  private final int[] ends = new int[FETCHED_TOGETHER];

  private int size;
  private Origin origin = new Origin(0, 0, false);
  private int lastDocument = -1;

  /**
   * Makes an inverter.
   *
   * @param heapBytes how much it may hold
   * @param textBytes about how much text it will get, so that its arrays seldom have to grow
   */
  public Inverter(long heapBytes, long textBytes) {
    capacity =
        (int)
            Math.max(
                2 * TokenBatch.CAPACITY,
                Math.min(MOST_OCCURRENCES, heapBytes * 2 / 3 / BYTES_PER_OCCURRENCE));
    mostTermBytes = heapBytes - (long) capacity * BYTES_PER_OCCURRENCE;
    int expected = lengthFor(textBytes / TEXT_BYTES_PER_TOKEN + TokenBatch.CAPACITY);
    termNumbers = new int[expected];
    occurrences = new long[expected];
  }

  /** The inverter that this thread's last mapper has left, or else a new one. */
  public static Inverter forMapper(long heapBytes, long textBytes) {
    Inverter left = LEFT_BY_LAST_MAPPER.get();
    LEFT_BY_LAST_MAPPER.remove();
    return left == null ? new Inverter(heapBytes, textBytes) : left;
  }

  /** Lets the thread's next mapper reuse this inverter, which must be empty. */
  public void leaveToNextMapper() {
    lastDocument = -1;
    LEFT_BY_LAST_MAPPER.set(this);
  }

  /**
   * Whether a batch of tokens whose last has this document and position still fits. If not, call
   * {@link #invert} first.
   */
  public boolean hasRoom(int docId, int lastPosition) {
    return size == 0
        || (size + TokenBatch.CAPACITY <= capacity
            && origin.reaches(docId, lastPosition)
            && terms.size() < MOST_TERMS
            && terms.bytes() < mostTermBytes);
  }

  public void add(int docId, TokenBatch tokens) {
    long base = prepare(docId, tokens.positions[0]);
    terms.add(tokens);
    long[] target = occurrences;
    int at = size;
    for (int index = 0; index < tokens.size; index++) {
      int joiner = tokens.joiners[index];
      int code = joiner & (PackedTerm.separatorBit(joiner) - 1);
      target[at + index] = Occurrence.of(base, tokens.positions[index], code);
    }
    size = at + tokens.size;
  }

  /** Adds a term that names the document, and so has no position. */
  public void add(int docId, PostingsField field, BytesRef name) {
    long base = prepare(docId, 0);
    terms.add(field, name);
    occurrences[size++] = Occurrence.of(base, origin.firstPositionOf(docId), Joiners.NONE);
  }

  /** Visits the terms in order, with the encoder set to their occurrences, and forgets them all. */
  public void invert(RunEncoder encoder, TermVisitor visitor) throws IOException {
    terms.numberWaiting(termNumbers, size);
    if (sorted.length < size) {
      sorted = new long[occurrences.length];
    }
    order.sort(terms, sorted);
    places = ArrayUtil.growNoCopy(places, terms.size());
    Arrays.fill(places, 0, terms.size(), 0);
    count();
    findStarts();
    scatter();
    encoder.takeFrom(sorted, origin);
    for (int place = 0, from = 0; place < terms.size(); place++) {
      int near = place % FETCHED_TOGETHER;
      if (near == 0) {
        fetch(place);
      }
      visitor.visit(
          PostingsField.ofNumber(fields[near]), terms.term(order.termAt(place)), from, ends[near]);
      from = ends[near];
    }
    terms.clear();
    size = 0;
  }

  /**
   * Makes room for a batch, and returns the base that {@link Occurrence#of} needs for its document.
   */
  private long prepare(int docId, int firstPosition) {
    if (terms.hasEnoughWaiting()) {
      terms.numberWaiting(termNumbers, size);
    }
    if (size == 0) {
      origin = Origin.at(docId, firstPosition, lastDocument);
    }
    if (size + TokenBatch.CAPACITY > occurrences.length) {
      int length = lengthFor(4L * occurrences.length);
      termNumbers = Arrays.copyOf(termNumbers, length);
      occurrences = Arrays.copyOf(occurrences, length);
    }
    lastDocument = docId;
    return origin.baseOf(docId);
  }

  /**
   * The length to give the arrays. Past a quarter of the capacity it is the whole capacity, since
   * the old and the new arrays are both held while they are copied.
   */
  private int lengthFor(long wanted) {
    return wanted > capacity / 4 ? capacity : (int) wanted;
  }

  /**
   * Loads the fields and ends of the next few terms. In sorted order the terms lie all over memory,
   * and a short loop lets the processor wait for many cache misses at once.
   */
  private void fetch(int firstPlace) {
    for (int near = 0; near < Math.min(FETCHED_TOGETHER, terms.size() - firstPlace); near++) {
      int term = order.termAt(firstPlace + near);
      fields[near] = terms.field(term);
      ends[near] = places[term];
    }
  }

  private void count() {
    int[] counts = places;
    int[] numbers = termNumbers;
    for (int index = 0, end = size; index < end; index++) {
      counts[numbers[index]]++;
    }
  }

  /** Turns the terms' counts into the places where their occurrences start. */
  private void findStarts() {
    for (int place = 0, start = 0; place < terms.size(); place++) {
      int term = order.termAt(place);
      int count = places[term];
      places[term] = start;
      start += count;
    }
  }

  private void scatter() {
    int[] next = places;
    int[] numbers = termNumbers;
    long[] source = occurrences;
    long[] target = sorted;
    for (int index = 0, end = size; index < end; index++) {
      target[next[numbers[index]]++] = source[index];
    }
  }
}
