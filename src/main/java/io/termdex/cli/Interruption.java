package io.termdex.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * Notes Ctrl-C, and keeps the process alive until this is closed, so that a command can cancel its
 * job first.
 */
final class Interruption implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean hasCome;

  Interruption() {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  hasCome = true;
                  var unused = Uninterruptibles.awaitUninterruptibly(closed, PATIENCE);
                },
                "termdex-interruption"));
  }

  boolean hasCome() {
    return hasCome;
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
