package io.termdex.web.request;

import java.util.List;

/** The routes that take a POST only for its body. They change nothing, so they count as reads. */
public final class ReadingPosts {
  public static final List<String> PATHS = List.of("/explain", "/overlap", "/terms");

  private ReadingPosts() {}
}
