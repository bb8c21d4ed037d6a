package io.termdex.explain;

import static java.util.Objects.requireNonNull;

import io.termdex.analysis.AnalyzerName;
import io.termdex.explain.Explanation.CombinedTerm;
import io.termdex.explain.Explanation.Combining;
import io.termdex.explain.Explanation.MappedToken;
import io.termdex.explain.Explanation.PartitionedTerm;
import io.termdex.explain.Explanation.ReducedTerm;
import io.termdex.explain.Explanation.ShuffledTerm;
import io.termdex.explain.Explanation.TermPosting;
import io.termdex.mapreduce.TermKey;
import io.termdex.segment.SegmentInfo;
import io.termdex.segment.postings.Partitions;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.runs.PartitionReader;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.PagedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/**
 * Reads an explanation from what a finished job left in its folder. Each split has one document, so
 * a document's number is that of its split.
 */
record Traces(Storage storage, Path folder, SegmentInfo segment, List<String> ids) {
  Explanation read(AnalyzerName analyzer, int partitions) throws IOException {
    List<CombinedTerm> combined = new ArrayList<>();
    for (int split = 0; split < ids.size(); split++) {
      combined.addAll(tapped(TappedMapper.nameOf(split)));
    }
    List<ShuffledTerm> shuffled = new ArrayList<>();
    List<ReducedTerm> reduced = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      for (CombinedTerm run : tapped(TappedReducer.nameOf(partition))) {
        shuffled.add(new ShuffledTerm(partition, run.term(), run.split(), run.postings()));
      }
      reduced.addAll(reduced(partition));
    }
    List<MappedToken> mapped = mapped(combined);
    return new Explanation(
        analyzer,
        partitions,
        mapped,
        combined,
        new Combining(mapped.size(), combined.size(), mapped.size() - combined.size()),
        partitioned(combined, reduced),
        shuffled,
        reduced);
  }

  /**
   * A mapper hands its tokens straight to the combiner, so Hadoop never sees them singly. The runs
   * hold every one, with its position.
   */
  private static List<MappedToken> mapped(List<CombinedTerm> combined) {
    List<MappedToken> tokens = new ArrayList<>();
    for (CombinedTerm run : combined) {
      for (TermPosting posting : run.postings()) {
        for (int position : posting.positions()) {
          tokens.add(new MappedToken(run.split(), run.term(), posting.document(), position));
        }
      }
    }
    tokens.sort(
        Comparator.comparingInt(MappedToken::split).thenComparingInt(MappedToken::position));
    return tokens;
  }

  /** The runs of the text's terms that passed one {@link Tap}, in order. */
  private List<CombinedTerm> tapped(String name) throws IOException {
    List<CombinedTerm> runs = new ArrayList<>();
    for (Tap.Copy run : Tap.read(folder, name)) {
      TermKey key = run.key();
      if (!key.isSummary() && key.field() == PostingsField.TEXT) {
        PostingsEnum postings = PartitionReader.postingsOf(run.value().copyBytes());
        runs.add(
            new CombinedTerm(
                key.split(), key.term().utf8ToString(), listOf(postings, key.split())));
      }
    }
    return runs;
  }

  /** A term's partition is the one in which it turned up. */
  private static List<PartitionedTerm> partitioned(
      List<CombinedTerm> combined, List<ReducedTerm> reduced) {
    Map<String, Integer> found =
        reduced.stream().collect(Collectors.toMap(ReducedTerm::term, ReducedTerm::partition));
    return combined.stream()
        .map(CombinedTerm::term)
        .distinct()
        .map(term -> new PartitionedTerm(term, requireNonNull(found.get(term))))
        .toList();
  }

  private List<ReducedTerm> reduced(int partition) throws IOException {
    List<ReducedTerm> reduced = new ArrayList<>();
    try (PagedFile file = segment.open(storage, segment.name(), Partitions.file(partition));
        var reader = new PartitionReader(file.content())) {
      TermsEnum terms = reader.terms(PostingsField.TEXT).iterator();
      for (BytesRef term = terms.next(); term != null; term = terms.next()) {
        reduced.add(
            new ReducedTerm(
                partition,
                term.utf8ToString(),
                listOf(terms.postings(null, PostingsEnum.POSITIONS), 0)));
      }
    }
    return reduced;
  }

  private List<TermPosting> listOf(PostingsEnum postings, int firstDocument) throws IOException {
    List<TermPosting> list = new ArrayList<>();
    while (postings.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
      List<Integer> positions = new ArrayList<>();
      while (positions.size() < postings.freq()) {
        positions.add(postings.nextPosition());
      }
      list.add(
          new TermPosting(ids.get(firstDocument + postings.docID()), positions.size(), positions));
    }
    return list;
  }
}
