package io.termdex.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/**
 * Loopback ports that stay free until a test binds them, however late. A port that the system
 * picked would not: once it is closed, the system may give it to anyone. So these lie below the
 * system's range, and each JVM claims a block of them by listening on the block's first.
 */
public final class Ports {
  private static final int FIRST = 10_000;
  private static final int END = 16_000;
  private static final int BLOCK = 200;
  private static final ServerSocket CLAIM = claimBlock();

  private static int last = CLAIM.getLocalPort();

  private Ports() {}

  public static synchronized int next() {
    while (++last < CLAIM.getLocalPort() + BLOCK) {
      try (ServerSocket free = listen(last)) {
        return free.getLocalPort();
      } catch (IOException taken) {
        // Another program has it.
      }
    }
    throw new IllegalStateException("This JVM has used its " + BLOCK + " ports");
  }

  private static ServerSocket claimBlock() {
    for (int first = FIRST; first < END; first += BLOCK) {
      try {
        return listen(first);
      } catch (IOException taken) {
        // Another JVM has this block.
      }
    }
    throw new IllegalStateException("No block of ports is free from " + FIRST + " to " + END);
  }

  private static ServerSocket listen(int port) throws IOException {
    return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
  }
}
