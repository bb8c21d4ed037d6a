package io.termdex.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.analysis.AnalyzerName;
import io.termdex.engine.CompilerDirectives;
import io.termdex.explain.Explainer;
import io.termdex.explain.SmallInput;
import io.termdex.source.document.InlineDocument;
import io.termdex.storage.ScratchFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.management.JMException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;

/**
 * Prepares the JVM for its first build while the rest of the service starts. It adds the {@link
 * CompilerDirectives}, and indexes one sentence in a scratch folder, which loads Hadoop's classes.
 * It touches neither the storage root nor a cluster.
 */
@ConditionalOnBooleanProperty(
    name = "termdex.read-only",
    havingValue = false,
    matchIfMissing = true)
final class WarmUp implements DisposableBean {
  private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
  private static final String SENTENCE = "Hello, MapReduce: naïve words_in 2.0 files.";

  private final Thread thread;

  WarmUp(Explainer explainer, ScratchFolder scratch) {
    thread =
        new Thread(
            () -> {
              directCompiler(scratch);
              runJob(explainer);
            },
            "termdex-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static void directCompiler(ScratchFolder scratch) {
    try {
      log.debug("{}", CompilerDirectives.add(scratch.path()));
    } catch (IOException | JMException | RuntimeException e) {
      log.info(
          "This JVM takes no compiler directives, so a first build may be slower: {}",
          e.toString());
    }
  }

  private static void runJob(Explainer explainer) {
    try {
      byte[] text = SENTENCE.getBytes(UTF_8);
      var input = new SmallInput();
      input.add(new InlineDocument("warm-up", text.length, new ByteArrayInputStream(text)));
      var unused = explainer.explain(input, AnalyzerName.STANDARD, 2);
    } catch (IOException | RuntimeException e) {
      log.warn("A trial job failed: {}", e.toString());
    }
  }

  /** The job must end before its scratch folder is removed. */
  @Override
  public void destroy() throws InterruptedException {
    thread.join();
  }
}
