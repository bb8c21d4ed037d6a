package io.termdex.source;

import java.io.IOException;

/** A fault of the file, not of the machine: the file is skipped and the job goes on. */
public final class UnreadableException extends IOException {
  private final String code;

  public UnreadableException(String code, String detail) {
    super(detail);
    this.code = code;
  }

  Skip toSkip(Origin origin, long line) {
    return new Skip(origin, line, code, String.valueOf(getMessage()));
  }
}
