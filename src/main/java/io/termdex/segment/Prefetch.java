package io.termdex.segment;

import io.termdex.memory.MemoryBudget;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.StoredRange;
import io.termdex.segment.postings.PostingsField;
import io.termdex.segment.rows.SplitFiles.Kind;
import io.termdex.segment.text.StoredText;
import io.termdex.storage.FetchesAhead;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fetches in parallel what a question is about to read one piece after another, where each read is
 * slow, as on S3. The question then waits for the slowest segment, and not for the sum of all. This
 * class keeps nothing: the bytes wait in the block cache.
 */
public final class Prefetch {
  /** The blocks of more reads would push each other out of the cache before they are used. */
  private static final int MOST_READS = 1000;

  private static final int FEW_DOCUMENTS = 256;

  /**
   * A long range is read in pieces of this size, each of which takes less time to transfer than a
   * round trip does.
   */
  private static final int PIECE_BYTES = 1 << 20;

  private final List<IORunnable> reads = new ArrayList<>();
  private long bytesLeft = MemoryBudget.blockCacheBytes() / 2;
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

  /** The lengths of all documents. They lie all over the document tables. */
  public void lengths(LiveSegmentReader reader) {
    Segment segment = reader.segment();
    for (int number = 0; number < segment.info().tables().size(); number++) {
      int split = number;
      addRange(
          reader, () -> segment.table(split), 0, segment.info().fileBytes(Kind.DOCUMENTS, split));
    }
  }

  /**
   * The lengths of the documents with a term, if they are few. With many, the question reads the
   * tables in sequence, and the usual read-ahead serves it.
   */
  public void lengths(LiveSegmentReader segment, BytesRef term) throws IOException {
    TermsEnum terms = segment.terms(PostingsField.TEXT).iterator();
    if (terms.seekExact(term) && terms.docFreq() <= FEW_DOCUMENTS) {
      PostingsEnum postings = terms.postings(null, PostingsEnum.NONE);
      while (postings.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
        int docId = postings.docID();
        add(segment, () -> segment.documents().length(docId));
      }
    }
  }

  /** All values of a field. Blocks that lie close together share a read. */
  public void values(LiveSegmentReader segment, String field) throws IOException {
    Deque<StoredRange> joined = new ArrayDeque<>();
    for (BlockSummary block : segment.columns().column(field).blocks()) {
      block.storedRange().ifPresent(range -> join(joined, range));
    }
    joined.forEach(range -> addRange(segment, range::file, range.from(), range.to()));
  }

  public void run() throws IOException {
    if (storage != null) {
      storage.sideBySide(reads, IORunnable::run);
    }
  }

  /** Whether a segment's storage is slow enough for prefetching to pay. */
  public static boolean helps(LiveSegmentReader segment) {
    return segment.segment().storage().isFar();
  }

  private static void join(Deque<StoredRange> joined, StoredRange next) {
    StoredRange last = joined.peekLast();
    if (last != null && last.file().equals(next.file()) && next.to() - last.from() <= PIECE_BYTES) {
      joined.add(new StoredRange(next.file(), joined.removeLast().from(), next.to()));
    } else {
      joined.add(next);
    }
  }

  private void addRange(
      LiveSegmentReader segment, IOSupplier<IndexInput> file, long from, long to) {
    for (long next = from; next < to && bytesLeft > 0; next += PIECE_BYTES) {
      long start = next;
      long end = Math.min(to, start + PIECE_BYTES);
      bytesLeft -= end - start;
      add(
          segment,
          () -> {
            if (file.get() instanceof FetchesAhead remote) {
              remote.fetchAhead(start, end);
            }
          });
    }
  }

  private void add(LiveSegmentReader segment, IORunnable read) {
    if (reads.size() < MOST_READS) {
      storage = segment.segment().storage();
      reads.add(read);
    }
  }
}
