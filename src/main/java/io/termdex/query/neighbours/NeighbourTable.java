package io.termdex.query.neighbours;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.termdex.query.postings.Phrase;
import io.termdex.query.view.Scope;
import io.termdex.query.view.View;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.IntroSorter;
import org.jspecify.annotations.Nullable;

/** The neighbours of a phrase in their order, or one page of them. */
public final class NeighbourTable {
  /** One row. Only a word in a window has a logDice. */
  public record Neighbour(
      String text,
      long count,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double logDice) {}

  /** The logDice of two words that only ever occur together. */
  private static final int LOG_DICE_OF_A_FIXED_PAIR = 14;

  private static final double THOUSANDTHS = 1000;

  private final Scope scope;
  private final NeighbourRequest request;
  private final NeighbourCounts counts;
  private final long occurrences;

  /** Dice's coefficient by a word's id, for the words that need one. */
  private final double[] dice;

  private int[] ids;

  private NeighbourTable(
      Scope scope, NeighbourRequest request, NeighbourCounts counts, long occurrences) {
    this.scope = scope;
    this.request = request;
    this.counts = counts;
    this.occurrences = occurrences;
    scope.view().memory().draw((long) counts.size() * (2 * Integer.BYTES + Double.BYTES));
    dice = new double[request.isWindow() ? counts.size() : 0];
    ids = IntStream.range(0, counts.size()).toArray();
  }

  /**
   * Counts all neighbours, and keeps up to {@code limit} of those after the first {@code skipped}.
   */
  public static NeighbourTable count(
      Phrase phrase, NeighbourRequest request, Scope scope, long skipped, int limit)
      throws IOException {
    View view = scope.view();
    view.requireText();
    view.readTextAhead();
    var counts = new NeighbourCounts(view.memory());
    var collector = new NeighbourCollector(view, phrase, request, counts);
    // A window's words are each counted in the scope as well.
    Scope counted = request.isWindow() ? scope.remembered() : scope;
    counted.walk(phrase, collector);
    var table = new NeighbourTable(counted, request, counts, collector.occurrences());
    table.keep(skipped, limit);
    return table;
  }

  /** How often the phrase occurs. */
  public long occurrences() {
    return occurrences;
  }

  public int size() {
    return ids.length;
  }

  public Neighbour neighbour(int place) {
    int id = ids[place];
    return new Neighbour(
        counts.text(id).utf8ToString(), counts.count(id), request.isWindow() ? logDice(id) : null);
  }

  /** A word's coefficient takes a lookup, so it is found for all only if it decides the order. */
  private void keep(long skipped, int limit) throws IOException {
    if (request.isByLogDice()) {
      findDice();
    }
    new Sorter().sort(0, ids.length);
    int from = (int) Math.min(Math.max(0, skipped), ids.length);
    ids = Arrays.copyOfRange(ids, from, from + Math.min(limit, ids.length - from));
    if (request.isWindow() && !request.isByLogDice()) {
      findDice();
    }
  }

  private void findDice() throws IOException {
    for (int id : ids) {
      long ofWord = scope.totals(Phrase.ofTerm(counts.text(id).utf8ToString())).occurrences();
      dice[id] = 2.0 * counts.count(id) / (occurrences + ofWord);
    }
  }

  private double logDice(int id) {
    double exact = LOG_DICE_OF_A_FIXED_PAIR + Math.log(dice[id]) / Math.log(2);
    return Math.round(exact * THOUSANDTHS) / THOUSANDTHS;
  }

  /** Ties go to the higher count, and then to the order of bytes. */
  private final class Sorter extends IntroSorter {
    private int pivot;

    @Override
    protected void setPivot(int place) {
      pivot = ids[place];
    }

    @Override
    protected int comparePivot(int place) {
      scope.view().deadline().step();
      int id = ids[place];
      int order = request.isByLogDice() ? Double.compare(dice[id], dice[pivot]) : 0;
      if (order == 0) {
        order = Long.compare(counts.count(id), counts.count(pivot));
      }
      return order != 0 ? order : counts.text(pivot).compareTo(counts.text(id));
    }

    @Override
    protected void swap(int place, int other) {
      int id = ids[place];
      ids[place] = ids[other];
      ids[other] = id;
    }
  }
}
