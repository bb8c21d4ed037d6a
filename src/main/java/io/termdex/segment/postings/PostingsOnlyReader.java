package io.termdex.segment.postings;

import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.ByteVectorValues;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.Fields;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.LeafMetaData;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.StoredFieldVisitor;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.TermVectors;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.KnnCollector;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.Version;
import org.jspecify.annotations.Nullable;

/** A Lucene reader that has only postings: no stored fields, doc values, points or vectors. */
public abstract class PostingsOnlyReader extends LeafReader {

  private final int documentCount;
  private final int liveCount;
  private final @Nullable FixedBitSet live;
  private final FieldInfos fieldInfos;

  public PostingsOnlyReader(int documentCount, @Nullable FixedBitSet live) {
    this.documentCount = documentCount;
    this.live = live;
    this.liveCount = live == null ? documentCount : live.cardinality();
    this.fieldInfos = PostingsField.describeAll(/* hasNorms= */ true);
  }

  public abstract Terms terms(PostingsField field);

  @Override
  public final @Nullable Terms terms(String name) {
    PostingsField field = PostingsField.named(name);
    return field == null ? null : terms(field);
  }

  @Override
  public final FieldInfos getFieldInfos() {
    return fieldInfos;
  }

  @Override
  public final @Nullable FixedBitSet getLiveDocs() {
    return live;
  }

  @Override
  public final int numDocs() {
    return liveCount;
  }

  @Override
  public final int maxDoc() {
    return documentCount;
  }

  @Override
  public final LeafMetaData getMetaData() {
    return new LeafMetaData(Version.LATEST.major, Version.LATEST, null, false);
  }

  @Override
  public final StoredFields storedFields() {
    return new StoredFields() {
      @Override
      public void document(int document, StoredFieldVisitor visitor) {}
    };
  }

  @Override
  public final TermVectors termVectors() {
    return TermVectors.EMPTY;
  }

  @Override
  public @Nullable NumericDocValues getNormValues(String field) throws IOException {
    return null;
  }

  @Override
  public final @Nullable NumericDocValues getNumericDocValues(String field) {
    return null;
  }

  @Override
  public final @Nullable BinaryDocValues getBinaryDocValues(String field) {
    return null;
  }

  @Override
  public final @Nullable SortedDocValues getSortedDocValues(String field) {
    return null;
  }

  @Override
  public final @Nullable SortedNumericDocValues getSortedNumericDocValues(String field) {
    return null;
  }

  @Override
  public final @Nullable SortedSetDocValues getSortedSetDocValues(String field) {
    return null;
  }

  @Override
  public final @Nullable PointValues getPointValues(String field) {
    return null;
  }

  @Override
  public final @Nullable FloatVectorValues getFloatVectorValues(String field) {
    return null;
  }

  @Override
  public final @Nullable ByteVectorValues getByteVectorValues(String field) {
    return null;
  }

  @Override
  public final void searchNearestVectors(String field, float[] to, KnnCollector into, Bits among) {}

  @Override
  public final void searchNearestVectors(String field, byte[] to, KnnCollector into, Bits among) {}

  @Override
  @SuppressWarnings("deprecation") // Deprecated, but still abstract.
  public final @Nullable Fields getTermVectors(int document) {
    return null;
  }

  @Override
  @SuppressWarnings("deprecation") // Deprecated, but still abstract.
  public final void document(int document, StoredFieldVisitor visitor) {}

  @Override
  public final @Nullable CacheHelper getCoreCacheHelper() {
    return null;
  }

  @Override
  public final @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }

  @Override
  public final void checkIntegrity() {} // Storage checks files as it opens or reads them.

  @Override
  protected final void doClose() {} // The files belong to a Segment.
}
