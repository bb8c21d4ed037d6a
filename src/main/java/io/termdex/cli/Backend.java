package io.termdex.cli;

import io.termdex.api.AddParameters;
import io.termdex.api.ScopeParameters;
import io.termdex.query.Overlap;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The engine in this process, or a running service. Both give what the routes give. */
interface Backend extends Closeable {
  JsonMapper JSON = new JsonMapper();

  /** Takes the body of an answer. */
  @FunctionalInterface
  interface Reply {
    /**
     * Called once, before the first byte.
     *
     * @param leftOut how many unreadable values a stream leaves out. Null unless it is lenient
     */
    OutputStream start(String contentType, @Nullable Long leftOut) throws IOException;
  }

  void ask(Route route, Parameters parameters, Reply reply) throws IOException;

  /** The parameters are {@link ScopeParameters}. */
  void overlap(Overlap.Request request, Parameters parameters, Reply reply) throws IOException;

  /** Returns the job. The parameters are {@link AddParameters}. */
  JsonNode importPaths(Parameters parameters, List<String> paths) throws IOException;

  JsonNode job(String id) throws IOException;

  void cancel(String job) throws IOException;

  /** One page of what a job left out, as {@code skipped} and {@code next}. */
  JsonNode skipped(String job, @Nullable String cursor) throws IOException;

  /** Finishes the compaction and clean-up that a service would do by itself after a job. */
  default void tidy(BooleanSupplier isInterrupted) throws IOException {}
}
