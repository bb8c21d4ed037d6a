package io.termdex.source.record;

/** What a format with types says that a value is. */
public enum Scalar {
  /** Text that somebody wrote, so the request's options say how to read a time or number in it. */
  STRING,
  /** A number or a boolean. */
  LITERAL,
  /** A typed value that JSON writes as a string, such as a date. Its spelling is Termdex's own. */
  PRINTED,
  /** Bytes that may or may not be text. */
  BYTES;

  /** A local time is read as a string is, in the zone that the request gives. */
  public static Scalar ofTime(boolean isLocal) {
    return isLocal ? STRING : PRINTED;
  }
}
