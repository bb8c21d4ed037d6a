package io.termdex.query.counts;

import io.termdex.segment.Documents;
import java.io.IOException;

/** Each group's documents, their tokens, and the occurrences of a word in them. */
final class Totals {
  private final CountWorkspace workspace;
  private final int[] lengths;
  private long[] documents = {};
  private long[] occurrences = {};
  private long[] tokens = {};

  Totals(CountWorkspace workspace) {
    this.workspace = workspace;
    lengths = workspace.ints(Rows.MOST);
  }

  void makeRoom(int groupCount) {
    documents = workspace.grow(documents, groupCount);
    occurrences = workspace.grow(occurrences, groupCount);
    tokens = workspace.grow(tokens, groupCount);
  }

  void addDocuments(Rows rows) {
    for (int row = 0; row < rows.size; row++) {
      documents[rows.groups[row]]++;
    }
  }

  void addOccurrences(Rows rows) {
    for (int row = 0; row < rows.size; row++) {
      occurrences[rows.groups[row]] += rows.occurrences[row];
    }
  }

  void addTokens(Rows rows, Documents table) throws IOException {
    table.lengths(rows.docIds, rows.size, lengths);
    for (int row = 0; row < rows.size; row++) {
      tokens[rows.groups[row]] += lengths[row];
    }
  }

  void add(int group, long documentCount, long tokenCount) {
    makeRoom(group + 1);
    documents[group] += documentCount;
    tokens[group] += tokenCount;
  }

  long documents(int group) {
    return documents[group];
  }

  long occurrences(int group) {
    return occurrences[group];
  }

  long tokens(int group) {
    return tokens[group];
  }
}
