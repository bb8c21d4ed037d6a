package io.termdex.segment;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.segment.fields.Columns;
import io.termdex.segment.fields.FieldsFile;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.postings.PostingsOnlyReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.apache.lucene.util.SmallFloat;
import org.jspecify.annotations.Nullable;

/**
 * A segment with its deletions, as one Lucene reader, so that Lucene ranks and matches phrases over
 * it. As in Lucene, {@code docFreq} and {@code totalTermFreq} include deleted documents.
 */
public final class LiveSegmentReader extends PostingsOnlyReader {
  private final Segment segment;
  private final Object key = new Object();
  private volatile @Nullable IntsRef deleted;

  /**
   * Reads a segment that someone else keeps open.
   *
   * @param live the documents that are not deleted, or null for all
   */
  public LiveSegmentReader(Segment segment, @Nullable FixedBitSet live) {
    super(segment.documentCount(), live);
    this.segment = segment;
  }

  /** A new view of the documents' ids, lengths and text, for one thread. */
  public Documents documents() {
    return new Documents(segment);
  }

  /** A cache key that is unique to this reader. Unlike the reader, it holds on to no memory. */
  public Object key() {
    return key;
  }

  /**
   * The docIDs of the deleted documents, ascending. The array is cached, so ask only if there are
   * few.
   */
  public IntsRef deletedDocuments() {
    IntsRef known = deleted;
    if (known == null) {
      FixedBitSet live = getLiveDocs();
      int[] documents =
          live == null
              ? new int[0]
              : IntStream.range(0, maxDoc()).filter(document -> !live.get(document)).toArray();
      known = new IntsRef(documents, 0, documents.length);
      deleted = known;
    }
    return known;
  }

  public boolean hasFields() {
    return segment.info().hasFields();
  }

  /** A new view of the documents' fields, for one thread. */
  public Columns columns() throws IOException {
    return new Columns(fieldsFiles());
  }

  List<FieldsFile> fieldsFiles() throws IOException {
    List<FieldsFile> files = new ArrayList<>();
    if (hasFields() && segment.storage().isFar()) {
      segment
          .storage()
          .sideBySide(
              IntStream.range(0, segment.info().tables().size()).boxed().toList(), segment::fields);
    }
    for (int split = 0; hasFields() && split < segment.info().tables().size(); split++) {
      files.add(segment.fieldsFile(split));
    }
    return files;
  }

  @Override
  public Terms terms(PostingsField field) {
    return new PartitionedTerms(segment, field);
  }

  @Override
  public @Nullable NumericDocValues getNormValues(String field) {
    return field.equals(PostingsField.TEXT.luceneName()) ? new Norms() : null;
  }

  Segment segment() {
    return segment;
  }

  /** Lengths, rounded to a byte as Lucene's BM25 stores them. */
  private final class Norms extends NumericDocValues {
    private final Documents documents = documents();
    private int document = -1;

    @Override
    public long longValue() throws IOException {
      return SmallFloat.intToByte4(documents.length(document));
    }

    @Override
    public boolean advanceExact(int target) {
      document = target;
      return true;
    }

    @Override
    public int advance(int target) {
      document = target < maxDoc() ? target : NO_MORE_DOCS;
      return document;
    }

    @Override
    public int nextDoc() {
      return advance(document + 1);
    }

    @Override
    public int docID() {
      return document;
    }

    @Override
    public long cost() {
      return maxDoc();
    }
  }
}
