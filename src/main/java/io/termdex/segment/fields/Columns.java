package io.termdex.segment.fields;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/** The fields of one segment, deleted documents' too. For one thread. */
public final class Columns {
  /** About how much heap one listing takes, with a name of average length. */
  private static final int BYTES_PER_LISTING = 192;

  private final Map<String, List<FieldsFile.Listing>> listings = new LinkedHashMap<>();
  private final SplitTexts texts = new SplitTexts();

  /** Reads only the names of the fields. */
  public Columns(List<FieldsFile> splits) throws IOException {
    for (FieldsFile split : splits) {
      for (long list : split.nameLists()) {
        for (FieldsFile.Listing listing : split.names(list)) {
          listings.computeIfAbsent(listing.name(), name -> new ArrayList<>()).add(listing);
        }
      }
    }
  }

  /** The names of the fields, and of the {@link FieldsWriter#isHidden hidden} columns. */
  public Set<String> names() {
    return listings.keySet();
  }

  public long heapBytes() {
    return BYTES_PER_LISTING * listings.values().stream().mapToLong(List::size).sum();
  }

  /** A new reader of one field. It is empty if the segment has no such field. */
  public Column column(String name) throws IOException {
    return column(name, bytes -> {});
  }

  /** As {@link #column(String)}, for a reader that draws its memory from a budget. */
  public Column column(String name, LongConsumer drawing) throws IOException {
    Column column = new Column(drawing, texts);
    for (FieldsFile.Listing listing : listings.getOrDefault(name, List.of())) {
      listing.file().content().seek(listing.offset());
      for (int block = 0; block < listing.blockCount(); block++) {
        column.append(listing.file().readSummary());
      }
    }
    return column;
  }

  /** Frees the stored text that was read for long values. */
  public void letGo() {
    texts.letGo();
  }
}
