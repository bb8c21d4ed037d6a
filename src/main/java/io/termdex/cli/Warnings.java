package io.termdex.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.termdex.job.queue.JobMeters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows the engine's warnings, such as that a job waits for its cluster, and none of the rest of
 * the log.
 */
final class Warnings extends AppenderBase<ILoggingEvent> {
  private final Shell shell;

  private Warnings(Shell shell) {
    this.shell = shell;
  }

  static void sendTo(Shell shell) {
    // A host that has set its log up, as the tests have, keeps it.
    if (LoggerFactory.getILoggerFactory() instanceof LoggerContext log
        && log.getLogger("io.termdex").getLevel() == null) {
      log.reset();
      log.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
      log.getLogger("io.termdex").setLevel(Level.WARN);
      log.getLogger(JobMeters.class).setLevel(Level.OFF); // The command says how its job ended.
      var warnings = new Warnings(shell);
      warnings.setContext(log);
      warnings.start();
      log.getLogger("io.termdex").addAppender(warnings);
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    shell.tell("termdex: " + event.getFormattedMessage());
  }
}
