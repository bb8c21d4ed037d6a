package io.termdex.storage.local;

import io.termdex.storage.Background;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * A new local file that is forced to disk in the background as it grows. Left alone, the system
 * would keep it all in memory, and {@link StorageWriter#sync} would wait for it with every core
 * idle.
 */
final class LocalOutput extends OutputStream {
  private static final int BYTES_PER_FORCE = 4 << 20;

  private final FileChannel channel;
  private Future<?> forcing = CompletableFuture.completedFuture(null);
  private long unforcedBytes;

  LocalOutput(Path file) throws IOException {
    channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining(); ) {
      channel.write(rest);
    }
    unforcedBytes += length;
    if (unforcedBytes >= BYTES_PER_FORCE && forcing.isDone()) {
      awaitForce();
      unforcedBytes = 0;
      forcing = Background.start(() -> channel.force(/* metaData= */ false));
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      awaitForce();
    }
  }

  /**
   * The system reports a lost write only once. If the background thread was told, the final sync
   * will not be, so the failure must end the task.
   */
  private void awaitForce() throws IOException {
    Background.await(forcing);
  }
}
