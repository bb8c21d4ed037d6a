package io.termdex.source.archive;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.XZInputStream;

/** Unpacks xz, with the dictionary that each block asks for drawn from the memory budget. */
final class XzStream extends XZInputStream {
  private final Allowance memory;

  XzStream(InputStream compressed) throws IOException {
    this(compressed, MemoryBudget.forReading());
  }

  private XzStream(InputStream compressed, Allowance memory) throws IOException {
    super(compressed, Math.toIntExact(memory.most() / 1024), drawingFrom(memory));
    this.memory = memory;
  }

  private static ArrayCache drawingFrom(Allowance memory) {
    return new ArrayCache() {
      @Override
      public byte[] getByteArray(int size, boolean fillWithZeros) {
        memory.drawUpTo(size);
        return new byte[size];
      }

      @Override
      public void putArray(byte[] array) {
        memory.giveBack(array.length);
      }
    };
  }

  @Override
  public void close() throws IOException {
    try (memory) {
      super.close();
    }
  }
}
