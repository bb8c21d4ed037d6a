package io.termdex.segment.postings;

import java.io.Closeable;
import java.io.IOException;
import org.apache.lucene.index.Terms;

/** The terms that hash to one reducer, with their postings. */
public interface Partition extends Closeable {
  Terms terms(PostingsField field) throws IOException;
}
