package io.termdex.source.document;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Draws from the budget what the record that is being read will take to parse. */
public final class RecordMemory implements AutoCloseable {
  /** A record of up to this size draws nothing. */
  public static final int SMALL_BYTES = 256 * 1024;

  /** Parsing a record needs up to this many times its size. */
  private static final int GROWTH = 9;

  private final Allowance allowance = MemoryBudget.forReading();
  private long recordBytes;

  /** Waits until there is room for the current record to be this large. */
  public void growTo(long bytes) {
    recordBytes = Math.max(recordBytes, bytes);
    if (recordBytes > SMALL_BYTES) {
      allowance.drawUpTo(GROWTH * recordBytes - allowance.drawn());
    }
  }

  /** Counts all that is read from a stream towards the current record. */
  public InputStream metered(InputStream records) {
    return new ProxyInputStream(records) {
      @Override
      protected void afterRead(int count) {
        growTo(recordBytes + count);
      }
    };
  }

  public void endRecord() {
    recordBytes = 0;
    allowance.close();
  }

  @Override
  public void close() {
    endRecord();
  }
}
