package io.termdex.segment.postings;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.VectorEncoding;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a partition. They must be declared in alphabetical order: Lucene asks for them in
 * that order, and the shuffle delivers them in the order of their numbers.
 */
public enum PostingsField {
  /** A record's own id, or the name of an archive entry. Other documents are found by source. */
  ID(IndexOptions.DOCS),
  /**
   * Punctuation that is indexed as a term, at its token's position: what ends a token, or what
   * joins two tokens and has no code that could be stored as a payload.
   */
  SEPARATOR(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS),
  /** The id of the file that was uploaded or listed. Each document has one. */
  SOURCE(IndexOptions.DOCS),
  /** The tokens. From format 3 on, a joiner that has a code is its token's payload. */
  TEXT(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS);

  private static final PostingsField[] BY_NUMBER = values();

  private final String luceneName = name().toLowerCase(Locale.ROOT);
  private final IndexOptions options;

  PostingsField(IndexOptions options) {
    this.options = options;
  }

  public static PostingsField ofNumber(int number) {
    return BY_NUMBER[number];
  }

  /** Returns null if no field has this name. */
  public static @Nullable PostingsField named(String luceneName) {
    for (PostingsField field : BY_NUMBER) {
      if (field.luceneName.equals(luceneName)) {
        return field;
      }
    }
    return null;
  }

  /** The fields as Lucene describes them. Only the text can have norms. */
  public static FieldInfos describeAll(boolean hasNorms) {
    return new FieldInfos(
        Arrays.stream(BY_NUMBER)
            .map(field -> field.describe(hasNorms && field == TEXT))
            .toArray(FieldInfo[]::new));
  }

  @SuppressWarnings("EnumOrdinal") // Fields are numbered in the order of their declaration.
  public int number() {
    return ordinal();
  }

  public String luceneName() {
    return luceneName;
  }

  public boolean hasPositions() {
    return options != IndexOptions.DOCS;
  }

  private FieldInfo describe(boolean hasNorms) {
    return new FieldInfo(
        luceneName,
        number(),
        /* storeTermVector= */ false,
        /* omitNorms= */ !hasNorms,
        /* storePayloads= */ this == TEXT,
        options,
        DocValuesType.NONE,
        /* dvGen= */ -1,
        new HashMap<>(),
        /* pointDimensionCount= */ 0,
        /* pointIndexDimensionCount= */ 0,
        /* pointNumBytes= */ 0,
        /* vectorDimension= */ 0,
        VectorEncoding.FLOAT32,
        VectorSimilarityFunction.EUCLIDEAN,
        /* softDeletesField= */ false,
        /* isParentField= */ false);
  }
}
