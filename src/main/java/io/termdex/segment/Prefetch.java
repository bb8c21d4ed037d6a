package io.termdex.segment;

import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.text.StoredText;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reads side by side, from storage that is far, what a question is about to read in turn. It keeps
 * nothing: the bytes wait in the block cache. So a question waits for the slowest segment, and not
 * for their sum.
 */
public final class Prefetch {
  /** More would push each other out of the cache before they are used. */
  private static final int MOST_READS = 1000;

  private final List<IORunnable> reads = new ArrayList<>();
  private @Nullable Storage storage;

  /** A term's entry in the dictionary, and its first postings. */
  public void term(LiveSegmentReader segment, BytesRef term) {
    add(
        segment,
        () -> {
          TermsEnum terms = segment.terms(PostingsField.TEXT).iterator();
          if (terms.seekExact(term)) {
            terms.postings(null, PostingsEnum.NONE).nextDoc();
          }
        });
  }

  public void id(LiveSegmentReader segment, int docId) {
    add(segment, () -> segment.documents().id(docId));
  }

  /** The start of a document's text. */
  public void text(LiveSegmentReader segment, int docId) {
    add(
        segment,
        () -> {
          StoredText text = segment.documents().text(docId);
          text.bytes(0, Math.min(1, text.length()));
        });
  }

  /** Which fields a segment has, and where their columns are. */
  public void columns(LiveSegmentReader segment) {
    add(segment, segment::fieldsFiles);
  }

  public void run() throws IOException {
    if (storage != null) {
      storage.sideBySide(reads, IORunnable::run);
    }
  }

  /** Whether anything is gained for this segment. */
  public static boolean helps(LiveSegmentReader segment) {
    return segment.segment().storage().isFar();
  }

  private void add(LiveSegmentReader segment, IORunnable read) {
    if (reads.size() < MOST_READS) {
      storage = segment.segment().storage();
      reads.add(read);
    }
  }
}
