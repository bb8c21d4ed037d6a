package io.termdex.storage.checksum;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/**
 * Decompresses whole frames of Zstandard through a few buffers outside the heap.
 *
 * <p>Given arrays, the library holds off the garbage collector while it works. When many threads do
 * so at once, JDK 17 gives up waiting to collect and throws {@link OutOfMemoryError}, though most
 * of the heap is garbage.
 */
public final class ZstdFrames {
  /** Room for a frame and its content. Only a block with a very long value needs more. */
  private static final int MAX_BUFFER_BYTES = 8 << 20;

  private static final Semaphore TURNS =
      new Semaphore(2 * Runtime.getRuntime().availableProcessors());
  private static final Deque<ZstdFrames> IDLE = new ConcurrentLinkedDeque<>();

  private final ZstdDecompressCtx context = new ZstdDecompressCtx();
  private ByteBuffer buffer = ByteBuffer.allocateDirect(128 * 1024);

  private ZstdFrames() {}

  /**
   * Returns the content of a frame, which has at most this length.
   *
   * @throws ZstdException if the frame is damaged
   */
  public static byte[] decompress(byte[] frame, int length) {
    if (length < 0 || length > MAX_BUFFER_BYTES - frame.length) {
      return Zstd.decompress(frame, length);
    }
    TURNS.acquireUninterruptibly();
    try {
      ZstdFrames idle = IDLE.poll();
      ZstdFrames worker = idle == null ? new ZstdFrames() : idle;
      try {
        return worker.contentOf(frame, length);
      } finally {
        IDLE.push(worker);
      }
    } finally {
      TURNS.release();
    }
  }

  private byte[] contentOf(byte[] frame, int length) {
    int needed = frame.length + length;
    if (buffer.capacity() < needed) {
      buffer = ByteBuffer.allocateDirect(2 * Integer.highestOneBit(needed - 1));
    }
    buffer.put(0, frame);
    byte[] content =
        new byte
            [context.decompressDirectByteBuffer(
                buffer, frame.length, length, buffer, 0, frame.length)];
    buffer.get(frame.length, content);
    return content;
  }
}
