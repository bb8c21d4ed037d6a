package io.termdex.web;

import io.termdex.api.Answer;
import io.termdex.api.SelectionParameters;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Admits a question, and sends its answer. */
@Component
final class Answers {
  private final Admission admission;

  Answers(Admission admission) {
    this.admission = admission;
  }

  /** Returns a page for Spring to write, or null once it has streamed the answer itself. */
  @Nullable ResponseEntity<Object> send(Answer answer, HttpServletResponse response)
      throws IOException {
    return answer instanceof Answer.Page page
        ? send(page, admission.query(page.entries()), response)
        : stream((Answer.Stream) answer, response);
  }

  /** For a request that was admitted before its body was read. */
  @Nullable ResponseEntity<Object> send(
      Answer answer, RequestMemory.Share memory, HttpServletResponse response) throws IOException {
    if (answer instanceof Answer.Page page) {
      return ResponseEntity.ok()
          .contentType(MediaType.APPLICATION_JSON)
          .body(memory.keep(page.finding().get()));
    }
    return stream((Answer.Stream) answer, response);
  }

  private @Nullable ResponseEntity<Object> stream(
      Answer.Stream stream, HttpServletResponse response) throws IOException {
    admission.download();
    response.setContentType(stream.contentType());
    stream
        .writing()
        .accept(
            leftOut -> {
              if (leftOut != null) {
                response.setHeader(SelectionParameters.LEFT_OUT_HEADER, leftOut.toString());
              }
              return response.getOutputStream();
            });
    return null;
  }
}
