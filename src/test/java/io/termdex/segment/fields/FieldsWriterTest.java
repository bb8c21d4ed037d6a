package io.termdex.segment.fields;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.segment.rows.SplitFiles;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;

class FieldsWriterTest {
  private static final String FIELD = "day";
  private static final int DOCUMENTS = 20_000;

  /**
   * Files of some thousand documents cross the ends of blocks, and share blocks with each other.
   */
  @Property(tries = 5, seed = "1", shrinking = ShrinkingMode.OFF)
  void aSharedValueGoesToEachDocumentWithoutItsOwn(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Directory directory = new ByteBuffersDirectory();
    List<String> expected = new ArrayList<>();
    try (var writer = new FieldsWriter(directory, 0, false)) {
      while (expected.size() < DOCUMENTS) {
        boolean isKept = random.nextInt(4) > 0;
        String value =
            isKept ? "file " + expected.size() : "x".repeat(FieldsWriter.LONGEST_WITHOUT_TEXT + 1);
        var shared = new FieldsWriter.SharedValue(FIELD, value);
        for (int left = random.nextInt(6000); left > 0; left--) {
          String own = random.nextInt(3) == 0 ? "own " + random.nextInt(50) : null;
          if (own != null) {
            writer.add(FIELD, new BytesRef(own), -1, ValueReader.PLAIN);
          }
          writer.addIfAbsent(shared);
          if (random.nextInt(10) == 0) {
            writer.dropDocument();
          } else {
            writer.endDocument(0);
            expected.add(own != null ? own : isKept ? value : "not stored: " + FIELD);
          }
        }
      }
      writer.finish();
    }

    assertThat(read(directory, expected.size())).isEqualTo(expected);
  }

  private static List<String> read(Directory directory, int documents) throws IOException {
    try (IndexInput file =
        directory.openInput(SplitFiles.Kind.FIELDS.fileName(0), IOContext.DEFAULT)) {
      var columns =
          new Columns(
              List.of(
                  new FieldsFile(
                      file, 0, () -> file, (start, end) -> List.of(end), false, Map.of())));
      Column stored = columns.column(FIELD);
      Column notStored = columns.column(FieldsWriter.NOT_STORED);
      List<String> values = new ArrayList<>();
      for (int document = 0; document < documents; document++) {
        stored.values(document).forEach(value -> values.add(value.utf8ToString()));
        notStored
            .values(document)
            .forEach(name -> values.add("not stored: " + name.utf8ToString()));
      }
      return values;
    }
  }
}
