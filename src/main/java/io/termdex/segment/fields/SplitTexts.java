package io.termdex.segment.fields;

import io.termdex.segment.text.ChunkReader;
import java.io.IOException;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values that a column keeps in the stored text. Columns share one, so that a record's
 * chunk is decompressed once for all its values. For one thread.
 */
final class SplitTexts {
  private @Nullable FieldsFile file;
  private @Nullable ChunkReader reader;

  @SuppressWarnings("ReferenceEquality")
  BytesRef read(FieldsFile of, long start, int length) throws IOException {
    if (reader == null || file != of) {
      reader = new ChunkReader(of.text().get(), null);
      file = of;
    }
    return new BytesRef(reader.bytes(start, length));
  }

  /** Frees the last chunk. */
  void letGo() {
    reader = null;
  }
}
