package io.termdex.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.termdex.RefusedException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTest {
  private static final long MIB = 1 << 20;
  private static final long OWN_BYTES = 1024;

  private final Pool pool = new Pool(32 * MIB, 16 * MIB, 32 * MIB);

  @AfterEach
  void everythingIsBack() {
    assertThat(pool.used()).isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {64, 256, 1000, 65_536})
  void theSharesFitInTheHeap(long mebibytes) {
    long heap = mebibytes * MIB;
    Shares shares = Shares.of(heap);

    assertThat(
            shares.baseline()
                + shares.tasks()
                + shares.connections()
                + shares.questions()
                + shares.replies()
                + shares.blockCache()
                + shares.remembered())
        .isBetween(heap - MIB, heap);
  }

  @Test
  void aSmallQuestionIsAnsweredThoughThePoolIsEmpty() {
    try (Allowance large = question();
        Allowance small = question()) {
      large.draw(large.most());
      small.draw(OWN_BYTES);

      assertThatThrownBy(() -> small.drawWithoutWaiting(1)).hasMessageContaining("Try again");
      assertThat(small.drawn()).isEqualTo(OWN_BYTES);
    }
  }

  @Test
  void aStreamDrawsAgainWhatItGaveBackThoughOthersHaveTakenTheRest() {
    try (Allowance stream = question();
        Allowance other = question()) {
      stream.keepForStream();
      stream.draw(MIB);
      stream.giveBack(MIB);
      other.draw(other.most() - pool.used());

      stream.drawWithoutWaiting(MIB);

      assertThat(stream.drawn()).isEqualTo(MIB);
    }
    assertThat(pool.used()).isZero();
  }

  @Test
  void aQuestionThatCouldNeverFitIsTooLarge() {
    try (Allowance allowance = question()) {
      allowance.draw(20 * MIB);

      assertThatThrownBy(() -> allowance.draw(Long.MAX_VALUE))
          .isInstanceOfSatisfying(
              RefusedException.class, e -> assertThat(e.code()).isEqualTo("question_too_large"));
      allowance.giveBack(20 * MIB);
      assertThat(pool.used()).isZero();
    }
  }

  @Test
  void aCrowdThatGrowsBitByBitIsAllAnsweredWithinThePool() {
    var allHaveBegun = new Phaser(130);
    var held = new AtomicLong();
    Runnable search =
        () -> {
          try (Allowance allowance = question()) {
            for (int step = 0; step < 96; step++) {
              allowance.draw(32_768);
              assertThat(held.addAndGet(32_768)).isLessThanOrEqualTo(33 * MIB);
              if (step == 0) {
                allHaveBegun.arriveAndAwaitAdvance();
              }
              LockSupport.parkNanos(1);
            }
            held.addAndGet(-allowance.drawn());
          }
        };

    List<CompletableFuture<Void>> searches =
        IntStream.range(0, 130).mapToObj(n -> inThread(search)).toList();

    searches.forEach(CompletableFuture::join);
  }

  @Test
  void ofTwoThatNeedEachOthersMemoryTheYoungerIsRefused() {
    try (Allowance older = question()) {
      older.draw(8 * MIB);
      CompletableFuture<Void> younger = drawInThread(8 * MIB, 20 * MIB);
      await().until(() -> pool.waiting() == 1);

      older.draw(20 * MIB);

      assertThatThrownBy(younger::join).hasMessageContaining("Try again");
    }
  }

  @Test
  void aJobWinsAgainstAnOlderQuestion() {
    try (Allowance job = job()) {
      Allowance older = question();
      older.draw(8 * MIB);
      job.draw(8 * MIB);
      CompletableFuture<Void> question =
          inThread(
              () -> {
                try (older) {
                  older.draw(20 * MIB);
                }
              });

      job.draw(20 * MIB);

      assertThatThrownBy(question::join).hasMessageContaining("Try again");
    }
  }

  @Test
  void jobsThatEachNeedMostOfThePoolTakeTurns() {
    Runnable work =
        () -> {
          try (Allowance job = job()) {
            for (int step = 0; step < 30; step++) {
              job.draw(MIB);
              LockSupport.parkNanos(1);
            }
            assertThat(pool.used()).isEqualTo(30 * MIB);
          }
        };

    IntStream.range(0, 8).mapToObj(n -> inThread(work)).toList().forEach(CompletableFuture::join);
  }

  @Test
  void nestedReadersOfManyTasksAllFinishWithinThePool() {
    var readers = new Pool(36 * MIB, 0, 32 * MIB);
    var held = new AtomicLong();
    IntStream.range(0, 8)
        .mapToObj(
            seed ->
                inThread(
                    () -> {
                      var random = new Random(seed);
                      for (int file = 0; file < 100; file++) {
                        readNested(readers, random.nextInt(4), random, held);
                      }
                    }))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(readers.used()).isZero();
  }

  private static void readNested(Pool readers, int depth, Random random, AtomicLong held) {
    Pool.Kind kind = depth == 0 ? Pool.Kind.LAST_STEP_OF_JOB : Pool.Kind.JOB;
    try (var reader = new Allowance(readers.open(kind), 0)) {
      reader.drawUpTo(MIB << random.nextInt(6));
      assertThat(held.addAndGet(reader.drawn())).isLessThanOrEqualTo(36 * MIB);
      LockSupport.parkNanos(1);
      if (depth > 0) {
        readNested(readers, depth - 1, random, held);
      }
      held.addAndGet(-reader.drawn());
    }
  }

  @Test
  void memoryThatWaitsForAClientIsNotWaitedFor() {
    try (Allowance reply = question()) {
      reply.draw(30 * MIB);
      reply.awaitClient();

      assertThatThrownBy(drawInThread(8 * MIB)::join).hasMessageContaining("Try again");
    }
  }

  private Allowance question() {
    return new Allowance(pool.open(Pool.Kind.REQUEST), OWN_BYTES);
  }

  private Allowance job() {
    return new Allowance(pool.open(Pool.Kind.JOB), OWN_BYTES);
  }

  private CompletableFuture<Void> drawInThread(long... amounts) {
    return inThread(
        () -> {
          try (Allowance allowance = question()) {
            for (long bytes : amounts) {
              allowance.draw(bytes);
            }
          }
        });
  }

  private static CompletableFuture<Void> inThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }
}
