package io.termdex.web;

import io.termdex.query.Download;
import io.termdex.web.request.SelectionParameters;
import jakarta.servlet.http.HttpServletResponse;

/** Streams an answer as the body of a response. */
final class Downloads {
  private Downloads() {}

  static Download into(HttpServletResponse response) {
    return leftOut -> {
      if (leftOut != null) {
        response.setHeader(SelectionParameters.LEFT_OUT_HEADER, leftOut.toString());
      }
      return response.getOutputStream();
    };
  }
}
