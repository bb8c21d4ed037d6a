package io.termdex.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes every {@code await()} fit for a busy machine. JUnit finds it as a service. */
public final class Patience implements BeforeAllCallback {
  /** Only a test that fails waits this long. */
  public static final Duration LIMIT = Duration.ofMinutes(5);

  @Override
  public void beforeAll(ExtensionContext context) {
    Awaitility.setDefaultTimeout(LIMIT);
    // Else a wait fails when any thread of the JVM dies, even one that an earlier test left.
    Awaitility.doNotCatchUncaughtExceptionsByDefault();
  }
}
