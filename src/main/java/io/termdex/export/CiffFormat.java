package io.termdex.export;

import static com.google.protobuf.CodedOutputStream.computeInt32Size;
import static com.google.protobuf.CodedOutputStream.computeInt64Size;
import static com.google.protobuf.CodedOutputStream.computeStringSize;
import static com.google.protobuf.CodedOutputStream.computeTagSize;
import static com.google.protobuf.CodedOutputStream.computeUInt32SizeNoTag;
import static com.google.protobuf.WireFormat.WIRETYPE_LENGTH_DELIMITED;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import io.termdex.query.postings.TermWalk;
import io.termdex.query.view.Collector;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Criterion;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentHits;
import io.termdex.query.view.SegmentView;
import io.termdex.query.view.View;
import io.termdex.segment.Documents;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The Common Index File Format, version 1: a {@code Header}, a {@code PostingsList} for each term
 * and a {@code DocRecord} for each document, as protobuf messages that each follow their size.
 *
 * <p>Generated message classes would hold a whole posting list. This writes field by field instead,
 * and reads each list once to measure it and once to write it.
 */
final class CiffFormat {
  private static final int VERSION = 1;

  private static final int HEADER_VERSION = 1;
  private static final int HEADER_NUM_POSTINGS_LISTS = 2;
  private static final int HEADER_NUM_DOCS = 3;
  private static final int HEADER_TOTAL_POSTINGS_LISTS = 4;
  private static final int HEADER_TOTAL_DOCS = 5;
  private static final int HEADER_TOTAL_TERMS_IN_COLLECTION = 6;
  private static final int HEADER_AVERAGE_DOCLENGTH = 7;
  private static final int HEADER_DESCRIPTION = 8;

  private static final int LIST_TERM = 1;
  private static final int LIST_DF = 2;
  private static final int LIST_CF = 3;
  private static final int LIST_POSTINGS = 4;

  private static final int POSTING_DOCID_GAP = 1;
  private static final int POSTING_TF = 2;

  private static final int RECORD_DOCID = 1;
  private static final int RECORD_COLLECTION_DOCID = 2;
  private static final int RECORD_DOCLENGTH = 3;

  private final View view;
  private final DenseDocIds numbers;
  private final CodedOutputStream out;

  private CiffFormat(View view, OutputStream out) {
    this.view = view;
    this.numbers = new DenseDocIds(view);
    this.out = CodedOutputStream.newInstance(out);
  }

  static void write(View view, String description, OutputStream out) throws IOException {
    CiffFormat ciff = new CiffFormat(view, out);
    ciff.writeHeader(description);
    for (TermWalk terms = new TermWalk(view); terms.next(); ) {
      ciff.writePostingsList(terms);
    }
    ciff.writeDocumentRecords();
    ciff.out.flush();
  }

  private void writeHeader(String description) throws IOException {
    long termCount = 0;
    long tokenCount = 0;
    for (TermWalk terms = new TermWalk(view); terms.next(); ) {
      Counts counts = terms.counts();
      termCount += counts.documents() > 0 ? 1 : 0;
      tokenCount += counts.occurrences();
    }
    int documentCount = numbers.count();
    ByteString.Output bytes = ByteString.newOutput();
    CodedOutputStream header = CodedOutputStream.newInstance(bytes);
    header.writeInt32(HEADER_VERSION, VERSION);
    header.writeInt32(HEADER_NUM_POSTINGS_LISTS, Math.toIntExact(termCount));
    header.writeInt32(HEADER_NUM_DOCS, documentCount);
    header.writeInt32(HEADER_TOTAL_POSTINGS_LISTS, Math.toIntExact(termCount));
    header.writeInt32(HEADER_TOTAL_DOCS, documentCount);
    header.writeInt64(HEADER_TOTAL_TERMS_IN_COLLECTION, tokenCount);
    header.writeDouble(HEADER_AVERAGE_DOCLENGTH, (double) tokenCount / Math.max(1, documentCount));
    header.writeString(HEADER_DESCRIPTION, description);
    header.flush();
    out.writeBytesNoTag(bytes.toByteString());
  }

  private void writePostingsList(TermWalk terms) throws IOException {
    Counts counts = terms.counts();
    if (counts.documents() == 0) {
      return;
    }
    String term = terms.term().utf8ToString();
    Postings measured = new Postings(/* writes= */ false);
    terms.visit(measured);
    out.writeUInt64NoTag(
        measured.bytes
            + computeStringSize(LIST_TERM, term)
            + computeInt64Size(LIST_DF, counts.documents())
            + computeInt64Size(LIST_CF, counts.occurrences()));
    out.writeString(LIST_TERM, term);
    out.writeInt64(LIST_DF, counts.documents());
    out.writeInt64(LIST_CF, counts.occurrences());
    terms.visit(new Postings(/* writes= */ true));
  }

  private void writeDocumentRecords() throws IOException {
    for (SegmentView segment : view.segments()) {
      Documents documents = segment.documents();
      SegmentHits live = Scope.of(view).hits(segment, Criterion.EVERYTHING);
      for (int docId = live.next(); docId != NO_MORE_DOCS; docId = live.next()) {
        int number = numbers.of(segment, docId);
        String id = documents.id(docId);
        int length = documents.length(docId);
        out.writeUInt32NoTag(
            computeInt32Size(RECORD_DOCID, number)
                + computeStringSize(RECORD_COLLECTION_DOCID, id)
                + computeInt32Size(RECORD_DOCLENGTH, length));
        out.writeInt32(RECORD_DOCID, number);
        out.writeString(RECORD_COLLECTION_DOCID, id);
        out.writeInt32(RECORD_DOCLENGTH, length);
      }
    }
  }

  /** One pass over a term's postings, which measures them and may write them. */
  private final class Postings implements Collector {
    private final boolean writes;
    private int previous;
    private long bytes;

    Postings(boolean writes) {
      this.writes = writes;
    }

    @Override
    public boolean collect(SegmentHits hits) throws IOException {
      for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
        add(numbers.of(hits.segment(), docId), hits.occurrences());
      }
      return true;
    }

    private void add(int number, int count) throws IOException {
      int gap = number - previous;
      previous += gap;
      int size = computeInt32Size(POSTING_DOCID_GAP, gap) + computeInt32Size(POSTING_TF, count);
      bytes += computeTagSize(LIST_POSTINGS) + computeUInt32SizeNoTag(size) + size;
      if (writes) {
        out.writeTag(LIST_POSTINGS, WIRETYPE_LENGTH_DELIMITED);
        out.writeUInt32NoTag(size);
        out.writeInt32(POSTING_DOCID_GAP, gap);
        out.writeInt32(POSTING_TF, count);
      }
    }
  }
}
