package io.termdex.mapreduce.launch.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.termdex.mapreduce.TermKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the shuffle to a plain sort. */
class MergedStretchesTest {
  private static final byte[] LETTERS = {0, 'a', (byte) 0xFF};

  private static final Comparator<Emitted> PLAIN_ORDER =
      Comparator.comparingInt(Emitted::field)
          .thenComparing(Emitted::term, Arrays::compareUnsigned)
          .thenComparingInt(Emitted::split)
          .thenComparingInt(Emitted::run);

  @TempDir Path folder;

  @SuppressWarnings("ArrayRecordComponent")
  private record Emitted(int field, byte[] term, int split, int run, byte[] value) {
    byte[] key() {
      int length = Short.BYTES + 1 + term.length + 2 * Integer.BYTES;
      return ByteBuffer.allocate(length)
          .putShort((short) length)
          .put((byte) field)
          .put(term)
          .putInt(split)
          .putInt(run)
          .array();
    }

    List<ByteBuffer> bytes() {
      return List.of(ByteBuffer.wrap(key()), ByteBuffer.wrap(value));
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void recordsInAnyOrderArriveSorted(int seed) throws IOException {
    var random = new Random(seed);
    List<Emitted> all = new ArrayList<>();
    List<StretchFile> files = new ArrayList<>();
    for (int split = random.nextInt(6); split >= 0; split--) {
      List<Emitted> records = emit(random, split, random.nextInt(4) * random.nextInt(300));
      int stretchLength = 1 << random.nextInt(11);
      for (int from = 0; from < records.size(); from += stretchLength) {
        records.subList(from, Math.min(records.size(), from + stretchLength)).sort(PLAIN_ORDER);
      }
      files.add(write("split-" + split, records));
      all.addAll(records);
    }
    all.sort(PLAIN_ORDER);

    assertThat(merge(files, 2 + random.nextInt(1 << random.nextInt(8))))
        .isEqualTo(all.stream().map(Emitted::bytes).toList());
    try (var left = Files.list(folder)) {
      assertThat(left).allSatisfy(file -> assertThat(file).isEmptyFile());
    }
  }

  @Test
  void sortedRecordsAreOneStretch() throws IOException {
    List<Emitted> records = emit(new Random(1), 0, 5_000);
    records.sort(PLAIN_ORDER);
    assertThat(write("sorted", records).stretches()).isEqualTo(1);
  }

  @Test
  void anyChangedByteOrShorterFileIsNoticed() throws IOException {
    StretchFile file = write("damaged", emit(new Random(2), 0, 6));
    byte[] whole = Files.readAllBytes(file.path());
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= (byte) (1 << (at % Byte.SIZE));
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
        Files.write(file.path(), damaged);
        assertThatIOException()
            .isThrownBy(() -> merge(List.of(file), 8))
            .withMessageContaining("damaged");
      }
    }
  }

  /** Many terms share their first eight bytes, or differ only in zeros at their end. */
  private static List<Emitted> emit(Random random, int split, int count) {
    List<Emitted> records = new ArrayList<>();
    for (int run = 0; run < count; run++) {
      byte[] term = new byte[random.nextInt(20)];
      for (int at = 0; at < term.length; at++) {
        term[at] = random.nextInt(4) == 0 ? LETTERS[random.nextInt(LETTERS.length)] : 0;
      }
      byte[] value = new byte[random.nextInt(random.nextInt(200) == 0 ? 128 * 1024 : 20)];
      random.nextBytes(value);
      records.add(new Emitted(random.nextInt(3), term, split, run, value));
    }
    return records;
  }

  private StretchFile write(String name, List<Emitted> records) throws IOException {
    try (var out = new StretchWriter(folder.resolve(name))) {
      for (Emitted record : records) {
        out.add(record.key(), 0, record.value(), 0, record.value().length);
      }
      return out.finish();
    }
  }

  private static List<List<ByteBuffer>> merge(List<StretchFile> files, int atOnce)
      throws IOException {
    List<List<ByteBuffer>> records = new ArrayList<>();
    try (var merged = MergedStretches.of(files, atOnce, () -> {})) {
      while (merged.next()) {
        var key = new TermKey();
        var value = new BytesWritable();
        key.readFields(merged.getKey());
        value.readFields(merged.getValue());
        records.add(
            List.of(
                ByteBuffer.wrap(key.serialized(), 0, TermKey.length(key.serialized(), 0)),
                ByteBuffer.wrap(value.copyBytes())));
      }
    }
    return records;
  }
}
