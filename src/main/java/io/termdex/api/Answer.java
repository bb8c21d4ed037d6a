package io.termdex.api;

import io.termdex.query.Download;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;

/**
 * A question whose parameters have been accepted. It has done no work yet, so the service can first
 * see whether it has room.
 */
public sealed interface Answer {
  /**
   * One object of JSON.
   *
   * @param entries how many entries to reserve memory for
   */
  record Page(int entries, IOSupplier<? extends Record> finding) implements Answer {}

  /** Bytes of any length. */
  record Stream(String contentType, IOConsumer<Download> writing) implements Answer {}
}
