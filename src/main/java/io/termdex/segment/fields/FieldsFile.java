package io.termdex.segment.fields;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOSupplier;

/**
 * One split's file of fields, for one thread.
 *
 * @param text opens the split's stored text
 * @param format2Tallies keeps what had to be worked out for the blocks of format 2
 */
public record FieldsFile(
    IndexInput content,
    int docBase,
    IOSupplier<IndexInput> text,
    FileEnds fileEnds,
    boolean isFormat2,
    Map<Object, Tally> format2Tallies) {
  /** Tells where the documents of one input file end, and those of the next begin. */
  public interface FileEnds {
    /** The docID after each file's last document in this range. The last is {@code end}. */
    List<Integer> within(int start, int end) throws IOException;
  }

  /** Where some of one field's summaries are. */
  record Listing(FieldsFile file, String name, long offset, int blockCount) {}

  /**
   * Where its lists of names start, in order. Each is about later documents than the one before.
   */
  List<Long> nameLists() throws IOException {
    content.seek(content.length() - CodecUtil.footerLength() - Long.BYTES);
    List<Long> starts = new ArrayList<>();
    for (long offset = content.readLong(); offset != 0; ) {
      content.seek(offset);
      offset = isFormat2 ? 0 : content.readVLong();
      starts.add(content.getFilePointer());
    }
    Collections.reverse(starts);
    return starts;
  }

  List<Listing> names(long list) throws IOException {
    content.seek(list);
    List<Listing> names = new ArrayList<>();
    for (int left = content.readVInt(); left > 0; left--) {
      names.add(new Listing(this, content.readString(), content.readVLong(), content.readVInt()));
    }
    return names;
  }

  /** Reads the summary at the current position of {@link #content}. */
  BlockSummary readSummary() throws IOException {
    return isFormat2 ? new Format2Summary(this, content) : new TypedSummary(this, content);
  }
}
