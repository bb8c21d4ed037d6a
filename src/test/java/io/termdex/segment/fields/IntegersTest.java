package io.termdex.segment.fields;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.lucene.util.FixedBitSet;

/** Packed integers read back as they were, and a range marks what a plain comparison does. */
class IntegersTest {
  @Property(tries = 1000, seed = "3", shrinking = ShrinkingMode.OFF)
  void anyLongsArePackedAndCompared(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    long least = random.nextLong() >> random.nextInt(Long.SIZE);
    long step = random.nextBoolean() ? 1 : 1 + random.nextInt(1_000_000);
    int shift = random.nextInt(Long.SIZE);
    long[] numbers =
        LongStream.generate(() -> least + step * (random.nextLong() >>> shift))
            .limit(1 + random.nextInt(200))
            .toArray();

    Integers packed = Integers.of(numbers);

    long[] unpacked = new long[numbers.length];
    for (int index = 0; index < numbers.length; index++) {
      unpacked[index] = packed.get(index);
    }
    assertThat(unpacked).isEqualTo(numbers);
    Arrays.fill(unpacked, 0);
    packed.read(0, numbers.length, unpacked);
    assertThat(unpacked).isEqualTo(numbers);
    int[] indexes = random.ints(numbers.length, 0, numbers.length).toArray();
    packed.gather(indexes, indexes.length, unpacked);
    assertThat(unpacked)
        .isEqualTo(IntStream.of(indexes).mapToLong(index -> numbers[index]).toArray());
    int from = random.nextInt(numbers.length);
    int[] asInts = new int[numbers.length - from];
    packed.read(from, asInts.length, asInts);
    assertThat(asInts)
        .isEqualTo(LongStream.of(numbers).skip(from).mapToInt(n -> (int) n).toArray());
    for (int round = 0; round < 10; round++) {
      long low = round == 0 ? Long.MIN_VALUE : near(numbers, random);
      long high = round == 1 ? Long.MAX_VALUE : round % 2 == 0 ? low : near(numbers, random);
      var marks = new FixedBitSet(numbers.length);
      packed.mark(low, high, marks);
      assertThat(IntStream.range(0, numbers.length).filter(marks::get).toArray())
          .isEqualTo(
              IntStream.range(0, numbers.length)
                  .filter(index -> numbers[index] >= low && numbers[index] <= high)
                  .toArray());
    }
  }

  private static long near(long[] numbers, Random random) {
    return numbers[random.nextInt(numbers.length)] + random.nextInt(3) - 1;
  }
}
