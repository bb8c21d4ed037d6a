package io.termdex.segment;

import io.termdex.segment.documents.DocumentFile;
import io.termdex.segment.documents.DocumentTableReader;
import io.termdex.segment.rows.SplitFiles.DocumentColumn;
import io.termdex.segment.text.ChunkReader;
import io.termdex.segment.text.ReadAhead;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads documents' ids, lengths and text from the document tables, by docID. It covers one segment,
 * deleted documents too. For one thread.
 */
public final class Documents {
  /**
   * The files of one split, whose documents have the docIDs from {@code start} to before {@code
   * end}.
   */
  private static final class Split {
    final int number;
    final int start;
    final int end;
    final DocumentTableReader table;
    @Nullable ChunkReader text;

    Split(Segment segment, int number) throws IOException {
      this.number = number;
      start = segment.firstDocument(number);
      end = segment.firstDocument(number + 1);
      table =
          new DocumentTableReader(
              segment.table(number), segment.info().tables().get(number).linesBefore());
    }
  }

  private final Segment segment;
  private final Map<Integer, Split> splits = new HashMap<>();
  private @Nullable Split recent;
  private @Nullable ReadAhead readAhead;

  Documents(Segment segment) {
    this.segment = segment;
  }

  /** Has chunks of text decompressed ahead of their use. Call it before any text is read. */
  public void readTextWith(ReadAhead ahead) {
    readAhead = ahead;
  }

  public String id(int document) throws IOException {
    String ownId = ownId(document);
    return ownId != null ? ownId : file(document).idOf(line(document));
  }

  /** A record's id, if it has one that does not follow from its file and line. */
  @Nullable String ownId(int document) throws IOException {
    Split split = splitOf(document);
    return split.table.ownId(document - split.start);
  }

  public boolean hasOwnId(int document) throws IOException {
    return column(document, DocumentColumn.ID) != 0;
  }

  public DocumentFile file(int document) throws IOException {
    Split split = splitOf(document);
    return split.table.file(document - split.start);
  }

  public String source(int document) throws IOException {
    return file(document).source();
  }

  /** The line of its file that a line or record starts on; 0 for a whole file. */
  public long line(int document) throws IOException {
    Split split = splitOf(document);
    return split.table.line(document - split.start);
  }

  /** How many tokens it has. */
  public int length(int document) throws IOException {
    return (int) column(document, DocumentColumn.LENGTH);
  }

  /** Puts the lengths of the first {@code count} docIDs, which must ascend, in {@code into}. */
  public void lengths(int[] documents, int count, int[] into) throws IOException {
    for (int from = 0; from < count; ) {
      Split split = splitOf(documents[from]);
      int to = count;
      while (documents[to - 1] >= split.end) {
        to--;
      }
      split.table.lengths(documents, from, to, split.start, into);
      from = to;
    }
  }

  /** No document from {@code first} to {@code last} has fewer tokens than this. */
  public int leastLength(int first, int last) throws IOException {
    int least = Integer.MAX_VALUE;
    for (int from = first; from <= last; ) {
      Split split = splitOf(from);
      int to = Math.min(last, split.end - 1);
      least = Math.min(least, split.table.leastLength(from - split.start, to - split.start));
      from = split.end;
    }
    return least;
  }

  /** Its text. The index must store text. */
  public StoredText text(int document) throws IOException {
    long start = textStart(document);
    return new StoredText(
        textReader(document), start, start + column(document, DocumentColumn.TEXT_LENGTH));
  }

  /** All of a record's text as it is stored, with the breaks between its values. */
  public byte[] recordText(int document) throws IOException {
    return textReader(document)
        .bytes(textStart(document), (int) column(document, DocumentColumn.TEXT_LENGTH));
  }

  /**
   * The first docID after this document's stretch. A stretch is the documents that one split read
   * from one file.
   */
  public int stretchEnd(int document) throws IOException {
    Split split = splitOf(document);
    return split.start + split.table.fileEnd(document - split.start);
  }

  /**
   * Finds the document whose id is its file's name and this line, in the stretch that starts at
   * {@code first}. Returns -1 if there is none.
   */
  public int withLineId(int first, long line) throws IOException {
    int document = floorOfLine(first, line);
    return document >= first && line(document) == line && !hasOwnId(document) ? document : -1;
  }

  /**
   * The last document that starts on this line or an earlier one, in the stretch that starts at
   * {@code first}. Returns less than {@code first} if there is none.
   */
  public int floorOfLine(int first, long line) throws IOException {
    Split split = splitOf(first);
    return split.start + split.table.floorOfLine(first - split.start, line);
  }

  /** Where its text starts among its split's texts. */
  long textStart(int document) throws IOException {
    return column(document, DocumentColumn.TEXT_START);
  }

  private ChunkReader textReader(int document) throws IOException {
    Split split = splitOf(document);
    if (split.text == null) {
      split.text = new ChunkReader(segment.text(split.number), readAhead);
    }
    return split.text;
  }

  private long column(int document, DocumentColumn column) throws IOException {
    Split split = splitOf(document);
    return split.table.get(document - split.start, column);
  }

  private Split splitOf(int document) throws IOException {
    Split split = recent;
    return split != null && document >= split.start && document < split.end
        ? split
        : enter(document);
  }

  private Split enter(int document) throws IOException {
    int number = segment.splitOf(document);
    Split split = splits.get(number);
    if (split == null) {
      split = new Split(segment, number);
      splits.put(number, split);
    }
    recent = split;
    return split;
  }
}
