package io.termdex.segment.runs;

import static java.util.Objects.requireNonNull;

import io.termdex.segment.postings.FieldTerms;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.lucene.index.Fields;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Presents a stream of terms to Lucene's dictionary, which reads each field once and in order. */
final class OnePassFields extends Fields {
  private final IOFunction<PostingsField, @Nullable BytesRef> nextTerm;

  OnePassFields(IOFunction<PostingsField, @Nullable BytesRef> nextTerm) {
    this.nextTerm = nextTerm;
  }

  @Override
  public Iterator<String> iterator() {
    return Stream.of(PostingsField.values()).map(PostingsField::luceneName).iterator();
  }

  @Override
  public int size() {
    return PostingsField.values().length;
  }

  @Override
  public Terms terms(String name) {
    return new FieldTerms.Empty(requireNonNull(PostingsField.named(name))) {
      @Override
      public TermsEnum iterator() {
        // The empty enum supplies the methods that the dictionary never calls.
        return new FilterLeafReader.FilterTermsEnum(TermsEnum.EMPTY) {
          @Override
          public @Nullable BytesRef next() throws IOException {
            return nextTerm.apply(field);
          }
        };
      }
    };
  }
}
