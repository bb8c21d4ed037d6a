package io.termdex.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import io.termdex.Page;
import io.termdex.api.AddParameters;
import io.termdex.api.Answer;
import io.termdex.api.PageLimit;
import io.termdex.api.Questions;
import io.termdex.api.ScopeParameters;
import io.termdex.engine.CompilerDirectives;
import io.termdex.engine.Termdex;
import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.query.Overlap;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.management.JMException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks an engine that this process has opened. */
final class LocalBackend implements Backend {
  private static final Duration PAUSE = Duration.ofMillis(50);

  private final Termdex engine;

  LocalBackend(Termdex engine) {
    this.engine = engine;
  }

  /** Runs jobs, and leaves the root's mirrors to a service. */
  static LocalBackend writing(Termdex engine) throws IOException {
    try {
      var unused = CompilerDirectives.add(engine.scratch().path());
    } catch (JMException | RuntimeException takesNone) {
      // The build is then only slower.
    }
    engine.writer().orElseThrow().startJobs();
    return new LocalBackend(engine);
  }

  @Override
  public void ask(Route route, Parameters parameters, Reply reply) throws IOException {
    Answer answer;
    try {
      answer = (Answer) route.method().invoke(new Questions(engine), parameters.fill().toArray());
    } catch (ReflectiveOperationException e) {
      throw IOUtils.rethrowAlways(requireNonNullElse(e.getCause(), e));
    }
    send(answer, reply);
  }

  @Override
  public void overlap(Overlap.Request request, Parameters parameters, Reply reply)
      throws IOException {
    send(new Questions(engine).overlap(request, (ScopeParameters) parameters.fill().get(0)), reply);
  }

  private static void send(Answer answer, Reply reply) throws IOException {
    if (answer instanceof Answer.Page page) {
      byte[] json = JSON.writeValueAsBytes(page.finding().get());
      reply.start("application/json", null).write(json);
    } else if (answer instanceof Answer.Stream stream) {
      stream.writing().accept(leftOut -> reply.start(stream.contentType(), leftOut));
    }
  }

  @Override
  public JsonNode importPaths(Parameters parameters, List<String> paths) throws IOException {
    var wanted = (AddParameters) parameters.fill().get(0);
    return JSON.valueToTree(
        engine
            .indexing()
            .importPaths(
                wanted.options(),
                paths,
                Boolean.TRUE.equals(wanted.hidden()),
                Boolean.TRUE.equals(wanted.force())));
  }

  @Override
  public JsonNode job(String id) throws IOException {
    return JSON.valueToTree(engine.history().job(new JobId(id)));
  }

  @Override
  public void cancel(String job) throws IOException {
    var unused = engine.indexing().cancel(new JobId(job));
  }

  @Override
  public JsonNode skipped(String job, @Nullable String cursor) throws IOException {
    Page<JobView.Skipped> page = engine.history().skipped(new JobId(job), PageLimit.MOST, cursor);
    return JSON.createObjectNode()
        .put("next", page.next())
        .set("skipped", JSON.valueToTree(page.items()));
  }

  /**
   * Waits for the compaction that the job may have made due, since nothing runs it once the command
   * has ended.
   */
  @Override
  public void tidy(BooleanSupplier isInterrupted) {
    do {
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    } while (!isInterrupted.getAsBoolean()
        && engine.indexes().all().stream()
            .anyMatch(index -> engine.history().pendingJobs(index.name()) > 0));
    engine.writer().orElseThrow().cleanUp();
  }

  @Override
  public void close() throws IOException {
    engine.close();
  }
}
