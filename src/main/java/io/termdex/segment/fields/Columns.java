package io.termdex.segment.fields;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.IndexInput;

/** The fields of one segment, deleted documents' too. For one thread. */
public final class Columns {
  /** One split's summaries of one field. */
  private record Share(IndexInput file, int docBase, long offset, int blockCount) {}

  /** A share, its place in a list, and a name of average length with its place in the map. */
  private static final int BYTES_PER_SHARE = 192;

  private final Map<String, List<Share>> shares = new LinkedHashMap<>();

  /** Takes the next split's file. Only the names of its fields are read now. */
  public void addSplit(IndexInput shared, int docBase) throws IOException {
    IndexInput file = shared.clone();
    file.seek(file.length() - CodecUtil.footerLength() - Long.BYTES);
    file.seek(file.readLong());
    for (int left = file.readVInt(); left > 0; left--) {
      shares
          .computeIfAbsent(file.readString(), name -> new ArrayList<>())
          .add(new Share(file, docBase, file.readVLong(), file.readVInt()));
    }
  }

  /** The fields' names, and {@link FieldsWriter#NOT_STORED} if the segment has that column. */
  public Set<String> names() {
    return shares.keySet();
  }

  public long heapBytes() {
    return BYTES_PER_SHARE * shares.values().stream().mapToLong(List::size).sum();
  }

  /** A new reader of one field. It is empty if the segment has no such field. */
  public Column column(String name) throws IOException {
    return column(name, bytes -> {});
  }

  /** As {@link #column(String)}, for a reader that draws its memory from a budget. */
  public Column column(String name, LongConsumer drawing) throws IOException {
    Column column = new Column(drawing);
    for (Share share : shares.getOrDefault(name, List.of())) {
      share.file.seek(share.offset);
      for (int block = 0; block < share.blockCount; block++) {
        column.append(BlockSummary.read(share.file, share.docBase), share.file);
      }
    }
    return column;
  }
}
