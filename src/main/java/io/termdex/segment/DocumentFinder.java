package io.termdex.segment;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.segment.documents.DocumentFile;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Finds a segment's documents by id, file or source, deleted ones included. For one thread, and a
 * visitor must not call the finder that is calling it.
 */
public final class DocumentFinder {
  private static final Pattern LINE_ID =
      Pattern.compile(
          "(.+)(" + String.join("|", DocumentFile.NUMBER_MARKS) + ")([1-9][0-9]{0,17})",
          Pattern.DOTALL);

  /** Takes a docID. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int document) throws IOException;
  }

  /** The sorted ids, or the sorted sources, of a segment. */
  private static final class Dictionary {
    final TermsEnum terms;
    @Nullable PostingsEnum reusable;

    Dictionary(TermsEnum terms) {
      this.terms = terms;
    }

    PostingsEnum postings() throws IOException {
      reusable = terms.postings(reusable, PostingsEnum.NONE);
      return reusable;
    }

    void visitPostings(Visitor visitor) throws IOException {
      for (PostingsEnum postings = postings(); postings.nextDoc() != NO_MORE_DOCS; ) {
        visitor.visit(postings.docID());
      }
    }
  }

  private final Documents documents;
  private final Dictionary ids;
  private final Dictionary sources;

  /** A finder for a few names. It opens only the partitions that hold them. */
  public DocumentFinder(LiveSegmentReader segment) throws IOException {
    this(
        segment.documents(),
        names(segment, PostingsField.ID),
        names(segment, PostingsField.SOURCE));
  }

  /** A finder that seeks in these lists of the segment's {@link #names}. */
  public DocumentFinder(Documents documents, TermsEnum ids, TermsEnum sources) {
    this.documents = documents;
    this.ids = new Dictionary(ids);
    this.sources = new Dictionary(sources);
  }

  /** A segment's ids or sources, sorted. */
  public static TermsEnum names(LiveSegmentReader segment, PostingsField field) throws IOException {
    return segment.terms(field).iterator();
  }

  /** The file in an id of the form {@code file#L17}; null for any other id. */
  public static @Nullable String fileOfLine(String id) {
    Matcher lineId = asLineId(id);
    return lineId == null ? null : lineId.group(1);
  }

  /** Visits each document that has this id, in no set order. */
  public void withId(String id, Visitor visitor) throws IOException {
    BytesRef term = new BytesRef(id);
    if (ids.terms.seekExact(term)) {
      ids.visitPostings(
          document -> {
            if (documents.id(document).equals(id)) {
              visitor.visit(document);
            }
          });
    }
    stretches(
        sources,
        term,
        first -> {
          if (documents.line(first) == 0 && documents.id(first).equals(id)) {
            visitor.visit(first);
          }
        });
    Matcher lineId = asLineId(id);
    if (lineId != null) {
      long line = Long.parseLong(lineId.group(3));
      stretchesOfLines(
          lineId.group(1),
          first -> {
            int document = documents.withLineId(first, line);
            if (document >= 0 && documents.file(first).numberMark().equals(lineId.group(2))) {
              visitor.visit(document);
            }
          });
    }
  }

  /**
   * Visits the first document of each {@link Documents#stretchEnd stretch} of a file's lines or
   * records.
   */
  public void stretchesOfLines(String file, Visitor visitor) throws IOException {
    stretchesPast(0, file, visitor);
  }

  /**
   * Like {@link #stretchesOfLines}, but only for the stretches with a document that starts after
   * this line. A log has a stretch for each time that it grew, so the line is tested before the
   * file's name is decoded.
   */
  public void stretchesPast(long line, String file, Visitor visitor) throws IOException {
    BytesRef term = new BytesRef(file);
    Visitor ifOfFile =
        first -> {
          if (documents.line(documents.stretchEnd(first) - 1) > line
              && documents.line(first) > 0
              && documents.file(first).name().equals(file)) {
            visitor.visit(first);
          }
        };
    stretches(sources, term, ifOfFile);
    stretches(
        ids,
        term,
        first -> {
          if (documents.file(first).isArchived()) {
            ifOfFile.visit(first);
          }
        });
  }

  public void withSource(String source, Visitor visitor) throws IOException {
    if (sources.terms.seekExact(new BytesRef(source))) {
      sources.visitPostings(visitor);
    }
  }

  private static @Nullable Matcher asLineId(String id) {
    Matcher lineId = id.contains("#") ? LINE_ID.matcher(id) : null;
    return lineId != null && lineId.matches() ? lineId : null;
  }

  private void stretches(Dictionary names, BytesRef name, Visitor visitor) throws IOException {
    if (names.terms.seekExact(name)) {
      PostingsEnum postings = names.postings();
      for (int first = postings.nextDoc();
          first != NO_MORE_DOCS;
          first = postings.advance(documents.stretchEnd(first))) {
        visitor.visit(first);
      }
    }
  }
}
